package plain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"parlor/games"
	"parlor/games/hall"
	"parlor/store"
)

// maxHeld is how many orders may wait for their turn; the input beyond them waits unread.
const maxHeld = 256

// table is one match being followed in lines.
type table struct {
	*Console
	chair    *hall.Chair
	shown    *hall.Update
	prompted bool    // the player knows that it is their turn
	held     []order // sent before their turn, as a script's are
	unheard  bool    // a move of the player's has not been shown yet
	ended    bool    // the input has
	quit     bool
}

// Follow plays or watches the match of a chair to its end, or to the end of a player's input.
func (c *Console) Follow(chair *hall.Chair) error {
	t := &table{Console: c, chair: chair, shown: &hall.Update{State: new(hall.State)}}
	ctx, idle := c.Visitor.Context(), time.NewTimer(c.IdleTime)
	defer idle.Stop()
	for c.err == nil {
		t.show()
		if len(t.held) > 0 && !t.quit && t.ready(t.held[0]) {
			next := t.held[0]
			t.held = t.held[1:]
			t.obey(next)
			continue
		}
		if t.done() {
			// Running out of input is no reason to lose to a person: that seat is left as by a dropped line.
			if t.quit || !t.facesPerson() {
				chair.Leave()
			}
			return c.err
		}
		lines := c.lines
		if t.ended || len(t.held) == maxHeld {
			lines = nil
		}
		select {
		case <-c.Visitor.Wake():
		case in, open := <-lines:
			idle.Reset(c.IdleTime)
			switch t.ended = !open; {
			case errors.Is(in.err, ErrInterrupted):
				return in.err
			case open:
				t.take(in)
			case !c.Connected(): // a dropped line keeps its seat
				return context.Canceled
			}
		case <-idle.C:
			if t.shown.Seat.Seated() {
				return ErrIdle
			}
		case <-ctx.Done():
			t.show()
			return context.Cause(ctx)
		}
	}
	return c.err
}

func (t *table) facesPerson() bool {
	u := t.shown
	return u.Phase == hall.Playing && u.Seat.Seated() && !u.Solo() && u.Players[u.Seat.Other()].Kind != store.KindBot
}

// replyIsNear reports whether the player's turn will come with nobody to wait for.
func (t *table) replyIsNear() bool {
	return t.shown.Phase == hall.Playing && t.shown.Seat.Seated() && !t.facesPerson()
}

// done reports whether there is nothing more to follow. When a player's input ends, the reply to
// the last move is still shown, unless it is a person's to make.
func (t *table) done() bool {
	u := t.shown
	switch {
	case u.Phase == hall.Over, t.quit:
		return true
	case !t.ended || !u.Seat.Seated() || t.unheard || len(t.held) > 0:
		return false
	}
	return u.Due() || !t.replyIsNear()
}

func (t *table) ready(o order) bool {
	return t.shown.Phase != hall.Over && !t.unheard && (o.Move == "" || t.shown.Due() || !t.shown.Seat.Seated())
}

// take keeps a script's orders in their order. But nobody waits for another person in order to
// talk or to leave, so then only moves are held.
func (t *table) take(in input) {
	o, err := parseText(in.line), in.err
	if t.JSON && err == nil {
		o, err = parseJSON(in.line)
	}
	t.show()
	switch waits := t.shown.Seat.Seated() && !t.shown.Due() && !t.replyIsNear() && !t.unheard; {
	case err != nil:
		t.refuse(err)
	case waits && o.Move == "":
		t.obey(o)
	case waits && !t.JSON:
		t.send(message{Type: "info", Text: "It is not your turn, so " + string(o.Move) + " is held until it is."})
		fallthrough
	default:
		t.held = append(t.held, o)
	}
}

func (t *table) obey(o order) {
	var err error
	switch u := t.shown; {
	case o.Say != "":
		err = t.Visitor.Say(t.chair.Room(), o.Say)
	case o.Move != "":
		err = t.chair.Play(o.Move)
		t.prompted, t.unheard = false, err == nil
	case o.Do == "bot":
		err = t.chair.SeatBot(games.Normal)
	case o.Do == "resign":
		err = t.chair.Resign()
		t.unheard = err == nil
	case o.Do == "quit":
		t.quit = true
	case o.Do == "help" || u.View == nil:
		t.send(message{Type: "info", Text: help(u.Game)})
	case o.Do == "moves":
		t.send(message{Type: "info", Text: fmt.Sprintf("You can play: %s.", join(u.View.Moves())), Moves: u.View.Moves()})
	default:
		t.send(message{Type: "board", Text: u.View.Tell(u.Names()), View: u.View}, u.View.Sketch(u.Names())...)
	}
	t.refuse(err)
}

