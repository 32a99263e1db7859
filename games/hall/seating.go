package hall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/games"
	"parlor/store"
)

// Request says what match a visitor wants. With only Game set it is a quick match.
type Request struct {
	Game    string
	Variant string      // one of the game's, or empty for its default
	Bot     games.Level // if set, a bot of this level sits down at once
	Solo    bool
	Private bool // the table is not listed, and has a code

	// The rest serves the raw protocols.

	Ordered  bool          // deliver every event through [Chair.Updates]
	Pool     string        // only requests of one pool are paired
	BotAfter time.Duration // if set, a bot sits down after this long a wait
	Blind    bool          // the client keeps its own secrets
	Annuls   bool          // if both seats say so, leaving annuls the match and is no loss
	Greets   bool          // the deal waits for [Chair.Greeted]
	Order    Order
	Setup    games.Setup // if set, it stands in for the deal
}

// Order says when a client is able to move.
type Order int

// A client that goes first has seat 0.
const (
	AnyOrder Order = iota
	First
	Second
)

func (o Order) clashes(other Order) bool { return o != AnyOrder && o == other }

type queueKey struct{ game, variant, pool string }

var (
	errElsewhere = errors.New("you are already at a table; finish or leave that match first")
	errNoTable   = errors.New("no table has that code; check it, or ask for a new one")
)

// Sit gives the visitor a seat: opposite whoever has waited longest, or else at a new table.
func (v *Visitor) Sit(request Request) (*Chair, error) {
	h := v.hall
	game, err := h.Game(request.Game)
	if err != nil {
		return nil, err
	}
	info := game.Info()
	if len(info.Variants) > 0 {
		request.Variant = cmp.Or(request.Variant, info.Variants[0])
	}
	switch {
	case request.Variant != "" && !slices.Contains(info.Variants, request.Variant):
		return nil, fmt.Errorf("%s has no variant %q", info.Title, request.Variant)
	case request.Solo && !info.Solo:
		return nil, fmt.Errorf("%s needs two players", info.Title)
	}
	if err := checkLevel(cmp.Or(request.Bot, games.Normal)); err != nil {
		return nil, err
	}
	return v.takeSeat(info, request, h.place)
}

// takeSeat prepares a seat for the visitor, and has place find it a table.
func (v *Visitor) takeSeat(info games.Info, request Request, place func(*seat) error) (*Chair, error) {
	h := v.hall
	if err := errors.Join(v.Enrol(), h.recall(v.member, info)); err != nil {
		return nil, err
	}
	return v.takeChair(func(chair *Chair) error {
		if h.tableOf(v.Player().ID) != nil {
			return errElsewhere
		}
		if request.Ordered {
			chair.queue = make(chan *Update, queueLength)
		}
		return place(&seat{player: v.Player(), member: v.member, chair: chair, request: request})
	})
}

// takeChair leaves the visitor's old chair, unless it is in a match, and has place put a new one at a table.
func (v *Visitor) takeChair(place func(*Chair) error) (*Chair, error) {
	h := v.hall
	h.seating.Lock()
	defer h.seating.Unlock()
	if h.closing.Load() {
		return nil, ErrClosing
	}
	if v.ctx.Err() != nil {
		return nil, context.Cause(v.ctx)
	}
	if old := v.chair.Load(); old != nil {
		if update := old.Latest(); update.Seat.Seated() && update.Phase != Over {
			return nil, errElsewhere
		}
		h.vacate(old, false)
	}
	chair := &Chair{visitor: v}
	if err := place(chair); err != nil {
		return nil, err
	}
	v.chair.Store(chair)
	return chair, nil
}

// place seats s as its request asks.
func (h *Hall) place(s *seat) error {
	r := s.request
	key := queueKey{r.Game, r.Variant, r.Pool}
	quick := r.Bot == "" && !r.Solo && !r.Private
	if quick {
		defer h.tidyQueue(key)
		for _, t := range h.queues[key] {
			if t.join(s) {
				return nil
			}
		}
	}
	game, err := h.Game(r.Game)
	if err != nil {
		return err
	}
	t := h.newTable(game, h.NextID(), r.Variant)
	if r.Private {
		t.code = NewCode()
	}
	if quick {
		t.queue, h.queues[key] = key, append(h.queues[key], t)
	}
	return t.do(func() error {
		t.seats[0] = s
		t.welcome(s)
		switch {
		case r.Solo:
			t.random = h.Random(r.Game)
			t.deal()
		case r.Bot != "":
			t.pair(botSeat(r.Bot))
		default:
			if r.BotAfter > 0 {
				t.botAt = time.Now().Add(r.BotAfter)
			}
			t.publish(aside)
		}
		h.Open(t)
		return nil
	})
}

