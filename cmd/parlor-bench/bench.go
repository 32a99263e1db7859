package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/cmd/parlor-bench/process"
	"parlor/cmd/parlor-bench/season"
	"parlor/games/gate"
	"parlor/store"
)

// bench is one run.
type bench struct {
	settings
	dir   string // of the binary and the data folders
	rows  []figure.Row
	stock *lobbyVisit // measured once, for all the scenarios that compare with it
}

// stage is a running server and its SSH clients.
type stage struct {
	*process.Server
	load.Crowd
}

func (b *bench) build(ctx context.Context) error {
	if b.Parlor != "" {
		return nil
	}
	b.Parlor = filepath.Join(b.dir, "parlor")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.Parlor, "parlor/cmd/parlor").CombinedOutput(); err != nil {
		return fmt.Errorf("building parlor: %w; run this inside its source, or give --parlor\n%s", err, output)
	}
	return nil
}

// scaled returns a count at this run's scale. Two is the least that makes a match.
func (b *bench) scaled(full int) int { return max(int(math.Round(float64(full)*b.Scale)), 2) }

// report adds a row that has no baseline.
func (b *bench) report(work string, parlor figure.Figure, target figure.Target) {
	b.compare(work, parlor, figure.Figure{}, "", target)
}

func (b *bench) compare(work string, parlor, baseline figure.Figure, against string, target figure.Target) {
	b.rows = append(b.rows, figure.Row{Work: work, Parlor: parlor, Baseline: baseline, Against: against, Target: target})
}

// newData returns a fresh data folder, with whatever fill has put in its store.
func (b *bench) newData(fill func(*store.Store) error) (string, error) {
	data, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return "", err
	}
	return data, season.With(data, fill)
}

// openParlor starts Parlor with an empty store.
func (b *bench) openParlor(ctx context.Context) (*stage, error) {
	data, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return nil, err
	}
	return b.openParlorOn(ctx, data)
}

// openParlorOn starts Parlor with its limits raised, and with clocks that outlast any scenario.
func (b *bench) openParlorOn(ctx context.Context, data string, flags ...string) (*stage, error) {
	args := []string{
		"serve", "--data", data, "--tictactoe=off", "--hangman=off", "--football=off", "--turn-time=1h", "--football-time=1h",
		"--max-sessions=20000", "--max-raw=20000", "--dominoes-connections=20000", "--dominoes-games=20000",
	}
	listeners := []string{"ssh", "dominoes", "battleship"}
	if b.CPUProfiles != "" || b.HeapProfiles != "" {
		listeners = append(listeners, "metrics")
	}
	for _, listener := range listeners {
		args = append(args, "--"+listener+"=127.0.0.1:0")
	}
	return open(ctx, listeners, b.Parlor, slices.Concat(args, flags)...)
}

// openBaseline starts this program again, as a baseline.
func openBaseline(ctx context.Context, name baseline.Name) (*stage, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return open(ctx, []string{name.Listener()}, self, "--baseline="+string(name))
}

func open(ctx context.Context, listeners []string, program string, args ...string) (*stage, error) {
	server, err := process.Start(ctx, listeners, program, args...)
	if err != nil {
		return nil, err
	}
	return &stage{Server: server, Crowd: load.Crowd{Addr: server.Listens["ssh"]}}, nil
}

func (s *stage) close() {
	s.Kill()
	s.Close()
}

// settle waits until the news of so many arrivals has gone round, which takes two rounds at most,
// and collects the load generator's garbage so that it does not do so while measuring.
func settle(ctx context.Context, sessions int) {
	runtime.GC()
	gate.Sleep(ctx, 200*time.Millisecond+min(time.Duration(sessions)*3*time.Millisecond, 3*time.Second))
}

// spell is one measurement.
type spell struct {
	times   figure.Times
	elapsed time.Duration
	cpu     time.Duration // the server's
	rss     int           // the server's, at the end
	outputs []load.Output // of each session that was counted
}

func (s spell) sent() (sum load.Output) {
	for _, output := range s.outputs {
		sum.Frames += output.Frames
		sum.Bytes += output.Bytes
	}
	return sum
}

func (s spell) cpuShare() figure.Figure {
	return figure.Figure{Value: 100 * s.cpu.Seconds() / s.elapsed.Seconds(), Unit: figure.OfCore, Samples: 1}
}

// measure has the actors act for one window, each once per gap, and counts what some sessions
// are sent meanwhile. The name is for the profiles.
func (b *bench) measure(ctx context.Context, s *stage, name string, gap time.Duration, actors []load.Act, counted ...*load.Session) (spell, error) {
	finishProfiles := b.profile(ctx, s, name)
	before, errBefore := s.Usage()
	window, stop := context.WithTimeout(ctx, b.Window)
	defer stop()
	for _, session := range counted {
		session.Count()
	}
	start := time.Now()
	times, err := load.Pace(window, gap, actors)
	if err == nil {
		<-window.Done()
	}
	elapsed, outputs := time.Since(start), make([]load.Output, len(counted))
	for i, session := range counted {
		outputs[i] = session.Count()
	}
	after, errAfter := s.Usage()
	return spell{times, elapsed, after.CPU - before.CPU, after.RSS, outputs}, errors.Join(err, errBefore, errAfter, finishProfiles())
}
