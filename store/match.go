package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games"
)

// MatchID numbers matches from 1, in the order in which they began.
type MatchID uint64

// Entrant is a player in a match.
type Entrant struct {
	Player
	Side  games.Seat  `json:"side"`
	Level games.Level `json:"level,omitempty"` // of a bot
	// [Store.Finish] fills these in a rated match. Before a first one, Before has a newcomer's Value and no Matches.
	Before Rating `json:"before,omitzero"`
	After  Rating `json:"after,omitzero"`
}

// Match is the record of a match. Football has many entrants on a side and no
// set-up. A lone player sits on side 0, and loses to the empty side 1.
type Match struct {
	ID       MatchID      `json:"id"`
	Game     string       `json:"game"`
	Variant  string       `json:"variant,omitempty"`
	Code     string       `json:"code,omitempty"` // of a private table
	Rated    bool         `json:"rated,omitempty"`
	Players  []Entrant    `json:"players"`
	Setup    games.Setup  `json:"setup,omitempty"`
	Steps    []games.Step `json:"steps,omitempty"`
	Started  time.Time    `json:"started,omitzero"`
	Ended    time.Time    `json:"ended,omitzero"`
	Winner   games.Seat   `json:"winner"`             // Nobody in a draw
	Annulled bool         `json:"annulled,omitempty"` // it counts for nobody
	Reason   string       `json:"reason,omitempty"`
}

// storedMatch is a match as the file holds it.
type storedMatch struct {
	Match
	Script script `json:"script,omitempty"` // in place of Steps
}

// script is a list of steps, stored as "SEAT MOVE" because steps are most of the file.
type script []games.Step

func (s script) MarshalJSON() ([]byte, error) {
	lines := make([]string, len(s))
	for i, step := range s {
		lines[i] = strconv.Itoa(int(step.Seat)) + " " + string(step.Move)
	}
	return json.Marshal(lines)
}

func (s *script) UnmarshalJSON(data []byte) error {
	var lines []string
	if err := json.Unmarshal(data, &lines); err != nil {
		return err
	}
	*s = make(script, len(lines))
	for i, line := range lines {
		number, move, _ := strings.Cut(line, " ")
		seat, err := strconv.Atoi(number)
		if err != nil {
			return err
		}
		(*s)[i] = games.Step{Seat: games.Seat(seat), Move: games.Move(move)}
	}
	return nil
}

// stored returns a copy that shares no memory with m.
func (m Match) stored() storedMatch {
	steps := slices.Clone(m.Steps)
	m.Players, m.Setup, m.Steps = slices.Clone(m.Players), slices.Clone(m.Setup), nil
	for i := range m.Players {
		m.Players[i].Player = m.Players[i].stored()
	}
	return storedMatch{m, steps}
}

// restored undoes [Match.stored], with today's names.
func (t *txn) restored(m storedMatch) Match {
	m.Steps = m.Script
	for i := range m.Players {
		m.Players[i].Player = t.named(m.Players[i].Player)
	}
	return m.Match
}

// Finish saves a match, counts its result and drops its journal, in one transaction.
// It returns at once, and later calls done on a goroutine of its own: with the
// match as saved, or with m and an error. Rated stays set only if ratings changed.
// Finishing an ID again changes nothing, and gives what was saved the first time.
func (s *Store) Finish(m Match, done func(saved Match, err error)) {
	result := m.stored()
	var saved Match
	queued := s.enqueue(write{
		ends: m.ID,
		apply: func(t *txn) (err error) {
			saved, err = t.finish(result)
			return err
		},
		done: func(err error) {
			if err != nil {
				saved = m
			}
			s.working.Go(func() { done(saved, err) })
		},
	})
	if !queued {
		go done(m, ErrClosed)
	}
}

func (t *txn) finish(m storedMatch) (Match, error) {
	key := matchKey(m.ID)
	if t.has(matches, key) {
		return t.match(m.ID)
	}
	if m.ID == 0 || m.Game == "" {
		return Match{}, fmt.Errorf("match %d of %q lacks an ID or a game", m.ID, m.Game)
	}
	m.Players = slices.Clone(m.Players) // a second attempt must find them as they were
	t.score(&m.Match)
	for _, entrant := range m.Players {
		if t.remembers(entrant.Player) {
			t.put(history, historyKey(entrant.ID, "", m.ID), m.ID)
			t.put(history, historyKey(entrant.ID, m.Game, m.ID), m.ID)
		}
	}
	t.put(matches, key, m)
	t.addCount(matches, 1)
	t.deleteAll(journal, key)
	return t.restored(m), nil
}

// remembers reports whether results are kept for p.
func (t *txn) remembers(p Player) bool {
	return p.ID != "" && (p.Kind != KindAccount || t.has(accounts, string(p.ID)))
}

// Match returns a finished match, or [ErrNotFound].
func (s *Store) Match(id MatchID) (Match, error) {
	return read(s, func(t *txn) (Match, error) { return t.match(id) })
}

func (t *txn) match(id MatchID) (Match, error) {
	var m storedMatch
	if !t.get(matches, matchKey(id), &m) {
		return Match{}, ErrNotFound
	}
	return t.restored(m), nil
}

// History returns at most limit of a player's matches, annulled ones too, newest first.
// The empty game stands for all games.
func (s *Store) History(id PlayerID, game string, limit int) ([]Match, error) {
	return read(s, func(t *txn) (found []Match, _ error) {
		for _, matchID := range scan[MatchID](t, history, prefix(string(id), game)) {
			if len(found) >= limit {
				break
			}
			m, err := t.match(matchID)
			if err != nil {
				return nil, damaged("match %d is missing", matchID)
			}
			found = append(found, m)
		}
		return found, nil
	})
}