// tidyQueue drops the tables that have stopped waiting.
func (h *Hall) tidyQueue(key queueKey) {
	h.queues[key] = slices.DeleteFunc(h.queues[key], func(t *table) bool { return !t.open() })
	if len(h.queues[key]) == 0 {
		delete(h.queues, key)
	}
}

func (h *Hall) placeAll(seats []*seat) {
	for _, s := range seats {
		if err := h.place(s); err != nil {
			s.chair.visitor.dismiss(err)
		}
	}
}

// Join sits down at the private table that has this code, or watches it if it is full. An
// account that has a seat there returns to it. A wrong code may take seconds to be refused.
func (v *Visitor) Join(code string) (*Chair, error) {
	t := v.hall.tableByCode(readCode(code))
	switch {
	case t == nil:
		return nil, v.wrongGuess(errNoTable)
	case v.hall.tableOf(v.Player().ID) == t:
		return v.resume(t)
	case !t.open():
		return v.watch(t)
	}
	return v.takeSeat(*t.info, Request{Game: t.info.Name, Variant: t.variant}, func(s *seat) error {
		if !t.join(s) {
			return errors.New("that seat has just been taken")
		}
		return nil
	})
}

// Watch makes the visitor a spectator of a table. For a private one, the listing must have its code.
func (v *Visitor) Watch(match Listing) (*Chair, error) {
	t, ok := v.hall.venue(match.ID).(*table)
	if !ok || t.code != match.Code {
		return nil, fmt.Errorf("no public match %d is under way", match.ID)
	}
	return v.watch(t)
}

func (v *Visitor) watch(t *table) (*Chair, error) {
	return v.takeChair(func(chair *Chair) error {
		return t.do(func() error {
			if t.closed {
				return games.ErrOver
			}
			t.watchers[chair] = struct{}{}
			t.attach(chair)
			t.publish(aside)
			return nil
		})
	})
}

// Seat returns the listing of the table at which the account holds a seat, in any session.
func (v *Visitor) Seat() (Listing, bool) {
	if t := v.hall.tableOf(v.Player().ID); t != nil {
		return t.Listing(), true
	}
	return Listing{}, false
}

// Resume returns the account to the seat that it holds, and dismisses any session still in that
// seat. It returns nil if the account holds none.
func (v *Visitor) Resume() *Chair {
	t := v.hall.tableOf(v.Player().ID)
	if t == nil {
		return nil
	}
	chair, _ := v.resume(t) // a refusal means that the seat has gone
	return chair
}

func (v *Visitor) resume(t *table) (*Chair, error) {
	_ = v.hall.recall(v.member, *t.info) // a set-up that comes round again is better than a lost seat
	return v.takeChair(func(chair *Chair) error {
		return t.do(func() error { return t.reseat(chair) })
	})
}

// vacate takes a chair from its table, and reports whether its seat is kept for it.
func (h *Hall) vacate(chair *Chair, dropped bool) (kept bool) {
	if !chair.visitor.chair.CompareAndSwap(chair, nil) {
		return false
	}
	t := chair.table.Load()
	var unpaired []*seat
	_ = t.do(func() error { // it fails only by a panic, which ends the table anyway
		kept, unpaired = t.release(chair, dropped)
		return nil
	})
	h.tidyQueue(t.queue)
	h.placeAll(unpaired)
	return kept
}

// unseat gives up the seat that is kept for an account that is away, and reports whether there was one.
func (h *Hall) unseat(id store.PlayerID) (found bool) {
	if t := h.tableOf(id); t != nil {
		_ = t.do(func() error {
			i := t.keptFor(id)
			if found = i.Seated() && t.seats[i].chair == nil; found {
				t.abandon(i, reasonLeft)
			}
			return nil
		})
	}
	return found
}
