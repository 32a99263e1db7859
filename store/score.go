package store

import (
	"slices"

	"parlor/games"
	"parlor/store/glicko"
)

// score counts the result of m for its entrants, and notes in m how their ratings changed.
func (t *txn) score(m *Match) {
	m.Rated = m.Rated && t.canRate(m)
	if m.Rated {
		t.rate(m)
	}
	for i, entrant := range m.Players {
		if m.counts(i) && t.remembers(entrant.Player) {
			t.changeStanding(m.Game, entrant.Player, func(s *Standing) { s.add(m, entrant) })
		}
	}
}

// counts reports whether m is a result for its i-th entrant. One ID counts once on a side.
func (m *Match) counts(i int) bool {
	entrant := m.Players[i]
	again := slices.ContainsFunc(m.Players[:i], func(e Entrant) bool { return e.is(entrant.Player) && e.Side == entrant.Side })
	_, onlySelf := m.opposition(entrant)
	return !m.Annulled && !again && !onlySelf
}

// After returns the standing with one more match counted, for a guest, whose standing is not stored.
func (s Standing) After(m Match, entrant Entrant) Standing {
	s.add(&m, entrant)
	return s
}

func (s *Standing) add(m *Match, entrant Entrant) {
	if people, _ := m.opposition(entrant); people {
		s.People.add(entrant.Side, m.Winner)
	} else {
		s.Practice.add(entrant.Side, m.Winner)
	}
	if m.Rated {
		s.Rating = entrant.After
	}
}

// opposition reports whether entrant faced another person, or nobody but their own ID.
func (m *Match) opposition(entrant Entrant) (people, onlySelf bool) {
	var self, bots bool
	for _, other := range m.Players {
		switch {
		case other.Side == entrant.Side:
		case other.Kind == KindBot:
			bots = true
		case other.is(entrant.Player):
			self = true
		default:
			return true, false
		}
	}
	return false, self && !bots
}

func (r *Record) add(side, winner games.Seat) {
	switch winner {
	case games.Nobody:
		r.Drawn++
	case side:
		r.Won++
	default:
		r.Lost++
	}
}

func (t *txn) canRate(m *Match) bool {
	if m.Annulled || len(m.Players) != 2 {
		return false
	}
	a, b := m.Players[0], m.Players[1]
	return a.ID != b.ID && a.Side != b.Side && t.remembers(a.Player) && t.remembers(b.Player)
}

// rate fills in Before and After. Each match is a rating period of its own.
func (t *txn) rate(m *Match) {
	for i := range m.Players {
		entrant := &m.Players[i]
		if entrant.Before = t.ranked(m.Game, entrant.ID).Standing.Rating; entrant.Before.Matches == 0 {
			entrant.Before = ratingOf(glicko.Newcomer(), 0)
		}
	}
	for i := range m.Players {
		entrant := &m.Players[i]
		var result Record
		result.add(entrant.Side, m.Winner)
		after := entrant.Before.estimate().After(glicko.Result{
			Opponent: m.Players[1-i].Before.estimate(),
			Score:    float64(result.Won) + float64(result.Drawn)/2,
		})
		entrant.After = ratingOf(after, entrant.Before.Matches+1)
	}
}

func (r Rating) estimate() glicko.Rating {
	return glicko.Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility}
}

func ratingOf(r glicko.Rating, matches int) Rating {
	return Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility, Matches: matches}
}
