package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"time"

	"parlor/games"
	rules "parlor/games/battleship"
	"parlor/games/legacy/battleship"
	"parlor/games/text"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/term"
	"parlor/store"
)

// With disconnected and yourTurn, these are the course's four states of a client.
const (
	awaitingOpponent = "Connected: waiting for an opponent"
	awaitingMove     = "Waiting for the opponent's move"
)

type battleshipClient struct {
	Server remote `embed:""`
	Name   string `short:"n" default:"Almirante Nelson" env:"-" help:"Your name, under which the server keeps your record."`
}

func (c battleshipClient) Run(ctx context.Context) error {
	if strings.TrimSpace(c.Name) == "" || strings.Contains(c.Name, ":") || c.Name != text.Clean(c.Name) {
		return errors.New("--name must be printable text with no colon, since colons separate the protocol's fields")
	}
	return fullScreen(ctx, c.Play)
}

// Play plays one match.
func (c battleshipClient) Play(ctx context.Context, terminal term.Terminal) (outcome string, err error) {
	b := &battle{table: newTable(), options: c}
	return b.play(ctx, terminal, &tablePage{info: rules.Game{}.Info(), board: board.NewBattleship(), server: c.Server.Address}, b.talk)
}

// battle is the talk of one battleship match. The opponent's seat is blind, so the rules catch any lie from it.
type battle struct {
	*table
	options battleshipClient
	conn    net.Conn
	lines   <-chan arrival[battleship.Line]
	names   games.Names // as the server spells them
}

func (b *battle) talk(ctx context.Context) error {
	fleet, err := b.chooseFleet(ctx)
	if err != nil {
		return err
	}
	if b.conn, err = b.options.Server.dial(ctx); err != nil {
		return err
	}
	var hangUp func()
	b.lines, hangUp = listen(ctx, b.conn, battleship.NewDecoder(b.conn).Next)
	defer hangUp()
	if err := b.join(ctx, fleet); err != nil {
		return err
	}
	for err == nil && !b.view().Status().Over {
		if b.view().Status().Waits(b.draft.Seat) {
			err = b.shoot(ctx)
		} else {
			err = b.takeShot(ctx)
		}
	}
	if err != nil {
		return err
	}
	return b.hearWinner(ctx)
}

func (b *battle) deal(terms games.Terms, seat games.Seat, opponent string) error {
	setup := rules.Game{}.Deal(terms, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return b.start(rules.Game{}, setup, seat, b.options.Name, opponent)
}

// chooseFleet comes before the connection, since a client answers shots from the moment it is
// paired. The seats are not known yet, so this match serves only to show the fleet.
func (b *battle) chooseFleet(ctx context.Context) (fleet rules.Fleet, err error) {
	if err := b.deal(games.Terms{}, 0, "Opponent"); err != nil {
		return fleet, err
	}
	b.draft.news = "Choose your fleet. Enter keeps it and connects."
	b.post(disconnected, true)
	select {
	case <-ctx.Done():
		return fleet, context.Cause(ctx)
	case ready := <-b.moves:
		err = b.apply(0, ready)
	}
	b.draft.news = "Connecting…"
	b.post(disconnected, false)
	return rules.Fleet(b.view().(rules.View).Seas[0].Ships), err
}

func (b *battle) join(ctx context.Context, fleet rules.Fleet) error {
	const rule = "a match opens with the player's INFO, the opponent's INFO, and 1 or 2"
	b.say(battleship.Message{Keyword: battleship.Player, Name: b.options.Name})
	b.draft.news = "The match starts when the server has a second player."
	b.post(awaitingOpponent, false)
	own, err := b.hear(ctx, nil, rule, battleship.Info)
	if err != nil {
		return err
	}
	other, err := b.hear(ctx, b.soon(), rule, battleship.Info)
	if err != nil {
		return err
	}
	if own.Name != b.options.Name && other.Name == b.options.Name {
		return broke(rule, "the record of "+b.options.Name+" first").by(own.Raw)
	}
	turn, err := b.hear(ctx, b.soon(), rule, battleship.First, battleship.Second)
	if err != nil {
		return err
	}
	seat := games.Seat(0)
	if turn.Keyword == battleship.Second {
		seat = 1
	}
	var terms games.Terms
	terms.Blind[seat.Other()] = true
	b.names[seat], b.names[seat.Other()] = own.Name, other.Name
	b.draft.footer = [2]string{record(own.Message), record(other.Message)}
	if err := b.deal(terms, seat, text.Clean(other.Name)); err != nil {
		return err
	}
	return b.apply(seat, rules.ReadyWith(fleet))
}

// record shows an INFO in the course's words.
func record(info battleship.Message) string {
	return fmt.Sprintf("%s: %d ganados / %d perdidos (%.2f%%)",
		text.Cut(text.Clean(info.Name), 32), info.Won, info.Lost, store.Record{Won: info.Won, Lost: info.Lost}.WinPercent())
}

func (b *battle) shoot(ctx context.Context) error {
	b.post(yourTurn, true)
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case line := <-b.lines:
		return refuseLine(line, "the players shoot in turn, hit or miss, and the server is silent until the shot", "the server to wait for the player's JUGADA")
	case move := <-b.moves:
		if err := b.apply(b.draft.Seat, move); err != nil {
			return err
		}
	}
	b.say(battleship.Message{Keyword: battleship.Shot, Cell: b.last().Shot.Cell})
	b.post(awaitingMove, false)
	// No time limit: Parlor holds a first shot until an opponent on SSH has placed a fleet.
	line, err := b.hear(ctx, nil, "a shot gets its answer before anything else", battleship.Water, battleship.Impact, battleship.End)
	if err != nil {
		return err
	}
	answer, _ := line.Answer()
	if err := b.apply(b.draft.Seat.Other(), rules.Reply(answer)); err != nil {
		return err
	}
	// FIN_JUEGO before its time is the protocol's only way to end a match early.
	if last := b.last(); last.Type == rules.Lied && line.Keyword != battleship.End {
		return blame(battleship.Impossible(last))
	}
	return nil
}