func (t *table) refuse(err error) {
	if err != nil {
		t.send(message{Type: "error", Text: "Refused: " + err.Error() + "."})
	}
}

func help(game *games.Info) string {
	return game.Notation + " You can also type say and a line of chat, or one of: " + actions + "."
}

func join(moves []games.Move) string {
	if len(moves) == 0 {
		return "nothing just now"
	}
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = string(move)
	}
	return strings.Join(words, ", ")
}

// show says what has happened since it was last called.
func (t *table) show() {
	t.showChat(t.chair.Room())
	was, u := t.shown, t.chair.Latest()
	t.shown = u
	names := u.Names()
	if u.Phase == hall.Waiting && was.Phase != hall.Waiting {
		t.send(t.waitingMessage())
	}
	if u.View != nil && was.View == nil {
		t.send(startMessage(u.ID, u.Game, names, u.Seat))
	}
	if u.View != nil && (was.View == nil || u.Moves != was.Moves) {
		t.unheard = false
		t.send(message{Type: "move", Number: u.Moves, Text: u.View.Tell(names), View: u.View})
	}
	if u.Watchers != was.Watchers && u.Seat.Seated() {
		t.send(message{Type: "info", Text: fmt.Sprintf("%d watching.", u.Watchers)})
	}
	for i, player := range u.Players {
		if !player.AwayUntil.IsZero() && was.Players[i].AwayUntil.IsZero() {
			left := time.Until(player.AwayUntil).Round(time.Second)
			t.send(message{Type: "info", Text: fmt.Sprintf("%s is away, and has %v to come back.", player.Label(), left)})
		}
	}
	switch {
	case u.Phase == hall.Over && was.Phase != hall.Over:
		var sketch []string
		if u.View != nil {
			sketch = u.View.Sketch(names)
		}
		t.send(resultMessage(u.Result, names, u.Seat, u.View), sketch...)
	case u.Due() && !t.prompted && !t.unheard:
		t.prompted = true
		prompt := "Your turn."
		if deadline := u.Players[u.Seat].Deadline; !deadline.IsZero() {
			prompt = fmt.Sprintf("Your turn, with %.0f seconds on the clock.", time.Until(deadline).Seconds())
		}
		t.send(message{Type: "turn", Text: prompt, Moves: u.View.Moves(), View: u.View}, u.View.Sketch(names)...)
	}
}

func (t *table) waitingMessage() message {
	u := t.shown
	m := message{Type: "waiting", Match: u.ID, Game: u.Game.Name, Code: u.Code, Text: "Waiting for an opponent. Type bot to play one instead."}
	if !u.Seat.Seated() {
		m.Text = "Waiting for the match to start."
	} else if u.Code != "" {
		m.Text = "Waiting for your friend, who can join with: ssh -t " + t.Dial + " join " + u.Code
	}
	return m
}

func startMessage(id store.MatchID, game *games.Info, names games.Names, seat games.Seat) message {
	m := message{Type: "start", Match: id, Game: game.Name, Seat: &seat, Players: names[:]}
	if names[1] == "" {
		m.Players = names[:1]
	}
	m.Text = fmt.Sprintf("%s, match %d: %s.", game.Title, id, strings.Join(m.Players, " against "))
	if seat.Seated() {
		m.Text += " You are " + names[seat] + ". " + help(game)
	}
	return m
}

func chatMessage(line hall.Line) message {
	m := message{Type: "chat", From: line.From.Label(), Text: line.From.Label() + " says: " + line.Text}
	if line.Notice() {
		m = message{Type: "info", Text: "Notice: " + line.Text}
	} else if line.Private() {
		m.Text = line.From.Label() + " says in private to " + line.To.Label() + ": " + line.Text
	}
	return m
}
