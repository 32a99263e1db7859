package hall

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"parlor/games"
	"parlor/store"
)

// crowd is many sessions that do everything at random. They share few accounts and wake at the same instants.
type crowd struct {
	*fixture
	code   atomic.Value // of some private table
	tables sync.Map     // every table that anyone was at
	shown  sync.Map     // the winner of every match whose result was seen, by ID
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func someName(random *rand.Rand) string { return fmt.Sprint("p", random.IntN(10)) }

func someRequest(random *rand.Rand) Request {
	return oneOf(random, quick(), quick(), quick(), private(), versusBot(), greeter(),
		Request{Game: "toy", Annuls: true, BotAfter: time.Second, Order: Second},
		Request{Game: "tictactoe"}, Request{Game: "hangman", Solo: true}, Request{Game: "hangman", Bot: games.Easy})
}

func (c *crowd) visit(random *rand.Rand) {
	walkIn := Arrival{WalkIn: store.Player{ID: "~raw", Kind: store.KindWalkIn, Name: "raw"}}
	v, err := c.try(oneOf(random, keyOf(someName(random)), keyOf(someName(random)), Arrival{}, walkIn))
	if err != nil {
		return
	}
	defer v.Close()
	for range 40 {
		if chair := v.chair.Load(); chair != nil && random.IntN(5) > 0 {
			c.atTable(chair, random)
		} else {
			c.inLobby(v, random)
		}
		time.Sleep(oneOf(random, 0, 0, time.Second, time.Second, time.Second, 10*time.Second))
	}
}

// Refusals are as good as successes here, so errors are dropped.
func (c *crowd) inLobby(v *Visitor, random *rand.Rand) {
	someID := store.MatchID(c.lastID.Load() - random.Uint64N(8))
	sit := func() { _, _ = v.Sit(someRequest(random)) }
	rare := []func(){
		func() { c.Kick(someName(random), "") },
		func() { _ = c.End(someID, "an admin ended it") },
		func() { _ = v.Rename(someName(random)) },
		func() { _ = v.DeleteAccount() },
		func() { _, _ = v.Replay(someID, "") },
		func() {
			_, _ = c.Ban(store.Ban{Kind: store.BanAccount, Target: string(v.Player().ID), Until: time.Now().Add(time.Second)})
		},
	}
	oneOf(random, sit, sit, sit, sit, sit, oneOf(random, rare...), v.Decline,
		func() { v.Resume() },
		func() { _, _ = v.Join(c.code.Load().(string)) },
		func() { _, _ = v.Watch(Listing{ID: someID}) },
		func() { _, _ = v.Challenge(someName(random), quick()) },
		func() { v.FollowLobby(random.IntN(2) == 0); c.People() },
		func() { _ = v.Say(c.LobbyRoom(), "@"+someName(random)+" hello") },
	)()
}

func (c *crowd) atTable(chair *Chair, random *rand.Rand) {
	c.tables.Store(chair.table.Load(), nil)
	update := chair.Latest()
	if update.Code != "" {
		c.code.Store(update.Code)
	}
	if update.Phase == Over && !update.Started.IsZero() {
		c.shown.Store(update.ID, update.Result.Winner)
	}
	switch n := random.IntN(12); {
	case n == 0:
		oneOf(random, chair.Leave, func() { _ = chair.Resign() }, func() { _ = chair.SeatBot(games.Easy) })()
	case n == 1:
		chair.Hold(random.IntN(3) == 0)
		_ = chair.visitor.Say(chair.Room(), "hello")
	case update.Due():
		_ = chair.Play(oneOf(random, update.View.Moves()...))
	case update.Phase == Greeting:
		_ = chair.Greeted(oneOf(random, First, Second))
	case update.Phase == Over:
		_ = chair.Rematch()
	}
}

// wantOneSeatEach checks that no account is in two matches, and that each knows of the one it is in.
func (c *crowd) wantOneSeatEach() {
	c.seating.Lock()
	defer c.seating.Unlock()
	for _, venue := range c.allVenues() {
		t := venue.(*table)
		t.mu.Lock()
		for _, s := range t.seats {
			if t.phase != Over && s != nil && !s.left && s.player.Kind == store.KindAccount && c.tableOf(s.player.ID) != t {
				c.t.Errorf("%s sits at table %d without a claim to it", s.player.Name, t.id)
			}
		}
		t.mu.Unlock()
	}
}

func (c *crowd) run(seed uint64, meanwhile func()) {
	c.code.Store("")
	var sessions sync.WaitGroup
	for i := range uint64(24) {
		sessions.Go(func() {
			random := rand.New(rand.NewPCG(seed, i))
			for range 5 {
				c.visit(random)
				c.wantOneSeatEach()
			}
		})
	}
	meanwhile()
	sessions.Wait()
	wait(2 * grace)
	for key := range c.tables.Range {
		t := key.(*table)
		if !t.closed || len(t.watchers)+len(t.room.listeners) > 0 || t.timer != nil && t.timer.Stop() {
			c.t.Errorf("table %d is still in use", t.id)
		}
	}
	for id, winner := range c.shown.Range {
		c.equal(must(c.Store().Match(id.(store.MatchID))).Winner, winner)
	}
}

func TestCrowdLeavesNothingBehind(t *testing.T) {
	for seed := range uint64(2) {
		inHall(t, func(f *fixture) {
			(&crowd{fixture: f}).run(seed, func() {})
			if played := must(f.Store().Counts()).Matches; played < 100 {
				t.Errorf("the crowd played only %d matches", played)
			}
		})
	}
}

func TestShutdownInACrowdLosesNothing(t *testing.T) {
	for seed := range uint64(4) {
		inHall(t, func(f *fixture) {
			(&crowd{fixture: f}).run(seed, func() {
				time.Sleep(time.Duration(20+seed) * time.Second)
				f.Close()
			})
			stopped := f.Listings()
			f.restart()
			f.equal(len(f.Listings()), len(stopped))
		})
	}
}
