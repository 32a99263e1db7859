package client

import (
	"context"
	"sync/atomic"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/term"
)

// States that both games have.
const (
	disconnected = "Disconnected"
	yourTurn     = "YOUR TURN"
)

// poster is all that a table's page shows at one moment.
type poster struct {
	board.Scene           // it has no view before there is a board to draw
	state       string    // of the client, in a few words
	due         bool      // the talk waits for the player's move
	news        string    // in place of what the view tells
	footer      [2]string // under the board
	verdict     string    // set once the match is over
	winner      games.Seat
}

// table is where a turn-based client's talk meets its page. The talk owns the match and the draft;
// the page sees only what is posted, and answers through moves.
type table struct {
	match    games.Match
	draft    poster
	breaches breaches

	posted atomic.Pointer[poster]
	waker  waker
	moves  chan games.Move
	raw    chan string // messages to send as typed; nil unless the course has such a box
}

func newTable() *table {
	t := &table{waker: newWaker(), moves: make(chan games.Move, 1)}
	t.post("", false)
	return t
}

// play shows a board while talk runs, and returns the verdict if it came to one.
func (t *table) play(ctx context.Context, terminal term.Terminal, page *tablePage, talk func(context.Context) error) (string, error) {
	page.table = t
	err := converse(ctx, terminal, t.waker, page, talk)
	return t.draft.verdict, t.breaches.and(err)
}

// start begins the client's own copy of the match, by which it judges the server.
func (t *table) start(game games.Game, setup games.Setup, seat games.Seat, own, other string) (err error) {
	t.draft.Seat, t.draft.Names[seat], t.draft.Names[seat.Other()] = seat, own, other
	t.match, err = game.Start(setup)
	return err
}

func (t *table) apply(seat games.Seat, move games.Move) error {
	err := t.match.Apply(seat, move)
	if err == nil {
		t.draft.news = ""
	}
	return err
}

func (t *table) view() games.View { return t.match.View(t.draft.Seat) }

// post shows the draft, with the match as it stands.
func (t *table) post(state string, due bool) {
	t.draft.state, t.draft.due = state, due
	if t.match != nil {
		t.draft.View, t.draft.Playing = t.view(), t.draft.verdict == ""
	}
	t.posted.Store(new(t.draft))
	t.waker.wake()
}

// conclude words the result of a match that its rules have ended.
func (t *table) conclude() {
	status := t.view().Status()
	result := hall.Result{Winner: status.Winner, Reason: status.Reason}
	t.draft.winner, t.draft.verdict = status.Winner, result.Tell(t.draft.Names, t.draft.Seat)
}
