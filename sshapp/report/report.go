// Package report prints what commands find: as an aligned table, as JSON or as CSV. In each, users' text stays text.
package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games/text"
	"parlor/sshapp/term"
)

// sampleRows is how many rows set a table's column widths; the rest stream past.
const sampleRows = 500

// Format is the flags of a command that reports.
type Format struct {
	JSON bool `help:"Print JSON." xor:"format"`
	CSV  bool `help:"Print CSV."  xor:"format"`
}

// Row holds a value per column: a string, a number, a bool, a time, a list of strings, or nil for none.
type Row []any

// Rows is a listing, which may fail part of the way.
type Rows = iter.Seq2[Row, error]

// Of makes a row of each item.
func Of[T any](items []T, row func(T) Row) Rows {
	return func(yield func(Row, error) bool) {
		for _, item := range items {
			if !yield(row(item), nil) {
				return
			}
		}
	}
}

// Tenths rounds a figure such as a percentage for a report.
func Tenths(value float64) float64 { return math.Round(value*10) / 10 }

// List prints rows under their columns, which are named as JSON keys are: "win_percent".
func (f Format) List(w io.Writer, columns []string, rows Rows) error {
	out := bufio.NewWriter(w)
	write := writeTable
	if f.JSON {
		write = writeJSON
	} else if f.CSV {
		write = writeCSV
	}
	if err := write(out, columns, rows); err != nil {
		return err
	}
	return out.Flush()
}

// Fact is one named value.
type Fact struct {
	Name  string
	Value any
}

// Facts prints one thing's values: a line each, one JSON object, or one row of CSV.
func (f Format) Facts(w io.Writer, facts ...Fact) error {
	var (
		names []string
		row   Row
		out   []byte
		width int
	)
	for _, fact := range facts {
		names, row, width = append(names, fact.Name), append(row, fact.Value), max(width, len(fact.Name))
	}
	switch {
	case f.CSV:
		return f.List(w, names, Of([]Row{row}, func(row Row) Row { return row }))
	case f.JSON:
		object, err := appendObject(nil, names, row)
		if err != nil {
			return err
		}
		out = append(object, '\n') //nolint:gocritic // object is not used again
	default:
		for i, name := range names {
			out = fmt.Appendf(out, "%-*s  %s\n", width, strings.ReplaceAll(name, "_", " "), forPeople(row[i]))
		}
	}
	_, err := w.Write(out)
	return err
}

// tidy returns a value with its text made safe, and its time in UTC.
func tidy(value any) any {
	switch value := value.(type) {
	case string:
		return text.Clean(value)
	case []string:
		clean := make([]string, len(value))
		for i, s := range value {
			clean[i] = text.Clean(s)
		}
		return clean
	case time.Time:
		if value.IsZero() {
			return nil
		}
		return value.UTC().Format(time.RFC3339)
	}
	return value
}

func plain(value any) string {
	switch value := tidy(value).(type) {
	case nil:
		return ""
	case []string:
		return strings.Join(value, ", ")
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return text.Clean(fmt.Sprint(value))
	}
}

func forPeople(value any) string {
	if yes, ok := value.(bool); ok {
		return map[bool]string{true: "yes", false: "no"}[yes]
	}
	if s := plain(value); s != "" {
		return s
	}
	return "-"
}

func writeTable(out *bufio.Writer, columns []string, rows Rows) error {
	head := make([]string, len(columns))
	for i, column := range columns {
		head[i] = strings.ToUpper(strings.NewReplacer("_percent", "%", "_", " ").Replace(column))
	}
	var (
		held   = [][]string{head}
		widths = make([]int, len(columns))
		err    error
	)
	release := func() {
		for _, cells := range held {
			for i, cell := range cells {
				widths[i] = max(widths[i], term.Width(cell))
			}
		}
		for _, cells := range held {
			var line string
			for i, cell := range cells {
				line += cell + strings.Repeat(" ", widths[i]-term.Width(cell)+2)
			}
			_, err = fmt.Fprintln(out, strings.TrimRight(line, " ")) // a bufio.Writer's error stays
		}
		held = held[:0]
	}
	for row, failure := range rows {
		if failure != nil {
			return failure
		}
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = forPeople(value)
		}
		if held = append(held, cells); len(held) == sampleRows {
			if release(); err != nil {
				return err
			}
		}
	}
	release()
	return err
}

func writeJSON(out *bufio.Writer, columns []string, rows Rows) error {
	separator, end := "[\n", "[]\n"
	for row, err := range rows {
		if err != nil {
			return err
		}
		object, err := appendObject([]byte(separator), columns, row)
		if err != nil {
			return err
		}
		if _, err := out.Write(object); err != nil {
			return err
		}
		separator, end = ",\n", "\n]\n"
	}
	_, err := out.WriteString(end)
	return err
}

func appendObject(out []byte, names []string, row Row) ([]byte, error) {
	out = append(out, '{')
	for i, name := range names {
		value, err := json.Marshal(tidy(row[i]))
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(strconv.AppendQuote(out, name), ':'), value...)
	}
	return append(out, '}'), nil
}

func writeCSV(out *bufio.Writer, columns []string, rows Rows) error {
	sheet, cells := csv.NewWriter(out), slices.Clone(columns)
	if err := sheet.Write(cells); err != nil {
		return err
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		for i, value := range row {
			cells[i] = plain(value)
			switch value.(type) {
			case int, float64:
			default: // a spreadsheet would run it as a formula
				if strings.IndexAny(strings.TrimLeft(cells[i], " "), "=+-@") == 0 {
					cells[i] = "'" + cells[i]
				}
			}
		}
		if err := sheet.Write(cells); err != nil {
			return err
		}
	}
	sheet.Flush()
	return sheet.Error()
}
