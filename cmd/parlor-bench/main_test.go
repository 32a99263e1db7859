package main

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/parlor-bench/figure"
)

// TestMain lets the benchmark start this binary as a baseline.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "--baseline=") {
		main()
		return
	}
	m.Run()
}

// Markers are text from Parlor's screens, so this is also what notices when that text changes.
func TestEveryScenarioTakesSamples(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("CPU and memory are read from Linux's /proc")
	}
	tiny := &bench{settings: settings{Scale: 0.004, Window: 500 * time.Millisecond, Think: 200 * time.Millisecond}, dir: t.TempDir()}
	if err := tiny.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	var together errgroup.Group // most of a scenario's time is spent waiting
	together.SetLimit(3)
	for _, scenario := range scenarios() {
		together.Go(func() error {
			t.Run(scenario.name, func(t *testing.T) {
				s := tiny.settings
				s.Scenarios = []string{scenario.name}
				rows, err := run(t.Context(), s, io.Discard)
				if err != nil || len(rows) == 0 {
					t.Fatalf("%d rows, and error: %v", len(rows), err)
				}
				for _, row := range rows {
					checkRow(t, row)
				}
			})
			return nil
		})
	}
	_ = together.Wait() // the subtests report their own failures
}

func checkRow(t *testing.T, row figure.Row) {
	if row.Parlor.Samples == 0 || row.Against != "" && row.Baseline.Samples == 0 {
		t.Errorf("%s has no samples: %+v", row.Work, row)
	}
	if strings.HasSuffix(row.Work, "results lost") && row.Parlor.Value != 0 {
		t.Errorf("%s: %v", row.Work, row.Parlor)
	}
}
