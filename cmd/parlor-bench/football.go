package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/games/football"
	"parlor/games/gate"
)

const (
	viewers     = 110
	fullMatches = 40

	kickOff    = 3 * time.Second // in which little moves
	scoreboard = "BLUE"

	// heldRate is the least that counts as 30 frames a second: a few ticks change no cell, and send nothing.
	heldRate = 29
)

func (b *bench) football(ctx context.Context) error {
	if err := b.watchFootball(ctx); err != nil {
		return err
	}
	return b.playFootball(ctx)
}

// broadcast is what a server did for the viewers of one match between bots.
type broadcast struct{ cpu, bytes, rate figure.Figure }

func (b *bench) watchFootball(ctx context.Context) error {
	watch := func(s *stage, err error) (broadcast, error) {
		if err != nil {
			return broadcast{}, err
		}
		defer s.close()
		return b.broadcast(ctx, s)
	}
	stock, err := watch(openBaseline(ctx, baseline.StockPitch))
	if err != nil {
		return err
	}
	parlor, err := watch(b.openParlor(ctx))
	if err != nil {
		return err
	}
	work := fmt.Sprintf("football, %d viewers: ", b.scaled(viewers))
	b.compare(work+"CPU per frame", parlor.cpu, stock.cpu, "stock", figure.Ratio(1./15))
	b.compare(work+"bytes per frame", parlor.bytes, stock.bytes, "stock", figure.AtMost(200))
	b.compare(work+"frames each", parlor.rate, stock.rate, "stock", figure.Target{})
	return nil
}

func (b *bench) broadcast(ctx context.Context, s *stage) (broadcast, error) {
	sessions, err := s.Open(b.scaled(viewers), "watch football", scoreboard)
	if err != nil {
		return broadcast{}, err
	}
	gate.Sleep(ctx, kickOff)
	spell, err := b.measure(ctx, s, "football-viewers", b.Think, nil, sessions...)
	sent := spell.sent()
	return broadcast{
		cpu:   figure.Mean(spell.cpu.Seconds(), figure.Seconds, sent.Frames),
		bytes: figure.Mean(float64(sent.Bytes), figure.Bytes, sent.Frames),
		rate:  figure.Mean(float64(sent.Frames)/spell.elapsed.Seconds(), figure.PerSecond, len(sessions)),
	}, err
}

// squad is people who run to and fro in full matches, half along the pitch and half across it.
type squad struct {
	sessions []*load.Session
	actors   []load.Act
	keys     []int // pressed by each, in this measurement
}

// training is what a squad saw in one measurement.
type training struct {
	spell
	rate, slowest figure.Figure // of frames
}

func (b *bench) playFootball(ctx context.Context) error {
	s, err := b.openParlor(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	var players squad
	if err := b.walkOn(ctx, s, &players, 1); err != nil {
		return err
	}
	alone, err := b.train(ctx, s, &players, "football-one-match")
	if err != nil {
		return err
	}

	stalled, err := s.Dial()
	if err == nil {
		err = stalled.Stall("watch football", "?")
	}
	if err != nil {
		return err
	}
	beside, err := b.train(ctx, s, &players, "football-stalled-viewer")
	if err != nil {
		return err
	}
	_ = stalled.Close() // Parlor may have dropped it by now
	twoTicks := figure.AtMost(football.Ticks(2).Duration().Seconds())
	b.compare("football, a viewer stalled: frames each", beside.rate, alone.rate, "without it", figure.AtLeast(heldRate))
	b.compare("football, a viewer stalled: own key, p99", beside.times.P99(), alone.times.P99(), "without it", twoTicks)

	if err := b.walkOn(ctx, s, &players, b.scaled(fullMatches)-1); err != nil {
		return err
	}
	all, err := b.train(ctx, s, &players, "football-players")
	if err != nil {
		return err
	}
	work, sent := fmt.Sprintf("football, %d players: ", len(players.sessions)), all.sent()
	b.compare(work+"frames each", all.rate, alone.rate, "one match", figure.AtLeast(heldRate))
	b.compare(work+"frames of the slowest", all.slowest, alone.slowest, "one match", figure.Target{})
	b.compare(work+"own key, p99", all.times.P99(), alone.times.P99(), "one match", twoTicks)
	b.report(work+"bytes per frame", figure.Mean(float64(sent.Bytes), figure.Bytes, sent.Frames), figure.Target{})
	b.report(work+"CPU", all.cpuShare(), figure.Target{})
	return nil
}

// walkOn fills so many more matches. A player is drawn as an arrow that points the way they run,
// so the marker of a turn is the new arrow. Turns are right round, since a quick quarter turn makes a diagonal.
func (b *bench) walkOn(ctx context.Context, s *stage, players *squad, matches int) error {
	sessions, err := s.Open(matches*football.Places, "play football", scoreboard)
	if err != nil {
		return err
	}
	runs := [...][]load.Step{
		{{Keys: "d", Marker: "→"}, {Keys: "a", Marker: "←"}},
		{{Keys: "s", Marker: "↓"}, {Keys: "w", Marker: "↑"}},
	}
	for _, session := range sessions {
		if _, err := session.Press(load.Step{Keys: "w"}); err != nil {
			return err
		}
		i := len(players.sessions)
		turn := session.Loop(runs[i/2%2]...) // newcomers join the two teams in turn
		players.sessions, players.keys = append(players.sessions, session), append(players.keys, 0)
		players.actors = append(players.actors, func() (time.Duration, error) {
			players.keys[i]++
			return turn()
		})
	}
	gate.Sleep(ctx, min(time.Second, b.Window))
	warmUp, stop := context.WithTimeout(ctx, min(kickOff, b.Window))
	defer stop()
	_, err = load.Pace(warmUp, b.Think/10, players.actors)
	return err
}

// train counts a player's frames less one for each key, since a key is answered by a frame of its own.
func (b *bench) train(ctx context.Context, s *stage, players *squad, name string) (training, error) {
	clear(players.keys)
	spell, err := b.measure(ctx, s, name, b.Think/10, players.actors, players.sessions...)
	rates, sum := make([]float64, len(players.sessions)), 0.0
	for i, output := range spell.outputs {
		rates[i] = float64(output.Frames-players.keys[i]) / spell.elapsed.Seconds()
		sum += rates[i]
	}
	slowest := figure.Figure{Value: slices.Min(rates), Unit: figure.PerSecond, Samples: len(rates)}
	return training{spell, figure.Mean(sum, figure.PerSecond, len(rates)), slowest}, err
}
