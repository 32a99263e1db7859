package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
)

const sshMatches = 1000

// pair is the two sessions of a match, the first to move first.
type pair [2]*load.Session

func (b *bench) moves(ctx context.Context) error {
	echo, err := b.echoMoves(ctx)
	if err != nil {
		return err
	}
	s, err := b.openParlor(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	parlor, err := b.duels(ctx, s, cursor, func(p pair) (load.Act, error) {
		return p.duel(func(side int) (time.Duration, error) {
			return p[side].PressFor(p[1-side], load.Step{Keys: load.Enter, Marker: yourTurn})
		}), p.sitAtBattleship()
	})
	if err != nil {
		return err
	}
	work := fmt.Sprintf("%d matches: move to opponent's frame, ", b.scaled(sshMatches))
	b.compare(work+"median", parlor.times.Median(), echo.times.Median(), "SSH echo", figure.Target{})
	b.compare(work+"p99", parlor.times.P99(), echo.times.P99(), "SSH echo", figure.Ratio(5))
	return nil
}

// echoMoves sends the echo the same keys from as many sessions. A shot comes back to its sender.
func (b *bench) echoMoves(ctx context.Context) (spell, error) {
	s, err := openBaseline(ctx, baseline.SSHEcho)
	if err != nil {
		return spell{}, err
	}
	defer s.close()
	return b.duels(ctx, s, baseline.Greeting, func(p pair) (load.Act, error) {
		return p.duel(func(side int) (time.Duration, error) {
			return p[side].Press(load.Step{Keys: load.Enter, Marker: load.Enter})
		}), nil
	})
}

func (b *bench) duels(ctx context.Context, s *stage, greeting string, begin func(pair) (load.Act, error)) (spell, error) {
	sessions, err := s.Open(2*b.scaled(sshMatches), "", greeting)
	if err != nil {
		return spell{}, err
	}
	var actors []load.Act
	for two := range slices.Chunk(sessions, 2) {
		act, err := begin(pair(two))
		if err == nil && len(actors)%2 == 1 { // so that the matches do not all aim, and then all fire
			_, err = act()
		}
		if err != nil {
			return spell{}, err
		}
		actors = append(actors, act)
	}
	settle(ctx, len(sessions))
	return b.measure(ctx, s, "moves", b.Think/2, actors)
}

// sitAtBattleship takes two people from the lobby to the first shot of a quick match.
func (p pair) sitAtBattleship() error {
	for _, step := range []struct {
		presser, viewer int
		marker          string
	}{{0, 0, "instead"}, {1, 1, placing}, {0, 0, "their turn"}, {1, 0, yourTurn}} {
		if _, err := p[step.presser].PressFor(p[step.viewer], load.Step{Keys: load.Enter, Marker: step.marker}); err != nil {
			return err
		}
	}
	return nil
}

// duel has the players aim and fire in turn. It stops after sixteen shots each, too few to sink a fleet.
func (p pair) duel(fire func(side int) (time.Duration, error)) load.Act {
	way := func(key string, cells int) []string { return slices.Repeat([]string{key}, cells) }
	path := slices.Concat(way(load.Right, 4), way(load.Down, 4), way(load.Left, 8))
	keys := 0
	return func() (time.Duration, error) {
		shot, side, aiming := keys/4, keys/2%2, keys%2 == 0
		switch keys++; {
		case shot >= len(path):
			return 0, nil
		case aiming:
			return p[side].Press(load.Step{Keys: path[shot]})
		}
		return fire(side)
	}
}
