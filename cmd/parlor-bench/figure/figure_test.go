package figure

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestPercentilesGoByNearestRank(t *testing.T) {
	for _, c := range []struct{ samples, median, p99 int }{{1, 1, 1}, {2, 1, 2}, {3, 2, 3}, {100, 50, 99}, {101, 51, 100}, {1000, 500, 990}} {
		var times Times
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(c.samples) {
			times = append(times, time.Duration(i+1)*time.Second)
		}
		want := func(seconds int) Figure { return Figure{float64(seconds), Seconds, c.samples} }
		got := [...]Figure{times.Median(), times.P99(), times.Worst()}
		if got != [...]Figure{want(c.median), want(c.p99), want(c.samples)} {
			t.Errorf("of 1 to %d s: median, p99 and worst are %v", c.samples, got)
		}
	}
}

func TestFiguresReadInTheUnitThatSuits(t *testing.T) {
	for want, figure := range map[string]Figure{
		"171 µs":    {171.4e-6, Seconds, 1},
		"10.4 ms":   {0.01042, Seconds, 1},
		"2 s":       {2, Seconds, 1},
		"197 B":     Mean(1970, Bytes, 10),
		"1247 KiB":  {1247 << 10, Bytes, 1},
		"29.9/s":    {29.94, PerSecond, 1},
		"1.5% core": {1.5, OfCore, 1},
		"0":         {0, Count, 1},
		"-":         Times{}.Median(),
	} {
		if got := figure.String(); got != want {
			t.Errorf("%#v reads %q, want %q", figure, got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	of := func(value float64) Figure { return Figure{value, Count, 1} }
	for name, c := range map[string]struct {
		row  Row
		want string
	}{
		"on a ratio":          {Row{Parlor: of(1), Baseline: of(8), Target: Ratio(1. / 8)}, "met"},
		"past a ratio":        {Row{Parlor: of(1.01), Baseline: of(8), Target: Ratio(1. / 8)}, "MISSED"},
		"without a baseline":  {Row{Parlor: of(0), Target: Ratio(2)}, "MISSED"},
		"on a ceiling":        {Row{Parlor: of(0), Target: AtMost(0)}, "met"},
		"past a ceiling":      {Row{Parlor: of(1), Target: AtMost(0)}, "MISSED"},
		"on a floor":          {Row{Parlor: of(29), Target: AtLeast(29)}, "met"},
		"under a floor":       {Row{Parlor: of(28), Target: AtLeast(29)}, "MISSED"},
		"without any samples": {Row{Parlor: Times{}.P99(), Target: AtMost(1)}, "MISSED"},
		"without a target":    {Row{Parlor: of(1)}, "-"},
	} {
		if got := c.row.verdict(); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestTableLinesUp(t *testing.T) {
	var out strings.Builder
	err := Print(&out, []Row{
		{"key", Figure{200e-6, Seconds, 2000}, Figure{0.01, Seconds, 2000}, "stock", Ratio(0.1)},
		{Work: "idle", Parlor: Figure{3, Bytes, 10}, Target: AtMost(0)},
	})
	const want = `WORK  SAMPLES  PARLOR  BASELINE     RATIO  TARGET  RESULT
key   2000     200 µs  10 ms stock  1/50   ≤ 1/10  met
idle  10       3 B     -            -      ≤ 0 B   MISSED
`
	if err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
