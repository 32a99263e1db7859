// Package figure turns samples into figures, and figures into the benchmark's table.
package figure

import (
	"math"
	"slices"
	"strconv"
	"time"
)

// Unit is what a figure counts.
type Unit string

// Seconds and Bytes are shown with whichever prefix suits the value.
const (
	Seconds   Unit = "s"
	Bytes     Unit = "B"
	PerSecond Unit = "/s"
	OfCore    Unit = "% core"
	Count     Unit = ""
)

// Figure is a measured value. One that rests on no samples is no measurement, and meets no target.
type Figure struct {
	Value   float64
	Unit    Unit
	Samples int
}

// Mean shares a total among its samples.
func Mean(total float64, unit Unit, samples int) Figure {
	return Figure{total / float64(max(samples, 1)), unit, samples}
}

func (f Figure) String() string {
	if f.Samples == 0 {
		return "-"
	}
	return f.Unit.format(f.Value)
}

func (u Unit) format(value float64) string {
	switch {
	case u == Count:
		return digits(value)
	case u == PerSecond, u == OfCore:
		return digits(value) + string(u)
	case u == Seconds && value < 1e-3:
		return digits(value*1e6) + " µs"
	case u == Seconds && value < 1:
		return digits(value*1e3) + " ms"
	case u == Bytes && value >= 1<<10:
		return digits(value/(1<<10)) + " KiB"
	}
	return digits(value) + " " + string(u)
}

// digits keeps three significant digits, and all of a larger whole number.
func digits(value float64) string {
	if math.Abs(value) >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

// Times is samples of how long something took.
type Times []time.Duration

// Median is the 50th percentile.
func (t Times) Median() Figure { return t.percentile(50) }

// P99 is the 99th percentile.
func (t Times) P99() Figure { return t.percentile(99) }

// Worst is the longest time.
func (t Times) Worst() Figure { return t.percentile(100) }

// percentile goes by nearest rank: the least sample that so many in a hundred do not exceed.
func (t Times) percentile(percent int) Figure {
	if len(t) == 0 {
		return Figure{Unit: Seconds}
	}
	rank := (len(t)*percent + 99) / 100
	return Figure{slices.Sorted(slices.Values(t))[rank-1].Seconds(), Seconds, len(t)}
}
