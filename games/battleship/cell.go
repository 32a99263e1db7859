package battleship

import (
	"errors"
	"iter"
	"math/bits"
	"strings"
)

// Size is the number of rows of a sea, and of columns.
const Size = 9

const seaCells = Size * Size

// Cell is a square, counted from 0 in reading order. Its name is a column letter and a
// row number: "a1" is top left and "i1" top right.
type Cell int

var errNoCell = errors.New("name a cell from a1 to i9")

// CellAt returns the cell at a row and column, counted from 0 at the top left, and whether there is one.
func CellAt(row, col int) (Cell, bool) {
	if row < 0 || row >= Size || col < 0 || col >= Size {
		return 0, false
	}
	return Cell(row*Size + col), true
}

// Row counts from 0 at the top.
func (c Cell) Row() int { return int(c) / Size }

// Col counts from 0 at the left.
func (c Cell) Col() int { return int(c) % Size }

func (c Cell) String() string { return string([]byte{byte('a' + c.Col()), byte('1' + c.Row())}) }

// MarshalText writes the cell's name.
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a cell's name.
func (c *Cell) UnmarshalText(text []byte) (err error) {
	*c, err = parseCell(string(text))
	return err
}

func parseCell(name string) (Cell, error) {
	if name = strings.ToLower(name); len(name) == 2 {
		if cell, ok := CellAt(int(name[1])-'1', int(name[0])-'a'); ok {
			return cell, nil
		}
	}
	return 0, errNoCell
}

// area is a set of cells, one bit each.
type area struct{ low, high uint64 }

func wholeSea() area { return area{1<<64 - 1, 1<<(seaCells-64) - 1} }

func only(c Cell) area {
	if c < 64 {
		return area{low: 1 << c}
	}
	return area{high: 1 << (c - 64)}
}

func (a area) and(b area) area     { return area{a.low & b.low, a.high & b.high} }
func (a area) with(b area) area    { return area{a.low | b.low, a.high | b.high} }
func (a area) without(b area) area { return area{a.low &^ b.low, a.high &^ b.high} }
func (a area) empty() bool         { return a == area{} }
func (a area) has(c Cell) bool     { return !a.and(only(c)).empty() }
func (a area) holds(b area) bool   { return b.without(a).empty() }
func (a area) count() int          { return bits.OnesCount64(a.low) + bits.OnesCount64(a.high) }

// back moves every cell n places towards a1, for n below 64.
func (a area) back(n uint) area { return area{a.low>>n | a.high<<(64-n), a.high >> n} }

// cells yields the cells in reading order.
func (a area) cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range [...]uint64{a.low, a.high} {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
