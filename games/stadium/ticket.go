package stadium

import (
	"sync/atomic"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

// Ticket is one visitor at one match, with a place in it or watching. It is safe for concurrent use.
//
// The visitor is nudged for each tick, unless it is a walk-in: those poll. Everyone is nudged for
// chat and for the result. If the visitor's session ends, the ticket is given up by itself; an
// account's place is then held for the hall's grace period, unless an admin sent it away.
type Ticket struct {
	match   *match
	visitor *hall.Visitor
	polls   bool
	place   atomic.Int32
}

func newTicket(m *match, v *hall.Visitor) *Ticket {
	t := &Ticket{match: m, visitor: v, polls: v.Player().Kind == store.KindWalkIn}
	t.setPlace(football.NoPlace)
	return t
}

// View returns the latest view, without waiting.
func (t *Ticket) View() *View { return t.match.view.Load() }

// Request returns what the match was started for, which is also how to ask for another like it.
func (t *Ticket) Request() Request { return t.match.request }

// Room returns the match's chat.
func (t *Ticket) Room() *hall.Room { return t.match.room }

// Place returns the visitor's place, or football.NoPlace if it watches or has left.
func (t *Ticket) Place() football.Place { return football.Place(t.place.Load()) }

func (t *Ticket) setPlace(place football.Place) { t.place.Store(int32(place)) }

// MayReturn reports whether the visitor is one whose place is held when its session ends.
func (t *Ticket) MayReturn() bool {
	return t.visitor.Player().Kind == store.KindAccount && !t.visitor.Expelled()
}

func (t *Ticket) announce() {
	if t.Place() == football.NoPlace {
		t.visitor.SetDoing("watching " + Game)
	} else {
		t.visitor.SetDoing("playing " + Game)
	}
}

// Join gives a watcher a place in a team or, with games.Nobody, the smaller one. It also moves a
// player who has not yet walked on to the other team.
func (t *Ticket) Join(team games.Seat) error {
	if err := t.visitor.Enrol(); err != nil {
		return err
	}
	m := t.match
	m.stadium.mu.Lock()
	defer m.stadium.mu.Unlock()
	if err := m.stadium.checkFree(t.visitor, m); err != nil {
		return err
	}
	return m.do(func() error {
		if _, here := m.tickets[t]; !here {
			return games.ErrOver
		}
		if err := m.join(t, team); err != nil {
			return err
		}
		t.announce()
		m.recount()
		return nil
	})
}

// Leave gives up the ticket and its place.
func (t *Ticket) Leave() {
	m := t.match
	_ = m.do(func() error {
		m.vacate(t.Place())
		m.exit(t)
		m.recount()
		return nil
	})
	m.mu.Lock() // the match may be over, with its visitors still talking
	defer m.mu.Unlock()
	m.exit(t)
}

// Waiting reports whether the player is still at the touchline, and so may change teams.
func (t *Ticket) Waiting() (waiting bool) {
	t.withPlace(func(place football.Place) { waiting = !t.match.stints[place].walkedOn })
	return waiting
}

// Forfeits reports whether leaving now would be saved as a loss.
func (t *Ticket) Forfeits() (forfeits bool) {
	t.withPlace(func(place football.Place) { forfeits = t.match.forfeits(place) })
	return forfeits
}

// Run is [football.Match.Run]. Like all controls, it does nothing without a place.
func (t *Ticket) Run(d football.Direction) {
	t.control(func(place football.Place) { t.match.game.Run(place, d) })
}

// RunBy is [football.Match.RunBy].
func (t *Ticket) RunBy(dx, dy int) {
	t.control(func(place football.Place) { t.match.game.RunBy(place, dx, dy) })
}

// Stop is [football.Match.Stop].
func (t *Ticket) Stop() { t.control(func(place football.Place) { t.match.game.Stop(place) }) }

// Carry is [football.Match.Carry].
func (t *Ticket) Carry() { t.control(func(place football.Place) { t.match.game.Carry(place) }) }

// Kick is [football.Match.Kick].
func (t *Ticket) Kick(strength int) {
	t.control(func(place football.Place) { t.match.game.Kick(place, strength) })
}

func (t *Ticket) control(press func(football.Place)) {
	t.withPlace(func(place football.Place) {
		if s := t.match.stints[place]; !s.walkedOn {
			s.walkedOn, s.timeLeft = true, t.View().Left
		}
		press(place)
	})
}

func (t *Ticket) withPlace(use func(football.Place)) {
	_ = t.match.do(func() error {
		if place := t.Place(); place != football.NoPlace {
			use(place)
		}
		return nil
	})
}
