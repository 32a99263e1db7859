package store

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	"parlor/games"
)

var scaleAccounts = flag.Int("accounts", 100_000, "accounts in BenchmarkScale's larger store, which has ten matches for each")

// season is a store of accounts that have played ten times as many rated matches.
type season struct {
	*Store
	players []Account
	random  *rand.Rand
}

func (s *season) anyone() Account { return s.players[s.random.IntN(len(s.players))] }

func (s *season) anyGame() string {
	return [...]string{"battleship", "dominoes", "hangman", "tictactoe"}[s.random.IntN(4)]
}

func (s *season) anyMatch() Match {
	m := rated(duel(s.LastMatchID()+1, s.anyone().Player(), s.anyone().Player()))
	m.Game, m.Setup, m.Started, m.Ended = s.anyGame(), games.Setup(`{"first":1}`), time.Now(), time.Now()
	for i := range 30 {
		m.Steps = append(m.Steps, games.Step{Seat: games.Seat(i % 2), Move: "e5"})
	}
	return m
}

// newSeason fills a store through the ordinary writer, without waiting for the disk, and then opens it afresh.
func newSeason(b *testing.B, size int) *season {
	s := &season{Store: must(Open(newPath(b))), random: rand.New(rand.NewPCG(1, 2))}
	resume := stall(s.Store)
	s.db.NoSync = true
	resume()
	var pending sync.WaitGroup
	done := func(err error) {
		wantError(b, err, nil)
		pending.Done()
	}
	for i := range 11 * size {
		pending.Add(1)
		if i < size {
			account := newAccount("player" + strconv.Itoa(i))
			account.ID = NewAccountID()
			s.players = append(s.players, account)
			go func() { done(s.CreateAccount(account)) }()
		} else {
			s.Finish(s.anyMatch(), func(_ Match, err error) { done(err) })
		}
		if (i+1)%maxBatch == 0 || i+1 == size {
			pending.Wait()
		}
	}
	pending.Wait()
	ok(b, s.db.Sync())
	s.restart(b)
	b.Cleanup(func() { ok(b, s.Close()) })
	return s
}

func (s *season) restart(b *testing.B) {
	ok(b, s.Close())
	s.Store = must(Open(s.path))
	must(s.Unfinished())
	must(s.Bans())
}

// BenchmarkScale takes turns between a store and one a tenth its size, so that both meet the same noise.
func BenchmarkScale(b *testing.B) {
	small, large := newSeason(b, *scaleAccounts/10), newSeason(b, *scaleAccounts)
	for _, s := range []*season{small, large} {
		fmt.Printf("%+v in %d MiB\n", must(s.Counts()), must(os.Stat(s.path)).Size()>>20)
	}
	for _, work := range []struct {
		name string
		do   func(*testing.B, *season)
	}{
		{"open", func(b *testing.B, s *season) { s.restart(b) }},
		{"login", func(_ *testing.B, s *season) { must(s.AccountByKey(s.anyone().Keys[0])) }},
		{"top", func(_ *testing.B, s *season) { must(s.Top(s.anyGame(), 10)) }},
		{"history", func(_ *testing.B, s *season) { must(s.History(s.anyone().ID, "", 10)) }},
		{"history-of-game", func(_ *testing.B, s *season) { must(s.History(s.anyone().ID, s.anyGame(), 10)) }},
		{"standings", func(_ *testing.B, s *season) { must(s.Standings(s.anyone().ID)) }},
		{"result", func(_ *testing.B, s *season) { must(finish(s.Store, s.anyMatch())) }},
	} {
		b.Run(work.name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, s := range []*season{small, large} {
					start := time.Now()
					work.do(b, s)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[0].Seconds()*1e6/float64(b.N), "µs/small")
			b.ReportMetric(took[1].Seconds()*1e6/float64(b.N), "µs/large")
			b.ReportMetric(float64(took[1])/float64(took[0]), "large/small")
		})
	}
}