func (b *battle) takeShot(ctx context.Context) error {
	b.post(awaitingMove, false)
	line, err := b.hear(ctx, nil, "on the opponent's turn, the server sends its shot and nothing else", battleship.Shot)
	if err != nil {
		return err
	}
	if err := b.apply(b.draft.Seat.Other(), rules.Fire(line.Cell)); err != nil {
		return err
	}
	b.say(battleship.AnswerMessage(b.last().Shot.Answer))
	return nil
}

func (b *battle) hearWinner(ctx context.Context) error {
	b.post(awaitingMove, false)
	line, err := b.hear(ctx, b.soon(), "GANADOR follows FIN_JUEGO at once, to both players", battleship.Winner)
	if err != nil {
		return err
	}
	switch winner := b.view().Status().Winner; {
	case b.last().Type == rules.Lied:
		b.draft.winner = games.Nobody
		b.draft.verdict = "Ended early. The server's winner: " + text.Clean(line.Name) + "."
	case line.Name != b.names[winner]:
		return broke("the winner is whoever sank the other fleet", "GANADOR:"+b.names[winner]).by(line.Raw)
	default:
		b.conclude()
	}
	b.post(disconnected, false)
	return nil
}

func (b *battle) last() rules.Event { return b.view().(rules.View).Last }

func (b *battle) say(message battleship.Message) { send(b.conn, message.Append(nil)) }

func (b *battle) soon() <-chan time.Time { return time.After(b.options.Server.Wait.Timeout) }

// hear returns the next line, which by the rule has one of these keywords.
func (b *battle) hear(ctx context.Context, timeUp <-chan time.Time, rule string, due ...battleship.Keyword) (battleship.Line, error) {
	expected := battleship.Forms(due...)
	select {
	case <-ctx.Done():
		return battleship.Line{}, context.Cause(ctx)
	case <-timeUp:
		return battleship.Line{}, broke(rule, fmt.Sprintf("%s and a line end within %v", expected, b.options.Server.Wait.Timeout))
	case line := <-b.lines:
		if line.err == nil && slices.Contains(due, line.message.Keyword) {
			return line.message, nil
		}
		return battleship.Line{}, refuseLine(line, rule, expected)
	}
}

// refuseLine explains an arrival that is not what was expected. A well-formed line breaks the rule.
func refuseLine(line arrival[battleship.Line], rule, expected string) error {
	if broken := blame(line.err); broken != nil {
		return broken.by(line.message.Raw)
	}
	if line.err != nil {
		return hungUp(line.err, expected)
	}
	return broke(rule, expected).by(line.message.Raw)
}
