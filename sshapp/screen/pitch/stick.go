package pitch

import (
	"time"

	"parlor/games/football"
)

// What the gaps between keys mean. A held key is sent once, then not for up to firstRepeat, and then
// at least every repeatGap; any other key ends its repeats for good.
const (
	chordGap    = 130 * time.Millisecond
	repeatGap   = 110 * time.Millisecond
	releaseGap  = 200 * time.Millisecond
	firstRepeat = 750 * time.Millisecond

	heldRepeats = 3 // in a row, which no finger taps
)

// stick makes a steady direction out of key presses, of which a terminal never reports the end.
//
// A key sets the direction until the next one, so the pause before it repeats is not felt. Keys of
// the two axes in quick succession make a diagonal. A key that was seen to repeat was being held,
// so the runner halts when it falls silent.
type stick struct {
	way     football.Direction
	key     football.Direction // the last one pressed
	at      time.Time
	repeats int
	// The last key of a diagonal came again. If more follow it is being held, and the diagonal
	// stands; if not, it was a tap that asks for its own direction.
	doubtful bool
}

func (s *stick) press(key football.Direction, now time.Time) {
	gap, again := now.Sub(s.at), key == s.key
	s.doubtful = false
	switch {
	case again && gap <= repeatGap:
		s.repeats++
	case again && gap <= firstRepeat && s.way != key:
		s.repeats, s.doubtful = 0, true
	case gap <= chordGap && square(key, s.key):
		s.repeats, s.way = 0, football.Direction{X: key.X + s.key.X, Y: key.Y + s.key.Y}
	default:
		s.repeats, s.way = 0, key
	}
	s.key, s.at = key, now
}

// square reports whether one key is horizontal and the other vertical.
func square(a, b football.Direction) bool {
	return a.X*b.X == 0 && a.Y*b.Y == 0 && a.X+b.X != 0 && a.Y+b.Y != 0 && a != football.Direction{} && b != football.Direction{}
}

// interrupt notes another key, after which silence says nothing about a held one.
func (s *stick) interrupt() { s.repeats = 0 }

// wait draws the conclusions from silence.
func (s *stick) wait(now time.Time) {
	switch gap := now.Sub(s.at); {
	case s.doubtful && gap > repeatGap:
		s.way, s.doubtful = s.key, false
	case s.repeats >= heldRepeats && gap > releaseGap:
		*s = stick{}
	}
}

// wayOf returns the direction that a key stands for, or none.
func wayOf(key string) (way football.Direction) {
	switch key {
	case "a", "left", "q", "z":
		way.X = -1
	case "d", "right", "e", "c":
		way.X = 1
	}
	switch key {
	case "w", "up", "q", "e":
		way.Y = -1
	case "s", "down", "z", "c":
		way.Y = 1
	}
	return way
}
