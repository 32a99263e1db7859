package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/course"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/cmd/parlor-bench/season"
	"parlor/games"
	"parlor/store"
)

const (
	rawMatches = 2000
	hurrying   = 64 // matches that are played without pauses at one time
)

// rawGame is one of the legacy ports.
type rawGame struct {
	name, move string
	start      func(*course.Port, games.Names) (course.Match, error)
	moves      int // that most matches last
}

func (b *bench) ports(ctx context.Context) error {
	echo, err := b.echoLines(ctx)
	if err != nil {
		return err
	}
	for _, game := range []rawGame{
		{"dominoes", "placement", (*course.Port).Dominoes, 18},
		{"battleship", "shot, via the opponent", (*course.Port).Battleship, 80},
	} {
		if err := b.playPort(ctx, game, echo.times); err != nil {
			return fmt.Errorf("%s: %w", game.name, err)
		}
	}
	return nil
}

func (b *bench) echoLines(ctx context.Context) (spell, error) {
	s, err := openBaseline(ctx, baseline.TCPEcho)
	if err != nil {
		return spell{}, err
	}
	port := course.Port{Addr: s.Listens[baseline.TCPEcho.Listener()]}
	defer port.Close()
	defer s.close()
	actors := make([]load.Act, b.scaled(rawMatches))
	for i := range actors {
		if actors[i], err = port.Echo(); err != nil {
			return spell{}, err
		}
	}
	settle(ctx, 0)
	return b.measure(ctx, s, "ports-echo", b.Think/2, actors)
}

// playPort hurries each match to a random point, times moves at a human pace, and hurries to the
// end. Then it kills the server, and looks in its store for every result that the clients were told.
func (b *bench) playPort(ctx context.Context, game rawGame, echo figure.Times) error {
	matches, actors := make([]course.Match, b.scaled(rawMatches)), make([]load.Act, b.scaled(rawMatches))
	data, err := b.newData(func(db *store.Store) error {
		return season.Register(db, 2*len(matches), season.CheapHash(course.Password))
	})
	if err != nil {
		return err
	}
	s, err := b.openParlorOn(ctx, data)
	if err != nil {
		return err
	}
	port := course.Port{Addr: s.Listens[game.name]}
	defer port.Close()
	defer s.close()
	for i := range matches {
		if matches[i], err = game.start(&port, course.Names(i)); err != nil {
			return err
		}
		actors[i] = matches[i].Move
	}
	if err := hurry(matches, func() int { return rand.IntN(game.moves) }); err != nil {
		return err
	}
	settle(ctx, 0)
	spell, err := b.measure(ctx, s, "ports-"+game.name, b.Think/2, actors)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("%s port, %d matches: ", game.name, len(matches))
	b.compare(work+game.move+", median", spell.times.Median(), echo.Median(), "TCP echo", figure.Ratio(3))

	if err := hurry(matches, func() int { return 10 * game.moves }); err != nil {
		return err
	}
	s.Kill()
	return season.With(data, func(db *store.Store) error {
		lost, err := lostResults(db, game.name, matches)
		if err == nil {
			b.report(work+"results lost", figure.Figure{Value: float64(lost), Samples: len(matches)}, figure.AtMost(0))
		}
		return err
	})
}

// hurry plays some moves of each match without pauses.
func hurry(matches []course.Match, moves func() int) error {
	return load.Each(len(matches), hurrying, func(i int) error {
		for range moves() {
			if _, err := matches[i].Move(); err != nil {
				return err
			}
		}
		return nil
	})
}

// lostResults counts the matches whose players' records are not exactly what they were told.
func lostResults(db *store.Store, game string, matches []course.Match) (lost int, _ error) {
	for i, match := range matches {
		var told, saved [2]store.Record
		winner, over := match.Result()
		if winner.Seated() {
			told[winner].Won, told[winner.Other()].Lost = 1, 1
		} else {
			told[0].Drawn, told[1].Drawn = 1, 1
		}
		for seat, name := range course.Names(i) {
			standing, err := db.Standing(store.WalkInID(game, name), game)
			if err != nil {
				return 0, err
			}
			saved[seat] = standing.People
		}
		if !over || saved != told {
			lost++
		}
	}
	return lost, nil
}
