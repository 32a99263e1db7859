package tictactoe

import (
	"errors"
	"fmt"
	"time"

	"parlor/games"
	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/trace"
)

const (
	claimTime   = 2 * time.Second
	confirmTime = 500 * time.Millisecond
	lingerTime  = 30 * time.Second // a close destroys the window of most clients, board and all
)

// conclude ends the conversation as the match has ended.
func (s *session) conclude(update *hall.Update) {
	s.Leave()
	outcome := update.Result
	verdict := outcome.Tell(update.Names(), games.Nobody)
	switch {
	case outcome.Early && outcome.Winner == update.Seat.Other(): // its clock ran out
		s.notePending()
		s.Trace.Note(verdict + " Expected " + expectedMove)
		return
	case outcome.Early: // the protocol has no word for it
		s.Trace.CutShort(verdict)
		return
	}
	s.Trace.Note(verdict)
	s.Trace.Finish()

	e := ending{peer: s.peer, winner: Draw}
	switch outcome.Winner {
	case update.Seat:
		e.winner = Me
	case update.Seat.Other():
		e.winner = You
	}
	// Most clients run the exchange once for each line that the last move completed.
	for range s.view.Lines {
		e.exchange()
	}
	e.linger()
	if e.winner != Draw && !e.reported && s.dialect.reports && s.Context().Err() == nil {
		s.Trace.Warn(trace.Broken("the winner reports its win, and the loser confirms it", result(e.winner).String()+" after the last move"))
	}
}

// ending is what follows a match's last move. Nothing that the client says now changes the result
// or closes the connection.
type ending struct {
	*peer
	winner   Party // as the client should name it
	reported bool
	gone     bool
}

func (e *ending) exchange() {
	switch e.winner {
	case Me:
		if e.hearResult(claimTime) {
			e.announce(result(You))
		}
	case You:
		e.announce(e.dialect.defeat)
		e.hearResult(confirmTime)
	}
}

func (e *ending) announce(message Message) {
	if !e.gone && gate.Sleep(e.Context(), e.pause()) {
		e.say(message)
	}
}

func (e *ending) linger() {
	for until := time.Now().Add(lingerTime); !e.gone && time.Now().Before(until); {
		e.hearResult(time.Until(until))
	}
}

// hearResult judges the next message, and reports whether one came that names the true winner.
func (e *ending) hearResult(within time.Duration) (agreed bool) {
	message, err := e.hear(within)
	e.gone = errors.Is(err, errDone)
	switch {
	case message == nil:
	case message.Header != Winner:
		e.Trace.Warn(trace.Broken("only results follow the last move", fmt.Sprintf("a RESULT or a close, not %s", message)))
	case message.Party != e.winner && e.winner == Draw:
		e.Trace.Refused(nil, trace.Broken("a draw has no winner", fmt.Sprintf("a close, not %s", message)))
	case message.Party != e.winner:
		e.reported = true
		e.Trace.Refused(nil, trace.Broken("Winner is ME if the sender has won, and YOU if it has lost", fmt.Sprintf("%s, not %s", result(e.winner), message)))
	case e.winner == Draw:
		e.Trace.Warn(trace.Broken("a draw is not announced", fmt.Sprintf("a close, not %s", message)))
	default:
		if e.reported = true; message.Verb != Result {
			e.Trace.Warn(trace.Broken("a result has the verb RESULT", fmt.Sprintf("%s, not %s", result(e.winner), message)))
		}
		return true
	}
	return false
}
