package tictactoe

import (
	"errors"
	"slices"
	"strings"

	"parlor/games"
)

// Size is the number of rows, and of columns.
const Size = 3

// Cell is a square, counted from 0 in reading order. Its name is a column letter and a
// row number: "a1" is top left and "c1" top right.
type Cell int

var errNoCell = errors.New("name a cell from a1 to c3, or from 1 to 9")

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

// UnmarshalText reads a cell's name, or its number from 1 to 9, in either case.
func (c *Cell) UnmarshalText(text []byte) error {
	row, col := -1, -1
	switch name := strings.ToLower(strings.TrimSpace(string(text))); len(name) {
	case 1:
		n := int(name[0]) - '1'
		row, col = n/Size, n%Size
	case 2:
		row, col = int(name[1])-'1', int(name[0])-'a'
	}
	cell, ok := CellAt(row, col)
	if !ok {
		return errNoCell
	}
	*c = cell
	return nil
}

// Place is the move that marks a cell.
func Place(cell Cell) games.Move { return games.Move(cell.String()) }

// Mark is what a cell holds.
type Mark string

// Seat 0 plays X.
const (
	Empty Mark = ""
	X     Mark = "X"
	O     Mark = "O"
)

// MarkOf returns a seat's mark, or Empty for a spectator.
func MarkOf(seat games.Seat) Mark {
	switch seat {
	case 0:
		return X
	case 1:
		return O
	}
	return Empty
}

// Line is a row, column or diagonal, in reading order.
type Line [Size]Cell

// Board holds the mark of each [Cell].
type Board [Size * Size]Mark

// lines returns the lines that mark fills.
func (b *Board) lines(mark Mark) []Line {
	var filled []Line
	for _, line := range [...]Line{
		{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6},
	} {
		if b[line[0]] == mark && b[line[1]] == mark && b[line[2]] == mark {
			filled = append(filled, line)
		}
	}
	return filled
}

func (b *Board) full() bool { return !slices.Contains(b[:], Empty) }
