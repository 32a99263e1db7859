package main

import (
	"context"
	"fmt"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
)

const (
	lobbySessions = 1000

	// cursor marks the chosen row of a list. It is sent only when it moves.
	cursor = "▸"
)

func browse() []load.Step {
	return []load.Step{{Keys: load.Down, Marker: cursor}, {Keys: load.Up, Marker: cursor}}
}

// lobbyVisit is what a server did for sessions that browse its lobby.
type lobbyVisit struct {
	keys   figure.Times
	memory figure.Figure // for each session
}

func (b *bench) lobby(ctx context.Context) error {
	stock, err := b.stockLobby(ctx)
	if err != nil {
		return err
	}
	echo, err := b.visitBaseline(ctx, baseline.SSHEcho, baseline.Greeting, load.Step{Keys: load.Down, Marker: load.Down})
	if err != nil {
		return err
	}
	s, err := b.openParlor(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	parlor, sessions, err := b.visit(ctx, s, cursor, browse()...)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("lobby of %d: ", len(sessions))
	b.compareKeys(work+"key to frame", parlor.keys, stock)
	b.compare(work+"key to frame, median", parlor.keys.Median(), echo.keys.Median(), "SSH echo", figure.Target{})
	b.compare(work+"memory per session", parlor.memory, stock.memory, "stock", figure.Ratio(1./8))
	b.compare(work+"memory per session", parlor.memory, echo.memory, "SSH echo", figure.Ratio(1.5))

	idle, err := b.measure(ctx, s, "lobby-idle", b.Think, nil, sessions...)
	if err != nil {
		return err
	}
	b.report(work+"sent while idle", figure.Figure{Value: float64(idle.sent().Bytes), Unit: figure.Bytes, Samples: len(sessions)}, figure.AtMost(0))
	return nil
}

// compareKeys adds the two rows that every screen has.
func (b *bench) compareKeys(work string, keys figure.Times, stock *lobbyVisit) {
	b.compare(work+", median", keys.Median(), stock.keys.Median(), "stock", figure.Ratio(1./10))
	b.compare(work+", p99", keys.P99(), stock.keys.P99(), "stock", figure.Ratio(1./5))
}

func (b *bench) stockLobby(ctx context.Context) (_ *lobbyVisit, err error) {
	if b.stock == nil {
		b.stock, err = b.visitBaseline(ctx, baseline.StockLobby, cursor, browse()...)
	}
	return b.stock, err
}

func (b *bench) visitBaseline(ctx context.Context, name baseline.Name, greeting string, steps ...load.Step) (*lobbyVisit, error) {
	s, err := openBaseline(ctx, name)
	if err != nil {
		return nil, err
	}
	defer s.close()
	visit, _, err := b.visit(ctx, s, greeting, steps...)
	return visit, err
}

// visit fills a lobby and presses keys in it. Memory is read after that, so it includes garbage, as an operator's would.
func (b *bench) visit(ctx context.Context, s *stage, greeting string, steps ...load.Step) (*lobbyVisit, []*load.Session, error) {
	settle(ctx, 0)
	empty, err := s.Usage()
	if err != nil {
		return nil, nil, err
	}
	sessions, err := s.Open(b.scaled(lobbySessions), "", greeting)
	if err != nil {
		return nil, nil, err
	}
	settle(ctx, len(sessions))
	spell, err := b.measure(ctx, s, "lobby", b.Think, load.Loops(sessions, steps...))
	if err != nil {
		return nil, nil, err
	}
	return &lobbyVisit{spell.times, figure.Mean(float64(spell.rss-empty.RSS), figure.Bytes, len(sessions))}, sessions, nil
}
