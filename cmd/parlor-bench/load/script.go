package load

import "time"

// Keys, as an xterm sends them.
const (
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
	Enter = "\r"
)

// Step is keys to press, and the marker of their answer. Without a marker it is not timed.
type Step struct{ Keys, Marker string }

// Loop returns the actor who takes the steps, round and round.
func (s *Session) Loop(steps ...Step) Act {
	taken := 0
	return func() (time.Duration, error) {
		step := steps[taken%len(steps)]
		taken++
		return s.Press(step)
	}
}

// Loops returns a [Session.Loop] for each session.
func Loops(sessions []*Session, steps ...Step) []Act {
	actors := make([]Act, len(sessions))
	for i, s := range sessions {
		actors[i] = s.Loop(steps...)
	}
	return actors
}

// Press takes one step.
func (s *Session) Press(step Step) (time.Duration, error) { return s.PressFor(s, step) }

// PressFor takes a step whose marker appears on the viewer's screen.
func (s *Session) PressFor(viewer *Session, step Step) (time.Duration, error) {
	if step.Marker == "" {
		_, err := s.channel.Write([]byte(step.Keys))
		return 0, err
	}
	answer, start := viewer.expect(step.Marker), time.Now()
	if _, err := s.channel.Write([]byte(step.Keys)); err != nil {
		return 0, err
	}
	at, err := viewer.await(answer, Patience)
	return at.Sub(start), err
}

// Try takes a step that may do nothing, and reports whether its marker came in time.
func (s *Session) Try(step Step, patience time.Duration) bool {
	answer := s.expect(step.Marker)
	_, _ = s.channel.Write([]byte(step.Keys)) // then no marker comes
	_, err := s.await(answer, patience)
	return err == nil
}
