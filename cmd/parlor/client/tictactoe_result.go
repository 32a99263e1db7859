package client

import (
	"context"
	"errors"
	"time"

	"parlor/games"
	"parlor/games/legacy/tictactoe"
)

func claim(winner tictactoe.Party) tictactoe.Message {
	return tictactoe.Message{Verb: tictactoe.Result, Header: tictactoe.Winner, Party: winner}
}

// checkResult is the course's check that both ends name the same winner: the winner reports, and
// the loser confirms. Most programs do so once for each line that the last move completed.
func (d *duel) checkResult(ctx context.Context) error {
	winner, lines := d.view().Status().Winner, len(d.position().Lines)
	won := winner == d.draft.Seat
	ours, theirs := claim(tictactoe.You), claim(tictactoe.Me)
	switch {
	case winner == games.Nobody:
		return d.linger(ctx, "", claim(tictactoe.Draw), nil)
	case won && d.options.Bare:
		return d.linger(ctx, "", claim(tictactoe.You), nil)
	case won:
		ours, theirs = theirs, ours
		d.say(ctx, ours)
	}

	d.post("Checking the result with the server", false)
	report, err := d.hear(ctx, time.After(d.options.Server.Wait.Timeout), "the winner reports its win, and the loser confirms it", theirs.String())
	if err != nil {
		return err
	}
	if err := judge(report, theirs); err != nil {
		return err
	}
	if !d.options.Bare && (!won || lines > 1) {
		d.say(ctx, ours)
	}
	var confirm *tictactoe.Message
	if !d.options.Bare && !won {
		confirm = &ours
	}
	return d.linger(ctx, " The server agrees.", theirs, confirm)
}

// linger shows the verdict and keeps the connection open, since a close destroys the window of
// most servers. Any further report must be theirs again, and is answered with confirm, if there is one.
func (d *duel) linger(ctx context.Context, remark string, theirs tictactoe.Message, confirm *tictactoe.Message) error {
	d.conclude()
	d.draft.verdict += remark
	for {
		d.post("GAME OVER", false)
		report, err := d.hear(ctx, nil, "", "")
		if broken, ok := errors.AsType[*breach](err); ok {
			return broken
		} else if err != nil {
			return nil //nolint:nilerr // either end may close now
		}
		if err := judge(report, theirs); err != nil {
			return err
		}
		if confirm != nil {
			d.say(ctx, *confirm)
		}
	}
}

// judge compares what the server says after the last move with what it should say.
func judge(report tictactoe.Received, theirs tictactoe.Message) error {
	switch {
	case report.Message == theirs, report.Verb == tictactoe.Defeat && theirs.Party == tictactoe.Me:
		return nil
	case theirs.Party == tictactoe.Draw:
		return broke("a full board with no line is a draw, and nothing follows it", "silence or a close").by(report.Raw)
	case report.Verb != tictactoe.Result || report.Header != tictactoe.Winner:
		return broke("only results follow the last move", theirs.String()).by(report.Raw)
	}
	return broke("both ends name the same winner: ME if the sender has won, and YOU if it has lost", theirs.String()).by(report.Raw)
}
