// Parlor-bench measures Parlor beside a stock wish and Bubble Tea server and two bare echoes, and
// prints one table. Each server is a child process on loopback, and the same code measures all.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"parlor/cmd/parlor-bench/baseline"
	"parlor/cmd/parlor-bench/figure"
)

const maxWindow = time.Minute

type settings struct {
	Scenarios []string      `arg:"" optional:"" enum:"${scenarios}" help:"Any of ${scenarios} (default: all)."`
	Scale     float64       `default:"1" help:"Multiplies every count of sessions, matches and accounts; at most 1.5."`
	Window    time.Duration `default:"10s" help:"How long each measurement lasts; at most 1m."`
	Think     time.Duration `default:"5s" help:"A person's mean pause between two keys or moves. Footballers are ten times as quick."`
	Quick     bool          `help:"A smoke run: short for --scale=0.01 --window=1s --think=500ms."`
	Parlor    string        `type:"existingfile" placeholder:"FILE" help:"The parlor binary (default: build ./cmd/parlor)."`
	Stores    string        `type:"path" placeholder:"DIR" help:"Keep the store scenario's data here, and use it again in later runs."`

	CPUProfiles  string `name:"cpu-profiles" type:"path" placeholder:"DIR" help:"Save a CPU profile of Parlor during each measurement. It costs a little speed."`
	HeapProfiles string `type:"path" placeholder:"DIR" help:"Save a heap profile of Parlor after each measurement."`

	Baseline baseline.Name `hidden:"" help:"Be this server."`
}

// Validate is called by kong. The limits keep a run within 20,000 open files a process, and one address's ports.
func (s *settings) Validate() error {
	if s.Quick {
		s.Scale, s.Window, s.Think = 0.01, time.Second, 500*time.Millisecond
	}
	switch {
	case !(s.Scale > 0 && s.Scale <= 1.5):
		return errors.New("--scale must be more than 0 and at most 1.5")
	case s.Window <= 0 || s.Window > maxWindow:
		return errors.New("--window must be more than 0 and at most 1m")
	case s.Think < 100*time.Millisecond:
		return errors.New("--think must be at least 100ms, or Parlor drops the footballers' keys as a flood")
	}
	return nil
}

// scenario adds its rows to the table.
type scenario struct {
	name string
	run  func(*bench, context.Context) error
}

func scenarios() []scenario {
	return []scenario{
		{"lobby", (*bench).lobby},
		{"football", (*bench).football},
		{"screens", (*bench).screens},
		{"moves", (*bench).moves},
		{"crowd", (*bench).crowd},
		{"ports", (*bench).ports},
		{"busy", (*bench).busy},
		{"store", (*bench).store},
	}
}

func main() {
	var (
		s     settings
		names []string
	)
	for _, scenario := range scenarios() {
		names = append(names, scenario.name)
	}
	command := kong.Parse(&s, kong.Name("parlor-bench"), kong.Vars{"scenarios": strings.Join(names, ", ")},
		kong.Description("Measure Parlor beside its baselines, on loopback, and print one table."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if s.Baseline != "" {
		command.FatalIfErrorf(baseline.Serve(ctx, s.Baseline))
		return
	}
	debug.SetGCPercent(400) // the load generator's collections would be timed as the server's delay
	rows, err := run(ctx, s, os.Stderr)
	fmt.Printf("\n%d cores, %s; scale %g, %v a measurement, a key every %v. Targets are set for scale 1.\n\n",
		runtime.NumCPU(), runtime.Version(), s.Scale, s.Window, s.Think)
	command.FatalIfErrorf(errors.Join(err, figure.Print(os.Stdout, rows)))
}

// run goes on after a scenario fails, and returns whatever was measured.
func run(ctx context.Context, s settings, progress io.Writer) (_ []figure.Row, err error) {
	b := &bench{settings: s}
	if b.dir, err = os.MkdirTemp("", "parlor-bench-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if err := b.build(ctx); err != nil {
		return nil, err
	}
	var failures []error
	for _, scenario := range scenarios() {
		if ctx.Err() != nil || len(s.Scenarios) > 0 && !slices.Contains(s.Scenarios, scenario.name) {
			continue
		}
		_, _ = fmt.Fprint(progress, scenario.name, "… ")
		start, outcome := time.Now(), "took"
		if err := scenario.run(b, ctx); err != nil {
			failures, outcome = append(failures, fmt.Errorf("%s: %w", scenario.name, err)), "failed after"
		}
		_, _ = fmt.Fprintln(progress, outcome, time.Since(start).Round(time.Second))
	}
	if ctx.Err() != nil {
		return b.rows, errors.New("interrupted")
	}
	return b.rows, errors.Join(failures...)
}
