package stadium

import (
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

// hasPlayed reports whether the person in a place has been on for long enough to get a result.
func (m *match) hasPlayed(place football.Place) bool {
	s := m.stints[place]
	return !m.settings.Open && s != nil && s.walkedOn && s.timeLeft-m.view.Load().Left >= m.length/3
}

func (m *match) forfeits(place football.Place) bool {
	view, team := m.view.Load(), place.Team()
	return m.hasPlayed(place) && view.Leader() == team.Other() && view.Sides[team.Other()] > 0
}

// settleLeaver does what the records need when someone gives up a place before full time.
func (m *match) settleLeaver(place football.Place) {
	team := place.Team()
	m.contested[team] = m.contested[team] || m.hasPlayed(place)
	if !m.forfeits(place) {
		return
	}
	r := record{Match: store.Match{ID: m.hall.NextID(), Winner: team.Other(), Reason: "left at " + score(m.view.Load().Scene)}}
	r.addPerson(m.stints[place], team)
	r.addStandIn(team.Other())
	m.save(r, func(error) {})
}

func (m *match) blowWhistle() {
	view := m.view.Load()
	m.finish(hall.Result{Winner: view.Leader(), Reason: score(view.Scene)})
}

func (m *match) annul(reason string) {
	m.finish(hall.Result{Winner: games.Nobody, Annulled: true, Early: true, Reason: reason})
}

// finish ends the match, and shows the result once it is saved. It leaves the game alone, which may have panicked.
func (m *match) finish(outcome hall.Result) {
	if m.over {
		return
	}
	m.over = true
	m.relist()
	result := &Result{Result: outcome}
	r := record{Match: store.Match{ID: m.id, Winner: outcome.Winner, Annulled: outcome.Annulled, Reason: outcome.Reason}}
	var present [2]bool
	for place := range football.Place(football.Places) {
		if m.hasPlayed(place) {
			r.addPerson(m.stints[place], place.Team())
			result.Counts[place], present[place.Team()] = !outcome.Annulled, true
		}
	}
	if len(r.Players) == 0 {
		m.show(result)
		return
	}
	crowd := m.view.Load().Crowd
	for team := range games.Seat(2) {
		if m.contested[team] && !present[team] {
			r.addStandIn(team)
		}
		if crowd.Sides[team] < football.TeamSize {
			r.add(store.Entrant{Player: store.Player{Kind: store.KindBot, Name: "bots"}, Side: team, Level: m.levels(crowd)[team]}, nil)
		}
	}
	m.save(r, func(err error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		result.Unsaved = err != nil
		m.show(result)
	})
}

func (m *match) show(result *Result) {
	view := *m.view.Load()
	view.Result = result
	m.view.Store(&view)
	for t := range m.tickets {
		t.visitor.Nudge()
	}
}

func (m *match) save(r record, done func(error)) {
	r.Game, r.Started, r.Ended = Game, m.started, time.Now()
	m.stadium.work.Add(1)
	m.hall.Save(r.Match, r.visitors, func(_ store.Match, err error) {
		defer m.stadium.work.Done()
		done(err)
	})
}

// record is a match for the store, with the session of each entrant that has one.
type record struct {
	store.Match
	visitors []*hall.Visitor
}

func (r *record) add(entrant store.Entrant, v *hall.Visitor) {
	r.Players, r.visitors = append(r.Players, entrant), append(r.visitors, v)
}

func (r *record) addPerson(s *stint, team games.Seat) {
	var v *hall.Visitor
	if s.ticket != nil {
		v = s.ticket.visitor
	}
	r.add(store.Entrant{Player: s.player, Side: team}, v)
}

// addStandIn stands for a team's people who get nothing from this record, so that for the other
// side it still counts as a match against people.
func (r *record) addStandIn(team games.Seat) {
	r.add(store.Entrant{Player: store.Player{Kind: store.KindGuest, Name: football.TeamName(team) + " team"}, Side: team}, nil)
}
