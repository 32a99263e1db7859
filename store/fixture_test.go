package store

import (
	"flag"
	"math"
	"os"
	"testing"
	"time"

	"parlor/games"
)

var writeFixture = flag.String("write-fixture", "", "write the sample in today's format to this new file")

func fixture(t testing.TB) []byte {
	content, err := os.ReadFile("testdata/v1.db")
	ok(t, err)
	return content
}

// sample has every kind of data. The fixtures hold it, so it can grow but not change.
type sample struct {
	ana, bo, gone Account
	user          User
	ban           Ban
	finished      []Match
	unfinished    Match
}

func newSample() sample {
	day := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	s := sample{
		ana:  Account{ID: "id-ana", Name: "Ana", Keys: []string{"SHA256:a", "SHA256:b"}, Created: day, Quiet: true, Ignored: []string{"~cy"}},
		bo:   newAccount("김민수"),
		gone: newAccount("gone"),
		user: User{"Jos\xe9", "a hash"},
		ban:  Ban{BanNetwork, "192.0.2.0/24", "a lab", "flooding", "SHA256:a", day, day.Add(time.Hour)},
	}
	ana, bot := s.ana.Player(), Entrant{Player: Player{Kind: KindBot, Name: "bot"}, Side: 1, Level: games.Hard}
	full := rated(duel(1, ana, s.bo.Player()))
	full.Setup, full.Steps = games.Setup(`{"first":1}`), []games.Step{{Seat: 1, Move: "6-6 left"}, {Move: "pass"}}
	full.Started, full.Ended, full.Reason = day, day.Add(time.Minute), "no tiles left"
	s.finished = []Match{
		full,
		{ID: 2, Game: "hangman", Variant: "es", Code: "K7QX", Players: []Entrant{{Player: ana}}, Winner: 1},
		{ID: 3, Game: "football", Winner: games.Nobody, Players: []Entrant{
			{Player: walkIn(s.user.Name)}, {Player: Player{Kind: KindGuest, Name: "guest-1"}}, bot, {Player: s.gone.Player(), Side: 1},
		}},
		{ID: 4, Game: "dominoes", Annulled: true, Players: []Entrant{{Player: ana}, bot}},
	}
	s.unfinished = Match{ID: 5, Game: "dominoes", Players: []Entrant{{Player: ana}, bot}, Setup: full.Setup, Steps: full.Steps, Started: day}
	return s
}

func (data sample) save(t *testing.T, s *Store) {
	for _, account := range []Account{data.ana, data.bo, data.gone} {
		ok(t, s.CreateAccount(account))
	}
	ok(t, s.CreateUsers(data.user))
	ok(t, s.PutBan(data.ban))
	for _, m := range data.finished {
		must(finish(s, m))
	}
	opening := data.unfinished
	opening.Steps = opening.Steps[:1]
	s.Begin(opening)
	s.Append(opening.ID, data.unfinished.Steps[1])
	ok(t, s.DeleteAccount(data.gone.ID))
}

func wantSample(t *testing.T, s *Store) {
	data := newSample()
	equal(t, must(s.Counts()), Counts{Accounts: 2, Users: 1, Matches: 4})
	equal(t, collect(s.Accounts()), []Account{data.ana, data.bo})
	equal(t, must(s.AccountByKey("SHA256:b")), data.ana)
	equal(t, must(s.AccountByName("ana")), data.ana)
	equal(t, must(s.UserHash(data.user.Name)), data.user.Hash)
	equal(t, must(s.Bans()), []Ban{data.ban})
	equal(t, must(s.Unfinished()), []Match{data.unfinished})
	equal(t, s.LastMatchID(), 5)

	top := must(s.Top("dominoes", 9))
	equal(t, len(top), 2)
	for i, want := range []float64{1662, 1338} {
		entrant, rating := &data.finished[0].Players[i], top[i].Standing.Rating
		equal(t, top[i].Player, entrant.Player)
		equal(t, Rating{math.Round(rating.Value), math.Round(rating.Deviation), math.Round(rating.Volatility * 100), rating.Matches}, Rating{want, 290, 6, 1})
		entrant.Before, entrant.After = Rating{1500, 350, 0.06, 0}, rating
	}
	data.finished[2].Players[3].Name = DeletedName
	for _, m := range data.finished {
		equal(t, must(s.Match(m.ID)), m)
	}
	equal(t, must(s.History(data.ana.ID, "dominoes", 9)), []Match{data.finished[3], data.finished[0]})
	equal(t, must(s.Standings(data.ana.ID)), map[string]Standing{
		"dominoes": {People: Record{Won: 1}, Rating: top[0].Standing.Rating},
		"hangman":  {Practice: Record{Lost: 1}},
	})
	equal(t, collect(s.Records("football")), []Ranked{{walkIn(data.user.Name), Standing{People: Record{Drawn: 1}}}})
}

func TestEveryKindOfDataOutlivesARestart(t *testing.T) {
	s := newStore(t)
	newSample().save(t, s)
	s = reopen(t, s)
	wantSample(t, s)
	if *writeFixture != "" {
		file := must(os.OpenFile(*writeFixture, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
		ok(t, s.Backup(file))
		ok(t, file.Close())
	}
}

func TestFormat1StillRestoresAndOpens(t *testing.T) {
	path := newPath(t)
	equal(t, must(Restore("testdata/v1.db", path)), "")
	wantSample(t, openAt(t, path))
}
