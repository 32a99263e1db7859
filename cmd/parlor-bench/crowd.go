package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/games/gate"
)

const (
	crowdSessions     = 10_000
	arrivalsPerSecond = 20
	linesPerSecond    = 5
	talkers           = 2 * linesPerSecond // one may say a line a second

	// keepAlives is how long after the last news every session has had its one keep-alive. Only then is the lobby idle.
	keepAlives = 25 * time.Second
)

func (b *bench) crowd(ctx context.Context) error {
	stock, err := b.stockLobby(ctx)
	if err != nil {
		return err
	}
	s, err := b.openParlor(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	start := time.Now()
	sessions, err := s.Open(b.scaled(crowdSessions), "", cursor)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("crowd of %d", len(sessions))
	b.report(work+": time to connect", figure.Figure{Value: time.Since(start).Seconds(), Unit: figure.Seconds, Samples: len(sessions)}, figure.AtMost(60))

	news := load.FollowNews(sessions)
	talk, err := openTalkers(s, news)
	if err != nil {
		return err
	}
	settle(ctx, len(sessions))
	gate.Sleep(ctx, time.Duration(b.Scale*float64(keepAlives)))
	idle, err := b.measure(ctx, s, "crowd-idle", b.Think, nil)
	if err != nil {
		return err
	}
	b.report(work+": idle CPU", idle.cpuShare(), figure.AtMost(2))

	arrivals := make([]load.Act, arrivalsPerSecond)
	for i := range arrivals {
		arrivals[i] = func() (time.Duration, error) {
			_, err := s.Open(1, "", cursor)
			return 0, err
		}
	}
	lively, err := b.browseBeside(ctx, s, "crowd-lively", sessions[:b.scaled(lobbySessions)],
		paced(time.Second, arrivals), paced(talkers*time.Second/linesPerSecond, talk))
	if err != nil {
		return err
	}
	delays, err := news.Delays(ctx)
	if err != nil {
		return err
	}
	work += ", lively: "
	b.report(work+"CPU", lively.cpuShare(), figure.AtMost(100))
	b.report(work+"line to every screen, worst", delays.Worst(), figure.AtMost(2))
	b.compare(work+"key to frame, p99", lively.times.P99(), stock.keys.Median(), "stock median", figure.Ratio(1))
	return nil
}

func openTalkers(s *stage, news *load.News) ([]load.Act, error) {
	sessions, err := s.Open(talkers, "", cursor)
	if err != nil {
		return nil, err
	}
	var actors []load.Act
	for _, session := range sessions {
		if _, err := session.Press(load.Step{Keys: "t", Marker: ">"}); err != nil {
			return nil, err
		}
		actors = append(actors, func() (time.Duration, error) { return 0, news.Say(session) })
	}
	return actors, nil
}

// chore is work that goes on until its context ends.
type chore func(context.Context) error

func paced(gap time.Duration, actors []load.Act) chore {
	return func(ctx context.Context) error {
		_, err := load.Pace(ctx, gap, actors)
		return err
	}
}

// browseBeside times keys in the lobby while the chores go on.
func (b *bench) browseBeside(ctx context.Context, s *stage, name string, sessions []*load.Session, chores ...chore) (spell, error) {
	window, stop := context.WithTimeout(ctx, b.Window)
	defer stop()
	var working errgroup.Group
	for _, chore := range chores {
		working.Go(func() error { return chore(window) })
	}
	spell, err := b.measure(ctx, s, name, b.Think, load.Loops(sessions, browse()...))
	return spell, errors.Join(err, working.Wait())
}
