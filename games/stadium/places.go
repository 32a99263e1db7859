package stadium

import (
	"cmp"
	"errors"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

var errWalkedOn = errors.New("you can change teams only before you walk on")

// stint is a person's time in one place. It outlasts a dropped line.
type stint struct {
	player    store.Player
	ticket    *Ticket // nil while the place is held
	heldUntil time.Time
	walkedOn  bool
	timeLeft  football.Ticks // on the clock when they walked on
}

// admit gives a visitor a ticket, with a place unless team is nil.
func (m *match) admit(v *hall.Visitor, team *games.Seat) (*Ticket, error) {
	t := newTicket(m, v)
	err := m.do(func() error {
		if team != nil {
			if err := m.join(t, *team); err != nil {
				return err
			}
		}
		m.enter(t)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// handBack gives an account's place to its new session, or returns nil if the place is gone.
func (m *match) handBack(v *hall.Visitor) (t *Ticket) {
	_ = m.do(func() error {
		place := m.view.Load().placeOf(v.Player())
		if place == football.NoPlace {
			return nil
		}
		s := m.stints[place]
		if old := s.ticket; old != nil {
			m.game.Hold(place) // which drops the old session's orders
			m.exit(old)
			if old.visitor != v {
				old.visitor.Dismiss(hall.ErrReplaced)
			}
		}
		m.game.Reclaim(place)
		s.ticket = newTicket(m, v)
		s.ticket.setPlace(place)
		m.enter(s.ticket)
		t = s.ticket
		return nil
	})
	return t
}

func (m *match) enter(t *Ticket) {
	m.tickets[t] = struct{}{}
	m.room.Listen(t.visitor, true)
	t.announce()
	m.recount()
	if !m.running {
		m.running = true
		m.stadium.work.Go(m.run)
	}
}

// exit voids a ticket, and leaves its place as it is.
func (m *match) exit(t *Ticket) {
	if _, here := m.tickets[t]; here {
		delete(m.tickets, t)
		m.room.Listen(t.visitor, false)
		t.visitor.SetDoing("")
		t.setPlace(football.NoPlace)
	}
}

// join gives a ticket a place in a team, in exchange for the one at whose touchline it waits.
func (m *match) join(t *Ticket, team games.Seat) error {
	view, player, old := m.view.Load(), t.visitor.Player(), t.Place()
	if team == games.Nobody {
		team = view.smallerTeam()
	}
	var name string
	var err error
	switch {
	case old == football.NoPlace && view.placeOf(player) != football.NoPlace:
		err = errPlaced(m.id)
	case old == football.NoPlace:
		name, err = pitchName(view.Scene, player)
	case old.Team() == team:
		return nil
	case m.stints[old].walkedOn:
		err = errWalkedOn
	default:
		name = view.Players[old].Name
	}
	if err != nil {
		return err
	}
	place, err := m.game.Join(name, team)
	if err != nil {
		return err
	}
	m.vacate(old)
	m.stints[place] = &stint{player: player, ticket: t}
	t.setPlace(place)
	return nil
}

// vacate gives a place back to the bots.
func (m *match) vacate(place football.Place) {
	if place == football.NoPlace {
		return
	}
	m.settleLeaver(place)
	m.stints[place] = nil
	m.game.Leave(place)
}

// noticeAbsences deals with sessions that have ended, and with places held for too long.
func (m *match) noticeAbsences() {
	changed := false
	for t := range m.tickets {
		if t.visitor.Context().Err() == nil {
			continue
		}
		changed = true
		if place := t.Place(); place != football.NoPlace && t.MayReturn() {
			m.stints[place].ticket, m.stints[place].heldUntil = nil, time.Now().Add(m.hall.Grace())
			m.game.Hold(place)
		} else {
			m.vacate(place)
		}
		m.exit(t)
	}
	for place, s := range m.stints {
		if s != nil && s.ticket == nil && !time.Now().Before(s.heldUntil) {
			changed = true
			m.vacate(football.Place(place))
		}
	}
	if changed {
		m.recount()
	}
}

// levels returns how well each team's bots play. Only a team of bots alone, facing people, plays at
// the level asked for, so that neither side has the better team-mates when people meet.
func (m *match) levels(crowd *Crowd) [2]games.Level {
	levels := [2]games.Level{games.Normal, games.Normal}
	if team := crowd.smallerTeam(); crowd.Sides[team] == 0 && crowd.Sides[team.Other()] > 0 {
		levels[team] = cmp.Or(m.request.Bots, games.Easy)
	}
	return levels
}
