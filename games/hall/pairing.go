package hall

import (
	"errors"
	"slices"
	"time"

	"parlor/games"
	"parlor/store"
)

// open reports whether the table is waiting for a second player.
func (t *table) open() bool { return t.state.Load().Phase == Waiting }

// join gives s the free seat, if there is one and the two can play each other.
func (t *table) join(s *seat) (joined bool) {
	_ = t.do(func() error { // after a panic, s has its seat at a table that says so
		host := t.seats[0]
		going := t.code == "" && host.chair != nil && host.chair.visitor.ctx.Err() != nil // it has dropped, and has yet to say so
		if joined = t.phase == Waiting && !going && !s.request.Order.clashes(host.request.Order); joined {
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

// askRematch notes that a seat wants another match, and deals if nobody else has to agree.
func (t *table) askRematch(seat games.Seat) error {
	h, s, other := t.hall, t.seats[seat], t.seats[seat.Other()]
	switch {
	case t.phase != Over:
		return errors.New("the match is not over")
	case other == nil && t.record.Started.IsZero():
		return errors.New("you have no opponent to ask")
	case other != nil && (other.left || other.player.Kind == store.KindWalkIn):
		return errors.New("your opponent has gone")
	case h.tableOf(s.player.ID) != nil:
		return errElsewhere
	case other != nil && h.tableOf(other.player.ID) != nil:
		return errors.New("your opponent is at another table")
	}
	s.rematch = true
	if other != nil && !other.rematch && !other.isBot() {
		t.publish(aside)
		return nil
	}
	h.claim(s.player, t)
	if other != nil {
		h.claim(other.player, t)
		t.swapSeats()
	}
	t.phase, t.record, t.position, t.result = Waiting, store.Match{}, position{}, nil
	t.id, t.random = h.NextID(), h.Random(t.info.Name)
	t.deal()
	return nil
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

// unpair closes a table before its deal, and returns the people who were still at it, in order of arrival.
func (t *table) unpair() (unpaired []*seat) {
	for _, s := range t.seats {
		if s != nil && s.chair != nil {
			t.room.Listen(s.chair.visitor, false)
			unpaired = append(unpaired, &seat{player: s.player, member: s.member, chair: s.chair, request: s.request, holding: s.holding})
			s.chair = nil
		}
	}
	slices.SortFunc(unpaired, func(a, b *seat) int { return a.chair.visitor.number - b.chair.visitor.number })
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
	s.chair, s.holding = nil, false
	if t.closed && t.journaled { // it resumes after the restart, however its players go now
		return true, nil
	}
	// Pasting a code to a friend is just when a phone drops its connection, so that wait is kept too.
	if dropped && s.player.Kind == store.KindAccount && (t.inPlay() == nil || t.phase == Waiting && t.code != "") {
		t.setAway(s, true)
		t.publish(aside)
		return true, nil
	}
	if t.phase == Greeting {
		return false, t.unpair()
	}
	reason := reasonLeft
	if dropped && t.saving { // too late to lose by it, and too soon to see the result
		reason = reasonDropped
	}
	t.abandon(i, reason)
	return false, nil
}

// abandon gives up a seat for good.
func (t *table) abandon(i games.Seat, reason string) {
	s, other := t.seats[i], t.seats[i.Other()]
	s.left, s.quit, s.rematch, s.awayUntil = true, reason == reasonLeft, false, time.Time{}
	t.hall.unclaim(s.player, t)
	switch {
	case t.phase == Over || t.saving:
		t.closeIfDeserted()
		t.publish(aside)
	case t.phase != Playing, other == nil, other.isBot(), s.unaware, s.request.Annuls && other.request.Annuls:
		t.annul("a player " + reason)
	default:
		t.forfeit(i, reason)
	}
}

// closeIfDeserted takes a finished table out of the hall once its players have gone.
func (t *table) closeIfDeserted() {
	stays := func(s *seat) bool { return s != nil && !s.isBot() && !s.left }
	if t.phase == Over && !slices.ContainsFunc(t.seats[:], stays) {
		t.closed = true
		t.hall.Shut(t)
	}
}

// keptFor returns the seat that an account holds, or games.Nobody.
func (t *table) keptFor(id store.PlayerID) games.Seat {
	if t.closed {
		return games.Nobody
	}
	return games.Seat(slices.IndexFunc(t.seats[:], func(s *seat) bool { return s != nil && !s.left && s.player.ID == id }))
}

// reseat puts a returning account's new chair in its seat.
func (t *table) reseat(chair *Chair) error {
	v := chair.visitor
	i := t.keptFor(v.Player().ID)
	if !i.Seated() {
		return errNoSeat
	}
	s := t.seats[i]
	if old := s.chair; old != nil {
		t.room.Listen(old.visitor, false)
		old.visitor.chair.Store(nil)
		old.visitor.dismiss(ErrReplaced)
	}
	if s.member != v.member && t.phase == Playing {
		v.member.noteDeal(*t.info, t.record.Setup)
	}
	s.player, s.member, s.chair, s.holding, s.unaware = v.Player(), v.member, chair, false, false
	t.attach(chair)
	t.setAway(s, false)
	t.publish(aside)
	return nil
}
