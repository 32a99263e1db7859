package figure

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Row is one line of the table.
type Row struct {
	Work     string
	Parlor   Figure
	Baseline Figure
	Against  string // what the baseline is, if there is one
	Target   Target
}

// Target is a bound on Parlor's figure. The zero Target is none.
type Target struct {
	kind  targetKind
	bound float64
}

type targetKind int

const (
	none targetKind = iota
	ratio
	atMost
	atLeast
)

// Ratio is met by at most this multiple of the baseline's figure.
func Ratio(bound float64) Target { return Target{ratio, bound} }

// AtMost is met by a figure up to bound, in the figure's own unit.
func AtMost(bound float64) Target { return Target{atMost, bound} }

// AtLeast is met by a figure from bound up, in the figure's own unit.
func AtLeast(bound float64) Target { return Target{atLeast, bound} }

func (r Row) target() string {
	switch r.Target.kind {
	case ratio:
		return "≤ " + multiple(r.Target.bound)
	case atMost:
		return "≤ " + r.Parlor.Unit.format(r.Target.bound)
	case atLeast:
		return "≥ " + r.Parlor.Unit.format(r.Target.bound)
	}
	return "-"
}

func (r Row) verdict() string {
	value, bound, met := r.Parlor.Value, r.Target.bound, false
	switch r.Target.kind {
	case none:
		return "-"
	case ratio:
		met = r.Baseline.Samples > 0 && value <= bound*r.Baseline.Value
	case atMost:
		met = value <= bound
	case atLeast:
		met = value >= bound
	}
	if met && r.Parlor.Samples > 0 {
		return "met"
	}
	return "MISSED"
}

func (r Row) ratio() string {
	if r.Parlor.Samples == 0 || r.Baseline.Samples == 0 || r.Baseline.Value <= 0 {
		return "-"
	}
	return multiple(r.Parlor.Value / r.Baseline.Value)
}

// multiple writes small ratios as fractions, as the targets are stated.
func multiple(ratio float64) string {
	if ratio > 0 && ratio <= 0.5 {
		return "1/" + digits(1/ratio)
	}
	return digits(ratio) + "x"
}

// Print writes rows as an aligned table.
func Print(out io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	lines := "WORK\tSAMPLES\tPARLOR\tBASELINE\tRATIO\tTARGET\tRESULT\n"
	for _, r := range rows {
		baseline := strings.TrimSpace(r.Baseline.String() + " " + r.Against)
		lines += fmt.Sprintf("%s\t%d\t%v\t%s\t%s\t%s\t%s\n", r.Work, r.Parlor.Samples, r.Parlor, baseline, r.ratio(), r.target(), r.verdict())
	}
	if _, err := io.WriteString(table, lines); err != nil {
		return err
	}
	return table.Flush()
}
