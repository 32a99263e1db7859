package hall

import (
	"time"

	"parlor/games"
	"parlor/store"
)

// open reports whether the table is waiting for a second player.
func (t *table) open() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.phase == Waiting && !t.closed
}

// join gives s the free seat, if there is one and the two can play each other.
func (t *table) join(s *seat) (joined bool) {
	_ = t.do(func() error { // after a panic, s has its seat at a table that says so
		if joined = t.phase == Waiting && !t.closed && !s.request.Order.clashes(t.seats[0].request.Order); joined {
			t.welcome(s)
			t.pair(s)
		}
		return nil
	})
	return joined
}

// welcome ties a person's seat to the table.
func (t *table) welcome(s *seat) {
	t.hall.claim(s.player, t)
	t.attach(s.chair)
}

func (t *table) attach(chair *Chair) {
	chair.table.Store(t)
	t.room.Listen(chair.visitor, true)
}

// pair fills the second seat. Pairing comes before the deal, because a raw client may have a say in who starts.
func (t *table) pair(s *seat) {
	t.seats[1], t.botAt, t.random = s, time.Time{}, t.hall.Random(t.info.Name)
	if t.info.Toss && t.random.IntN(2) == 0 {
		t.swapSeats()
	}
	t.greet()
}

func (t *table) swapSeats() { t.seats[0], t.seats[1] = t.seats[1], t.seats[0] }

// greet asks the next seat that wants asking, and deals when none is left. If the two turn out to
// want the same seat, it returns them, to be placed anew.
func (t *table) greet() (unpaired []*seat) {
	first, second := t.seats[0].request.Order, t.seats[1].request.Order
	if first.clashes(second) {
		return t.unpair()
	}
	if first == Second || second == First {
		t.swapSeats()
	}
	for i, s := range t.seats {
		if s.request.Greets {
			t.phase, t.asking = Greeting, games.Seat(i)
			t.publish(event)
			return nil
		}
	}
	t.asking = games.Nobody
	t.deal()
	return nil
}

// unpair closes a table before its deal, and returns the people who were still at it.
func (t *table) unpair() (unpaired []*seat) {
	for _, s := range t.seats {
		if s != nil && s.chair != nil {
			t.room.Listen(s.chair.visitor, false)
			t.hall.unclaim(s.player, t)
			unpaired = append(unpaired, &seat{player: s.player, member: s.member, chair: s.chair, request: s.request})
			s.chair, s.left = nil, true
		}
	}
	t.annul("the players could not start")
	return unpaired
}

// release takes a chair away. It reports whether the seat is kept for a dropped account, and
// returns anyone who must be placed anew.
func (t *table) release(chair *Chair, dropped bool) (kept bool, unpaired []*seat) {
	t.room.Listen(chair.visitor, false)
	i := t.seatOf(chair)
	if !i.Seated() {
		delete(t.watchers, chair)
		t.publish(aside)
		return false, nil
	}
	s := t.seats[i]
	s.chair = nil
	// Pasting a code to a friend is just when a phone drops its connection, so that wait is kept too.
	if dropped && s.player.Kind == store.KindAccount && (t.inPlay() == nil || t.phase == Waiting && t.code != "") {
		t.setAway(s, true)
		t.publish(aside)
		return true, nil
	}
	if t.phase == Greeting {
		t.hall.unclaim(s.player, t)
		s.left = true
		return false, t.unpair()
	}
	t.abandon(i, reasonLeft)
	return false, nil
}

// abandon gives up a seat for good.
func (t *table) abandon(i games.Seat, reason string) {
	s, other := t.seats[i], t.seats[i.Other()]
	s.left, s.rematch, s.awayUntil = true, false, time.Time{}
	t.hall.unclaim(s.player, t)
	switch {
	case t.phase == Over || t.saving:
		t.closeIfDeserted()
		t.publish(aside)
	case other == nil, other.isBot(), s.request.Annuls && other.request.Annuls:
		t.annul("a player " + reason)
	default:
		t.forfeit(i, reason)
	}
}

// closeIfDeserted takes a finished table out of the hall once its players have gone.
func (t *table) closeIfDeserted() {
	for _, s := range t.seats {
		if t.phase != Over || s != nil && !s.isBot() && !s.left {
			return
		}
	}
	t.closed = true
	t.hall.Shut(t)
}

// reseat puts a returning account's new chair in its seat.
func (t *table) reseat(chair *Chair) error {
	v := chair.visitor
	for _, s := range t.seats {
		if s == nil || s.left || s.player.ID != v.Player().ID || t.closed {
			continue
		}
		if old := s.chair; old != nil {
			t.room.Listen(old.visitor, false)
			old.visitor.chair.CompareAndSwap(old, nil)
			old.visitor.dismiss(ErrReplaced)
		}
		s.player, s.member, s.chair = v.Player(), v.member, chair
		t.attach(chair)
		t.setAway(s, false)
		t.publish(aside)
		return nil
	}
	return errNoSeat
}
