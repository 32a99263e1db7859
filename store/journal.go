package store

import (
	"encoding/json"

	"parlor/games"
)

// backlog holds what the journal has yet to put on disk.
type backlog map[MatchID]*unwritten

type unwritten struct {
	opening *storedMatch // nil once it is on disk
	steps   script
}

// LastMatchID returns the highest ID that was ever journalled or finished.
func (s *Store) LastMatchID() MatchID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastMatch
}

func (t *txn) lastID(b bucket) MatchID {
	key, _ := t.open(b).Cursor().Last()
	if key == nil {
		return 0
	}
	return matchOf(string(key))
}

// Begin starts the journal of a match with any steps that m has, in place of an earlier journal.
// It does not wait for the disk. A match that cannot be encoded gets no journal, and an error from [Store.Finish].
func (s *Store) Begin(m Match) {
	opening := m.stored()
	if _, err := json.Marshal(opening); err == nil {
		s.jot(m.ID, func(u *unwritten) {
			*u = unwritten{opening: &opening}
			s.lastMatch = max(s.lastMatch, m.ID)
		})
	}
}

// Append adds a step to the journal of a match, if it has one. It does not wait for the disk.
// Steps that the disk refuses are offered again, in order, so a journal never has a gap.
func (s *Store) Append(id MatchID, step games.Step) {
	s.jot(id, func(u *unwritten) { u.steps = append(u.steps, step) })
}

func (s *Store) jot(id MatchID, change func(*unwritten)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if len(s.backlog) == 0 {
		s.rouse()
	}
	if s.backlog[id] == nil {
		s.backlog[id] = &unwritten{}
	}
	change(s.backlog[id])
}

func (b backlog) apply(t *txn) error {
	for id, u := range b {
		key := matchKey(id)
		if u.opening != nil && !t.has(matches, key) {
			t.deleteAll(journal, key)
			t.put(journal, key, u.opening)
		}
		if len(u.steps) > 0 && t.has(journal, key) {
			serial, err := t.open(journal).NextSequence()
			t.fail(err)
			t.put(journal, key+ordinal(serial), u.steps)
		}
	}
	return nil
}

// putBack returns what the disk refused to the backlog, ahead of what came since.
// It forgets matches that ended without ever reaching the disk, or a full disk would fill memory too.
func (s *Store) putBack(refused backlog, queue []write) {
	for _, w := range queue {
		if u := refused[w.ends]; u != nil && u.opening != nil {
			delete(refused, w.ends)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, older := range refused {
		switch newer := s.backlog[id]; {
		case newer == nil:
			s.backlog[id] = older
		case newer.opening == nil:
			newer.opening, newer.steps = older.opening, append(older.steps, newer.steps...)
		}
	}
}

// Unfinished returns the matches that were begun and not finished, oldest first, with their steps.
func (s *Store) Unfinished() ([]Match, error) {
	// An empty write takes the backlog along.
	if err := s.update(func(*txn) error { return nil }); err != nil {
		return nil, err
	}
	return read(s, (*txn).unfinished)
}

func (t *txn) unfinished() (found []Match, _ error) {
	for key, data := range t.entries(journal, "", "") {
		id := matchOf(key)
		if key == matchKey(id) {
			var opening storedMatch
			t.decode(journal, key, data, &opening)
			found = append(found, t.restored(opening))
			continue
		}
		if len(found) == 0 || found[len(found)-1].ID != id {
			return nil, damaged("the journal has moves of match %d, but not its start", id)
		}
		var steps script
		t.decode(journal, key, data, &steps)
		match := &found[len(found)-1]
		match.Steps = append(match.Steps, steps...)
	}
	return found, nil
}
