package client

import (
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"parlor/games"
	"parlor/games/gate"
	"parlor/games/legacy/tictactoe"
	rules "parlor/games/tictactoe"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const (
	// pace keeps two messages out of one read, which a course's server would take for one message.
	pace   = 100 * time.Millisecond
	maxRaw = 2000 // characters: enough to go past a server's limit

	typedLineEnd = `\r\n`
)

type tictactoeClient struct {
	Server remote `embed:""`
	Bare   bool   `env:"-" help:"Speak the dialect of the bare ACK, in which the client always moves second and reports no result."`
}

func (c tictactoeClient) Run(ctx context.Context) error { return fullScreen(ctx, c.Play) }

// Play plays one match.
func (c tictactoeClient) Play(ctx context.Context, terminal term.Terminal) (outcome string, err error) {
	d := &duel{table: newTable(), options: c}
	d.raw = make(chan string, 1)
	return d.play(ctx, terminal, &tablePage{
		info: rules.Game{}.Info(), board: board.NewTicTacToe(), server: c.Server.Address, box: look.Field{Limit: maxRaw},
		example: strings.ReplaceAll(string(newMove(tictactoe.Send, 5).Bytes()), "\r\n", typedLineEnd),
	}, d.talk)
}

// duel is the talk of one tic-tac-toe match.
type duel struct {
	*table
	options  tictactoeClient
	conn     net.Conn
	messages <-chan arrival[tictactoe.Received]
	wroteAt  time.Time
	provoked string // the last raw message, if it was no legal move
}

func newMove(verb tictactoe.Verb, cell rules.Cell) tictactoe.Message {
	return tictactoe.Message{Verb: verb, Header: tictactoe.NewMove, Cell: cell}
}

func (d *duel) talk(ctx context.Context) (err error) {
	d.post("Connecting…", false)
	if d.conn, err = d.options.Server.dial(ctx); err != nil {
		return err
	}
	var hangUp func()
	d.messages, hangUp = listen(ctx, d.conn, tictactoe.NewDecoder(d.conn).Next)
	defer hangUp()
	err = d.greet(ctx)
	for err == nil && !d.view().Status().Over && d.draft.verdict == "" {
		err = d.turn(ctx)
	}
	if err != nil || d.draft.verdict != "" {
		return err
	}
	return d.checkResult(ctx)
}

func (d *duel) greet(ctx context.Context) error {
	const rule, expected = "the server opens by saying who moves first", "SEND First-Move:YOU or ME"
	d.post("Connected: waiting for the server's greeting…", false)
	greeting, err := d.hear(ctx, nil, rule, expected)
	if err != nil {
		return err
	}
	if greeting.Verb != tictactoe.Send || greeting.Header != tictactoe.FirstMove || greeting.Party == tictactoe.Draw {
		return broke(rule, expected).by(greeting.Raw)
	}
	seat, ack := games.Seat(1), tictactoe.Message{Header: tictactoe.FirstMove, Party: tictactoe.You}
	if greeting.Party == tictactoe.You && !d.options.Bare {
		seat, ack.Party = 0, tictactoe.Me
	}
	d.acknowledge(ack)
	return d.start(rules.Game{}, rules.Game{}.Deal(games.Terms{}, nil), seat, "Client", "Server")
}

// turn waits for the next thing that either side does.
func (d *duel) turn(ctx context.Context) error {
	var moves <-chan games.Move
	if d.view().Status().Waits(d.draft.Seat) {
		moves = d.moves
		d.post(yourTurn, true)
	} else {
		d.post("Waiting for the server's move", false)
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case arrived := <-d.messages:
		return d.takeMove(arrived)
	case typed := <-d.raw:
		return d.sendRaw(ctx, strings.ReplaceAll(typed, typedLineEnd, "\r\n"))
	case move := <-moves:
		if err := d.apply(d.draft.Seat, move); err != nil {
			d.draft.news = screen.Sentence(err)
			return nil
		}
		d.say(ctx, newMove(tictactoe.Send, d.position().Last.Cell))
		return d.hearAck(ctx)
	}
}

func (d *duel) position() rules.View { return d.view().(rules.View) }

func (d *duel) takeMove(arrived arrival[tictactoe.Received]) error {
	if d.provoked != "" && arrived.err != nil && blame(arrived.err) == nil {
		d.draft.winner, d.draft.verdict = games.Nobody, "The server refused the illegal message and closed, as it should."
		d.post(disconnected, false)
		return nil
	}
	const rule = "the players move in turn, and send nothing but ACKs in between"
	expected, ours := "SEND New-Move:(row,column)", d.view().Status().Waits(d.draft.Seat)
	if ours {
		expected = "the server to wait for the client's move"
	}
	move, err := d.receive(arrived, expected)
	switch {
	case err != nil:
		return err
	case move.Verb == tictactoe.Ack && d.provoked != "":
		return broke("a server acknowledges only a well-formed move, in turn, to an empty cell", fmt.Sprintf("a close after %.100q", d.provoked)).by(move.Raw)
	case move.Header == tictactoe.Winner:
		return broke("a result follows only a move that completes a line", expected).by(move.Raw)
	case ours || move.Message != newMove(tictactoe.Send, move.Cell):
		return broke(rule, expected).by(move.Raw)
	case d.apply(d.draft.Seat.Other(), rules.Place(move.Cell)) != nil:
		return broke("a move marks an empty cell", fmt.Sprintf("another cell than that of the %s", d.position().Cells[move.Cell])).by(move.Raw)
	}
	d.acknowledge(move.Message)
	return nil
}

// sendRaw sends whatever was typed. A legal move is played; anything else tests the server.
func (d *duel) sendRaw(ctx context.Context, wire string) error {
	d.pause(ctx)
	d.write([]byte(wire), fmt.Sprintf("%q", wire))
	move, err := tictactoe.NewDecoder(typedStream{strings.NewReader(wire)}).Next()
	if err == nil && move.Message == newMove(tictactoe.Send, move.Cell) && d.apply(d.draft.Seat, rules.Place(move.Cell)) == nil {
		return d.hearAck(ctx)
	}
	d.provoked, d.draft.news = wire, "That was no legal move. The server should close, and must not ACK it."
	return nil
}

// typedStream lets the codec read a raw message.
type typedStream struct{ *strings.Reader }

func (typedStream) SetReadDeadline(time.Time) error { return nil }

func (d *duel) hearAck(ctx context.Context) error {
	const rule = "every move is answered at once with an ACK that repeats it"
	d.post("Waiting for the server's ACK", false)
	wanted := newMove(tictactoe.Ack, d.position().Last.Cell)
	ack, err := d.hear(ctx, time.After(d.options.Server.Wait.Timeout), rule, wanted.String())
	if err != nil {
		return err
	}
	if ack.Message != wanted && ack.Message != (tictactoe.Message{Verb: tictactoe.Ack}) {
		return broke(rule, wanted.String()).by(ack.Raw)
	}
	d.provoked = "" // the server has ignored it, which does no harm
	return nil
}

// hear returns the next message, which the rule says must come before timeUp.
func (d *duel) hear(ctx context.Context, timeUp <-chan time.Time, rule, expected string) (tictactoe.Received, error) {
	select {
	case <-ctx.Done():
		return tictactoe.Received{}, context.Cause(ctx)
	case <-timeUp:
		return tictactoe.Received{}, broke(rule, fmt.Sprintf("%s within %v", expected, d.options.Server.Wait.Timeout))
	case arrived := <-d.messages:
		return d.receive(arrived, expected)
	}
}

func (d *duel) receive(arrived arrival[tictactoe.Received], expected string) (tictactoe.Received, error) {
	message := arrived.message
	if broken := blame(arrived.err); broken != nil {
		return message, broken.by(message.Raw)
	}
	if arrived.err != nil {
		return message, hungUp(arrived.err, expected)
	}
	for _, quirk := range message.Quirks {
		d.breaches.add(blame(quirk).by(message.Raw))
	}
	d.log("received  " + message.String())
	return message, nil
}

func (d *duel) acknowledge(message tictactoe.Message) {
	if message.Verb = tictactoe.Ack; d.options.Bare {
		message.Header = tictactoe.Bare
	}
	d.write(message.Bytes(), message.String())
}

func (d *duel) say(ctx context.Context, message tictactoe.Message) {
	d.pause(ctx)
	d.write(message.Bytes(), message.String())
}

func (d *duel) pause(ctx context.Context) { gate.Sleep(ctx, time.Until(d.wroteAt.Add(pace))) }

func (d *duel) write(wire []byte, meaning string) {
	send(d.conn, wire)
	d.wroteAt = time.Now()
	d.log("sent      " + meaning)
}

// log keeps the last two messages under the board.
func (d *duel) log(line string) { d.draft.footer = [2]string{d.draft.footer[1], line} }
