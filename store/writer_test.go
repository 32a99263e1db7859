package store

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
)

// stall holds the writer until resume is called, so that what queues meanwhile forms one batch.
func stall(s *Store) (resume func()) {
	entered, released := make(chan struct{}), make(chan struct{})
	s.enqueue(write{apply: func(*txn) error { return nil }, done: func(error) {
		close(entered)
		<-released
	}})
	<-entered
	return func() { close(released) }
}

// limitDisk lets the file grow to the given size at most; 0 lifts the limit.
func limitDisk(s *Store, size int) {
	defer stall(s)()
	s.db.MaxSize = size
}

func commits(s *Store) int {
	return must(read(s, func(t *txn) (int, error) { return t.tx.ID(), nil }))
}

// onDisk returns the journal that a crash would leave now.
func onDisk(s *Store) []Match { return must(read(s, (*txn).unfinished)) }

func TestRefusalsShareTheirNeighboursCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		before, resume := commits(s), stall(s)
		var crowd sync.WaitGroup
		for i := range 40 {
			account := newAccount(strconv.Itoa(i))
			account.Name = strconv.Itoa(i / 2)
			crowd.Go(func() {
				if err := s.CreateAccount(account); err != nil {
					wantError(t, err, ErrNameTaken)
				}
			})
		}
		synctest.Wait()
		resume()
		crowd.Wait()
		equal(t, must(s.Counts()).Accounts, 20)
		equal(t, commits(s), before+1)
	})
}

func TestFaultyWriteFailsAlone(t *testing.T) {
	for name, faulty := range map[string]func(*Store) error{
		"bad key": func(s *Store) error { return s.CreateUsers(User{"a", "x"}, User{strings.Repeat("z", 1<<16), "x"}) },
		"bad set-up": func(s *Store) error {
			m := duel(99, walkIn("a"), walkIn("b"))
			m.Setup = games.Setup("{")
			s.Begin(m)
			return failure(finish(s, m))
		},
		"panic": func(s *Store) error {
			return failure(s.UpdateAccount("id-ana", func(*Account) error { panic("a bug") }))
		},
		"full disk": func(s *Store) error { return s.CreateUsers(User{"a", strings.Repeat("x", 2<<20)}) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newStore(t)
				ana, bo := signUp(t, s, "ana"), signUp(t, s, "bo")
				limitDisk(s, 1<<20)
				resume := stall(s)
				s.Begin(duel(50, ana, bo))
				var batch sync.WaitGroup
				for id := range MatchID(7) {
					batch.Go(func() {
						if id != 3 {
							wantError(t, failure(finish(s, rated(duel(id+1, ana, bo)))), nil)
						} else if faulty(s) == nil {
							t.Error("the faulty write succeeded")
						}
					})
					synctest.Wait()
				}
				resume()
				batch.Wait()
				equal(t, must(s.Counts()), Counts{Accounts: 2, Matches: 6})
				equal(t, must(s.Standing(ana.ID, "dominoes")).Rating.Matches, 6)
				equal(t, len(onDisk(s)), 1)
			})
		})
	}
}

func TestMovesShareCommitsAndResultsDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		before := commits(s)
		s.Begin(duel(1, walkIn("a"), walkIn("b")))
		for range 100 {
			s.Append(1, games.Step{Move: "x"})
			time.Sleep(time.Millisecond)
		}
		time.Sleep(journalHold)
		synctest.Wait()
		equal(t, len(onDisk(s)[0].Steps), 100)
		if n := commits(s) - before; n < 3 || n > 5 {
			t.Errorf("100 moves in 100 ms took %d commits", n)
		}

		start := time.Now()
		s.Append(1, games.Step{Move: "x"})
		must(finish(s, duel(1, walkIn("a"), walkIn("b"))))
		equal(t, time.Since(start), 0)
		equal(t, onDisk(s), nil)
	})
}

func TestFullDiskLeavesNoGapInAJournal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		steps := []games.Step{{Move: "first"}, {Seat: 1, Move: games.Move(strings.Repeat("x", 1<<20))}, {Move: "third"}}
		s.Begin(duel(1, walkIn("a"), walkIn("b")))
		s.Append(1, steps[0])
		limitDisk(s, 1<<19)
		for _, step := range steps[1:] {
			s.Append(1, step)
			time.Sleep(2 * journalRetry)
		}
		equal(t, onDisk(s)[0].Steps, steps[:1])

		lost := duel(2, walkIn("a"), walkIn("b"))
		lost.Steps = steps
		s.Begin(lost)
		if _, err := finish(s, lost); err == nil || errors.Is(err, ErrDamaged) {
			t.Errorf("a result on a full disk gave %v", err)
		}

		limitDisk(s, 0)
		time.Sleep(journalRetry)
		synctest.Wait()
		if journal := onDisk(s); len(journal) != 1 || len(journal[0].Steps) != 3 || journal[0].Steps[2] != steps[2] {
			t.Error("the journal did not catch up, or kept a match that had ended")
		}
		equal(t, must(s.Standing(walkIn("a").ID, "dominoes")), Standing{})
	})
}

func TestJournalOutlivesARestart(t *testing.T) {
	s := newStore(t)
	m := duel(7, signUp(t, s, "ana"), Player{Kind: KindBot, Name: "bot"})
	m.Setup, m.Steps = games.Setup(`{"first":1}`), []games.Step{{Seat: 1, Move: "6 6"}}
	s.Begin(m)
	s.Append(7, games.Step{Move: "pass"})
	s.Append(8, games.Step{Move: "of no match"})
	m.Steps = append(m.Steps, games.Step{Move: "pass"})
	equal(t, s.LastMatchID(), 7)

	s = reopen(t, s)
	equal(t, s.LastMatchID(), 7)
	equal(t, must(s.Unfinished()), []Match{m})
	s.Begin(m)
	equal(t, must(s.Unfinished()), []Match{m})

	must(finish(s, m))
	s.Begin(m)
	s.Append(7, games.Step{Move: "too late"})
	s = reopen(t, s)
	equal(t, must(s.Unfinished()), nil)
	equal(t, s.LastMatchID(), 7)
}

func TestSlowCallbackHoldsUpNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		table := make(chan struct{})
		defer close(table)
		s.Finish(duel(1, walkIn("a"), walkIn("b")), func(Match, error) { <-table })
		synctest.Wait()
		signUp(t, s, "ana")
		equal(t, must(s.Counts()), Counts{Accounts: 1, Matches: 1})
	})
}
