package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"parlor/games"
	"parlor/store"
)

var crashRounds = flag.Int("crashes", 5, "rounds of kill -9 in TestCrashes")

// journalLag is how much of the past a crash may lose. Other tests starve a server that runs
// beside them, so the promised figure holds only for a run of this test by itself.
var journalLag = flag.Duration("journal-lag", 500*time.Millisecond, "moves older than this must survive each crash")

// event is a line of plain mode's JSON.
type event struct {
	Type   string
	Match  store.MatchID
	Number int
	Moves  []string
	Winner games.Seat
}

// playJSON makes random moves in one match, and tells see of each line, until the match or the connection ends.
func playJSON(client *ssh.Client, command string, think time.Duration, see func(event)) error {
	session, err := client.NewSession()
	if err != nil {
		return err
	}
	defer func() { _ = session.Close() }()
	in, err1 := session.StdinPipe()
	out, err2 := session.StdoutPipe()
	if err := errors.Join(err1, err2, session.Start(command+" --json")); err != nil {
		return err
	}
	var match store.MatchID
	for lines := json.NewDecoder(out); ; {
		var e event
		if lines.Decode(&e) != nil {
			return session.Wait()
		}
		match = max(match, e.Match)
		e.Match = match
		if see(e); e.Type == "turn" {
			time.Sleep(rand.N(think))
			if err := json.NewEncoder(in).Encode(map[string]string{"move": e.Moves[rand.N(len(e.Moves))]}); err != nil {
				return err
			}
		}
	}
}

// sighting is something that a player was shown.
type sighting struct {
	event
	player string
	at     time.Time
}

// TestCrashes kills the server at random moments under play, and compares what players were shown with what is on disk.
func TestCrashes(t *testing.T) {
	dir := t.TempDir()
	var (
		unfinished             []store.Match
		results, resumed, kept int
	)
	for round := range *crashRounds {
		seen, killedAt := playUntilKilled(t, startIn(t, dir, "--football", "off"))
		db := openChecked(t, dir)
		for _, match := range unfinished {
			resumed += countReturns(t, db, match, seen)
		}
		var err error
		if unfinished, err = db.Unfinished(); err != nil {
			t.Fatal(err)
		}
		for _, s := range seen {
			saved, err := db.Match(s.Match)
			if i := slices.IndexFunc(unfinished, func(m store.Match) bool { return m.ID == s.Match }); i >= 0 {
				saved = unfinished[i]
			}
			switch {
			case s.Type == "result":
				if results++; err != nil || saved.Winner != s.Winner || saved.Annulled {
					t.Fatalf("round %d: %s was shown %+v, and the store has %+v (%v)", round, s.player, s.event, saved, err)
				}
			case s.Type == "move" && killedAt.Sub(s.at) > *journalLag:
				if kept++; saved.ID != s.Match || len(saved.Steps) < s.Number {
					t.Fatalf("round %d: move %d of match %d, shown %v before the crash, is lost", round, s.Number, s.Match, killedAt.Sub(s.at))
				}
			}
		}
		if round == *crashRounds-1 {
			wantEachResultCountedOnce(t, db)
		}
		if err := db.Close(); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d crashes: %d results shown, %d older moves shown, %d returns to a match; none lost", *crashRounds, results, kept, resumed)
	if results == 0 || kept == 0 || resumed == 0 {
		t.Error("nothing was put to the test")
	}
}

// countReturns checks that each player of an interrupted match was shown that match first, and counts those who were.
// The only excuse is that whoever came back sooner, or a bot, had already made its last move.
func countReturns(t *testing.T, db *store.Store, match store.Match, seen []sighting) (returns int) {
	t.Helper()
	for _, player := range match.Players {
		i := slices.IndexFunc(seen, func(s sighting) bool { return s.player == player.Name })
		if i < 0 {
			continue
		}
		if seen[i].Match == match.ID {
			returns++
			continue
		}
		saved, err := db.Match(match.ID)
		if err != nil || saved.Annulled || len(saved.Steps) <= len(match.Steps) || saved.Ended.After(seen[i].at) {
			t.Fatalf("%s came back to match %d, not %d, of which the store has %+v (%v)", player.Name, seen[i].Match, match.ID, saved, err)
		}
		t.Logf("match %d was played out before %s came back: %s", match.ID, player.Name, saved.Reason)
	}
	return returns
}

func playUntilKilled(t *testing.T, p *process) (seen []sighting, killedAt time.Time) {
	var (
		mu      sync.Mutex
		players sync.WaitGroup
		result  = make(chan struct{})
		first   = sync.OnceFunc(func() { close(result) })
	)
	for i, game := range []string{"tictactoe", "tictactoe", "dominoes", "dominoes", "battleship", "battleship", "hangman", "hangman", "dominoes --bot", "tictactoe --bot"} {
		name := fmt.Sprint("player", i)
		client := p.connect(t, name)
		players.Go(func() {
			for playJSON(client, "play "+game, 10*time.Millisecond, func(e event) {
				mu.Lock()
				defer mu.Unlock()
				if seen = append(seen, sighting{e, name, time.Now()}); e.Type == "result" {
					first()
				}
			}) == nil {
			}
		})
	}
	select {
	case <-result:
	case <-time.After(30 * time.Second):
		t.Error("no match ended")
	}
	time.Sleep(*journalLag + rand.N(400*time.Millisecond))
	killedAt = time.Now()
	p.kill()
	players.Wait()
	return seen, killedAt
}

func openChecked(t *testing.T, dir string) *store.Store {
	t.Helper()
	path := filepath.Join(dir, "data", "parlor.db")
	if _, err := store.Check(path); err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func wantEachResultCountedOnce(t *testing.T, db *store.Store) {
	t.Helper()
	for account, err := range db.Accounts() {
		matches, err1 := db.History(account.ID, "", 1<<30)
		standings, err2 := db.Standings(account.ID)
		if err := errors.Join(err, err1, err2); err != nil {
			t.Fatal(err)
		}
		counted := 0
		for _, standing := range standings {
			counted += standing.People.Played() + standing.Practice.Played()
		}
		if played := len(slices.DeleteFunc(matches, func(m store.Match) bool { return m.Annulled })); counted != played {
			t.Errorf("%s played %d matches, and its records count %d", account.Name, played, counted)
		}
	}
}
