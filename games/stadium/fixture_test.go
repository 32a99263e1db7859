package stadium

import (
	"bytes"
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

const (
	length = 30 * time.Second
	grace  = 10 * time.Second
	moment = 100 * time.Millisecond
)

// ground is a stadium with its hall and store, on a fake clock.
type ground struct {
	*testing.T
	*Stadium
	log *bytes.Buffer
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func atGround(t *testing.T, test func(ground)) {
	synctest.Test(t, func(t *testing.T) {
		db, log := must(store.Open(filepath.Join(t.TempDir(), "parlor.db"))), &bytes.Buffer{}
		h := must(hall.New(hall.Config{Store: db, Log: slog.New(slog.NewTextHandler(log, nil)), Grace: grace, Seed: new(uint64(1)), SignUps: 100}))
		s := must(New(h, Config{Length: length, Open: true}))
		t.Cleanup(func() {
			h.Close()
			s.Close()
			_ = db.Close() // some tests have closed it
		})
		test(ground{t, s, log})
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (g ground) enter(arrival hall.Arrival) *hall.Visitor {
	return must(g.hall.Enter(context.Background(), arrival))
}

func (g ground) account(name string) *hall.Visitor {
	return g.enter(hall.Arrival{Key: "SHA256:" + name, Wish: name})
}

func (g ground) guest() *hall.Visitor { return g.enter(hall.Arrival{}) }

func (g ground) walkIn(name string) *hall.Visitor {
	return g.enter(hall.Arrival{WalkIn: store.Player{ID: store.WalkInID(Game, name), Kind: store.KindWalkIn, Name: name}})
}

// play puts an account in a quick match, and has it walk on.
func (g ground) play(name string, team games.Seat) *Ticket {
	t := must(g.Play(g.account(name), Request{Team: team}))
	t.Run(football.Direction{})
	return t
}

// await passes time until a match is as wanted.
func (g ground) await(t *Ticket, what string, happened func(*View) bool) *View {
	g.Helper()
	for !happened(t.View()) {
		if t.View().Result != nil {
			g.Fatalf("the match ended %s before %s", score(t.View().Scene), what)
		}
		pass(moment)
	}
	return t.View()
}

func (g ground) fullTime(t *Ticket) *Result {
	return g.await(t, "its result", func(v *View) bool { return v.Result != nil }).Result
}

func (g ground) standing(t *Ticket) store.Standing {
	synctest.Wait()
	return must(g.hall.Store().Standing(t.visitor.Player().ID, Game))
}

func (g ground) timedMatches() int { return len(g.hall.Listings()) - 1 }

func want[T comparable](g ground, what string, got, wanted T) {
	g.Helper()
	if got != wanted {
		g.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}
