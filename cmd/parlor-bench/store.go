package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/cmd/parlor-bench/season"
	"parlor/store"
)

const (
	accounts = 100_000
	starts   = 15
	errands  = 200 // at most
)

// archive is one of the two stores, and the times of what was done with it.
type archive struct {
	data   string
	people []int // who have yet to log in, in random order
	stage  *stage
	times  map[string]figure.Times
}

// store takes turns between a store and one a tenth its size, so that both meet the same noise.
func (b *bench) store(ctx context.Context) error {
	size := max(b.scaled(accounts), 20)
	small, err := b.newArchive(ctx, size/10)
	if err != nil {
		return err
	}
	defer small.close()
	large, err := b.newArchive(ctx, size)
	if err != nil {
		return err
	}
	defer large.close()
	for range starts {
		if err := cmp.Or(b.restart(ctx, small), b.restart(ctx, large)); err != nil {
			return err
		}
	}
	finishProfiles := b.profile(ctx, large.stage, "store")
	for i := 0; i < min(errands, size/10/2) && err == nil; i++ {
		err = cmp.Or(small.errand(), large.errand())
	}
	if err := cmp.Or(err, finishProfiles()); err != nil {
		return err
	}
	for _, deed := range []string{"start-up", "login", "top", "history", "profile", "saving a result"} {
		work := fmt.Sprintf("store of %d accounts, %d matches: %s", size, size*season.MatchesEach, deed)
		b.compare(work, large.times[deed].Median(), small.times[deed].Median(), "a tenth", figure.Ratio(2))
	}
	return nil
}

// newArchive plays a season, unless --stores has one of that size. A folder gets its name only once it is full.
func (b *bench) newArchive(ctx context.Context, size int) (*archive, error) {
	a := &archive{
		data:   filepath.Join(cmp.Or(b.Stores, b.dir), fmt.Sprint("season-", size)),
		people: rand.Perm(size), times: map[string]figure.Times{},
	}
	if _, err := os.Stat(a.data); err == nil {
		return a, nil
	}
	partial := a.data + ".partial"
	if err := cmp.Or(os.RemoveAll(partial), os.MkdirAll(partial, 0o700)); err != nil {
		return nil, err
	}
	if err := season.With(partial, func(db *store.Store) error { return season.Play(ctx, db, size) }); err != nil {
		return nil, err
	}
	return a, os.Rename(partial, a.data)
}

func (a *archive) close() {
	if a.stage != nil {
		a.stage.close()
	}
}

// restart times a start after kill -9, from running the binary until it says that it listens.
func (b *bench) restart(ctx context.Context, a *archive) (err error) {
	a.close()
	start := time.Now()
	a.stage, err = b.openParlorOn(ctx, a.data)
	a.times["start-up"] = append(a.times["start-up"], time.Since(start))
	return err
}

// errand has two people who have not been here yet log in, look at their records and play a rated
// match, which one resigns. The result is shown only once it is on disk.
func (a *archive) errand() error {
	var players pair
	for side := range players {
		person := a.people[0]
		a.people = a.people[1:]
		start := time.Now()
		client, err := a.stage.DialAs(person)
		if err != nil {
			return err
		}
		defer func() { _ = client.Close() }()
		if players[side], err = client.Open("", load.Name(person)); err != nil {
			return err
		}
		a.times["login"] = append(a.times["login"], time.Since(start))
		err = a.time(
			deed{"top", func() (time.Duration, error) { return client.Run("top battleship", "player") }},
			deed{"history", func() (time.Duration, error) { return client.Run("history", "player") }},
			deed{"profile", players[side].Loop(load.Step{Keys: "m", Marker: "WIN%"})},
			deed{"", players[side].Loop(load.Step{Keys: "q", Marker: "MORE"})},
		)
		if err != nil {
			return err
		}
	}
	return a.time(
		deed{"", func() (time.Duration, error) { return 0, players.sitAtBattleship() }},
		deed{"", players[0].Loop(load.Step{Keys: "q", Marker: "Resign"})},
		deed{"saving a result", players[0].Loop(load.Step{Keys: "y", Marker: "Rating"})},
	)
}

// deed is a step of an errand. Only those with a name are reported.
type deed struct {
	name string
	act  load.Act
}

func (a *archive) time(deeds ...deed) error {
	for _, deed := range deeds {
		took, err := deed.act()
		if err != nil {
			return err
		}
		a.times[deed.name] = append(a.times[deed.name], took)
	}
	return nil
}
