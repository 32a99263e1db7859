package hangman

import (
	"bufio"
	"fmt"
	"time"

	"parlor/games/hall"
	rules "parlor/games/hangman"
	"parlor/games/legacy"
	"parlor/games/trace"
)

const (
	maxRepeats = 1000 // of letters already shown, which are free and so could go on for ever
	maxExtras  = 256  // bytes answered after the final frame

	quietTime     = 250 * time.Millisecond // after the final frame, before the close
	lastGuessTime = time.Second            // for a client that is being sent away; under the listener's limit on goodbyes

	expectedGuess = "one letter from a to z"
)

// session is one client's game.
type session struct {
	*legacy.Conn
	chair   *hall.Chair
	word    string
	guesses <-chan legacy.Message[byte]
	repeats int
}

func newSession(c *legacy.Conn, chair *hall.Chair, word string) *session {
	return &session{Conn: c, chair: chair, word: word, guesses: legacy.Messages(c, bufio.NewReaderSize(c, 64).ReadByte)}
}

// run plays the game, goodbye included, and returns what it counts as.
func (s *session) run() Summary {
	update := <-s.chair.Updates()
	s.Trace.Note(fmt.Sprintf("match %d", update.ID))
	for update.Phase != hall.Over {
		mine := update.View.(rules.View).Mine()
		s.send(Frame{Left: mine.Left, Word: mine.Mask})
		select {
		case guess, open := <-s.guesses:
			if !open {
				s.Trace.Note("the client hung up in mid-game, which is a loss")
				return s.resign()
			}
			s.hear(guess.Value)
			if update = s.play(guess.Value); update == nil {
				return s.stop(nil)
			}
		case update = <-s.chair.Updates():
			s.Trace.CutShort(update.Result.Reason)
			return s.stop(s.awaitGuess)
		case <-s.Silence(true):
			s.NoteSilence(expectedGuess)
			return s.stop(nil)
		case <-s.Done():
			return s.stop(s.awaitGuess)
		}
	}
	s.Trace.Finish()
	s.Leave()
	final := Frame{Over: true, Left: update.View.(rules.View).Mine().Left, Word: s.word}
	s.sayGoodbye(final)
	if final.Won() {
		return Summary{Wins: 1}
	}
	return Summary{Losses: 1}
}

// play returns the update that a guess makes, or nil if the game cannot go on.
func (s *session) play(guess byte) *hall.Update {
	if err := s.chair.Play(rules.Guess(guess)); err != nil {
		s.Trace.CutShort(err.Error())
		return nil
	}
	update := <-s.chair.Updates()
	if update.View.(rules.View).Last.Outcome == rules.Known {
		if s.repeats++; s.repeats > maxRepeats {
			s.Trace.Refused(nil, trace.Broken(
				fmt.Sprintf("a game allows %d repeats of letters that are already shown", maxRepeats),
				"a new letter; a client whose input has ended should close, not send its last byte again",
			))
			return nil
		}
	}
	return update
}

// resign makes a loss of the game, unless the hall has annulled it already.
func (s *session) resign() Summary {
	defer s.Leave()
	if s.chair.Resign() != nil {
		return Summary{}
	}
	return Summary{Losses: 1}
}

// stop ends a game before its time. A plain close would leave some clients hanging, so they get
// the frame of a loss; one that has not guessed yet finds it waiting as the answer when it does.
func (s *session) stop(wait func()) Summary {
	played := s.resign()
	if wait != nil {
		wait()
	}
	s.sayGoodbye(Frame{Over: true, Word: s.word})
	return played
}

func (s *session) awaitGuess() {
	timeUp, done := s.Silence(true), s.Done()
	for {
		select {
		case guess, open := <-s.guesses:
			if open {
				s.hear(guess.Value)
			}
			return
		case <-timeUp:
			return
		case <-done:
			timeUp, done = time.After(lastGuessTime), nil
		}
	}
}

// sayGoodbye sends the final frame, and again for each byte that follows: one client sends the
// rest of its typed line whatever the frames say, and hangs unless each letter is answered.
func (s *session) sayGoodbye(final Frame) {
	s.send(final)
	for range maxExtras {
		select {
		case extra, open := <-s.guesses:
			if !open {
				return
			}
			s.Trace.Received([]byte{extra.Value}, "a guess after the end")
			s.Trace.Warn(trace.Broken("a frame with bit 7 set ends the game", "a close, with the rest of the typed line dropped"))
			s.send(final)
		case <-time.After(quietTime):
			return
		}
	}
}

func (s *session) send(frame Frame) { s.Send(frame.Bytes(), frame.String()) }

// hear puts a guess in the transcript, with the likely cause if it is no letter.
func (s *session) hear(guess byte) {
	s.Trace.Received([]byte{guess}, "guesses "+quote(guess))
	var rule string
	switch {
	case isLetter(guess):
		return
	case guess == '\n' || guess == '\r':
		rule = "the end of a typed line is not sent"
	case 'A' <= guess && guess <= 'Z':
		rule = "words are in lower case, and a guess is not folded"
	case guess == 0:
		rule = "a guess is one byte, with no terminator"
	case guess == 0xff:
		rule = "the end of input (EOF, as a byte 0xFF) is not a guess"
	default:
		rule = "a guess is a letter"
	}
	s.Trace.Warn(trace.Broken(rule, fmt.Sprintf("%s; %s counts as a miss", expectedGuess, quote(guess))))
}
