package store

import (
	"fmt"

	"parlor/games/text"
)

// Check reads a whole database or backup, changes nothing, and returns the first
// fault that it finds. A database that a server is using gives [ErrInUse].
func Check(path string) (Counts, error) {
	counts, err := check(path)
	if err != nil {
		return Counts{}, fmt.Errorf("database %s: %w", path, err)
	}
	return counts, nil
}

func check(path string) (counts Counts, err error) {
	err = inspect(path, func(t *txn, p *pages) error {
		if err := p.checkTree(p.root); err != nil {
			return err
		}
		if _, err := t.version(); err != nil {
			return err
		}
		for fault := range t.tx.Check() {
			t.fail(damaged("%.200v", fault))
		}
		t.checkAccounts()
		t.checkStandings()
		t.checkMatches()
		t.checkJournal()
		t.wantEntries(users, t.count(users), readable[string](t, users))
		readable[Ban](t, bans)
		counts = t.counts()
		return nil
	})
	return counts, err
}

// readable decodes a whole bucket and returns its number of entries.
func readable[T any](t *txn, b bucket) (n int) {
	for range scan[T](t, b, "") {
		n++
	}
	return n
}

func (t *txn) wantEntries(b bucket, want, got int) {
	if got != want {
		t.fail(damaged("%s has %d entries, and should have %d", b, got, want))
	}
}

// The checks below find each entry that an index should have, then count the index to show that it has no other.

func (t *txn) checkAccounts() {
	var accountCount, keyCount int
	for _, a := range scan[Account](t, accounts, "") {
		accountCount++
		keyCount += len(a.Keys)
		reachable := len(a.Keys) > 0 && t.owner(names, text.Fold(a.Name)) == a.ID
		for _, key := range a.Keys {
			reachable = reachable && t.owner(keys, key) == a.ID
		}
		if !reachable {
			t.fail(damaged("the name or a key of account %q does not lead to it", a.Name))
		}
	}
	t.wantEntries(accounts, t.count(accounts), accountCount)
	t.wantEntries(names, accountCount, readable[PlayerID](t, names))
	t.wantEntries(keys, keyCount, readable[PlayerID](t, keys))
}

func (t *txn) checkStandings() {
	rated := 0
	for key, row := range scan[Ranked](t, standings, "") {
		if !t.remembers(row.Player) {
			t.fail(damaged("the record %q has no account", key))
		}
		if rating := row.Standing.Rating; rating.Matches > 0 {
			rated++
			if !t.has(ladder, ladderKey(gameOf(key), row.Player.ID, rating)) {
				t.fail(damaged("the rating %q is not on the leaderboard", key))
			}
		}
	}
	t.wantEntries(ladder, rated, readable[PlayerID](t, ladder))
}

// checkMatches also counts every result again, to show that each counted once.
func (t *txn) checkMatches() {
	var matchCount, historyCount int
	recount := map[string]Standing{}
	for _, m := range scan[storedMatch](t, matches, "") {
		matchCount++
		listed := map[PlayerID]bool{}
		for i, entrant := range m.Players {
			if !t.remembers(entrant.Player) {
				continue
			}
			listed[entrant.ID] = true
			if !t.has(history, historyKey(entrant.ID, "", m.ID)) || !t.has(history, historyKey(entrant.ID, m.Game, m.ID)) {
				t.fail(damaged("match %d is missing from a player's history", m.ID))
			}
			if key := standingKey(m.Game, entrant.ID); m.counts(i) {
				standing := recount[key]
				standing.add(&m.Match, entrant)
				recount[key] = standing
			}
		}
		historyCount += 2 * len(listed)
	}
	t.wantEntries(matches, t.count(matches), matchCount)
	t.wantEntries(history, historyCount, readable[MatchID](t, history))
	t.wantEntries(standings, len(recount), readable[Ranked](t, standings))
	for key, row := range scan[Ranked](t, standings, "") {
		if want := recount[key]; row.Standing.People != want.People || row.Standing.Practice != want.Practice {
			t.fail(damaged("the record %q disagrees with its matches", key))
		}
	}
}

func (t *txn) checkJournal() {
	unfinished, err := t.unfinished()
	t.fail(err)
	for _, m := range unfinished {
		if t.has(matches, matchKey(m.ID)) {
			t.fail(damaged("match %d is both finished and under way", m.ID))
		}
	}
}
