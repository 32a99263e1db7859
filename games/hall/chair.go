package hall

import (
	"errors"
	"sync/atomic"

	"parlor/games"
)

// queueLength is how far a reader of [Chair.Updates] may fall behind.
const queueLength = 64

var (
	errNoSeat     = errors.New("you have no seat at this table")
	errNotStarted = errors.New("the match has not started")
	errTooSlow    = errors.New("your client fell too far behind")
)

// Chair is a visitor's place at a table, as a player or a spectator.
type Chair struct {
	visitor *Visitor
	table   atomic.Pointer[table] // changes only when a pairing is undone
	latest  atomic.Pointer[Update]
	queue   chan *Update
}

// Latest returns the newest update. The visitor's Wake signals when there is a newer one.
func (c *Chair) Latest() *Update { return c.latest.Load() }

// Updates delivers, in order, each greeting, deal, move and result, if the request was Ordered.
// A reader that falls too far behind is dismissed; it never delays the table.
func (c *Chair) Updates() <-chan *Update { return c.queue }

// Room returns the table's chat.
func (c *Chair) Room() *Room { return c.table.Load().room }

func (c *Chair) deliver(update *Update, event bool) {
	c.latest.Store(update)
	if c.queue == nil {
		c.visitor.Nudge()
	} else if event {
		select {
		case c.queue <- update:
		default:
			c.visitor.dismiss(errTooSlow)
		}
	}
}

// seated runs act on the chair's seat, with the table locked.
func (c *Chair) seated(act func(t *table, seat games.Seat) error) error {
	t := c.table.Load()
	return t.do(func() error {
		if t.hall.closing.Load() {
			return ErrClosing
		}
		if seat := t.seatOf(c); seat.Seated() {
			return act(t, seat)
		}
		return errNoSeat
	})
}

// Play makes a move. A refusal is the game's own error, and changes nothing.
func (c *Chair) Play(move games.Move) error {
	return c.seated(func(t *table, seat games.Seat) error { return t.play(seat, move) })
}

// Resign gives the match to the opponent.
func (c *Chair) Resign() error {
	return c.seated(func(t *table, seat games.Seat) error {
		if err := t.inPlay(); err != nil {
			return err
		}
		t.forfeit(seat, ReasonResigned)
		return nil
	})
}

// SeatBot ends the wait for an opponent by seating a bot.
func (c *Chair) SeatBot(level games.Level) error {
	if err := checkLevel(level); err != nil {
		return err
	}
	return c.seated(func(t *table, _ games.Seat) error {
		if t.phase != Waiting {
			return errors.New("you already have an opponent")
		}
		t.pair(botSeat(level))
		return nil
	})
}

// Rematch asks for another match. It starts, with seats changed, once both have asked.
func (c *Chair) Rematch() error {
	h := c.visitor.hall
	h.seating.Lock()
	defer h.seating.Unlock()
	return c.seated((*table).askRematch)
}

// Hold stops the clocks while the player cannot see the board, as if it had dropped, but for no
// longer than the grace period and without a loss at the end of it. It carries over into the next deal.
func (c *Chair) Hold(hold bool) {
	_ = c.seated(func(t *table, seat games.Seat) error { // with no seat there is nothing to hold
		s := t.seats[seat]
		changed := s.holding != hold
		if s.holding = hold; changed && t.inPlay() == nil {
			t.setAway(s, hold)
			t.publish(aside)
		}
		return nil
	})
}

// Greeted answers the Greeting phase with the order that the client is now bound to. If that
// clashes with the opponent's, both go back to Waiting for others, and are not asked again.
func (c *Chair) Greeted(order Order) error {
	h := c.visitor.hall
	h.seating.Lock()
	defer h.seating.Unlock()
	var unpaired []*seat
	err := c.seated(func(t *table, seat games.Seat) error {
		// The table may be Waiting again, if the opponent left while the client was being greeted.
		if t.phase != Waiting && t.phase != Greeting {
			return errors.New("the match has started")
		}
		t.seats[seat].request.Greets, t.seats[seat].request.Order = false, order
		if t.phase == Greeting {
			unpaired = t.greet()
		}
		return nil
	})
	h.placeAll(unpaired)
	return err
}

// Leave gets up from the table. Leaving a match between people loses it; one against a bot is annulled.
func (c *Chair) Leave() {
	h := c.visitor.hall
	h.seating.Lock()
	defer h.seating.Unlock()
	h.vacate(c, false)
}
