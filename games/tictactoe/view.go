package tictactoe

import (
	"cmp"
	"fmt"
	"strings"

	"parlor/games"
)

// View is the whole position: the game has no secrets.
type View struct {
	State games.Status `json:"status"`
	Seat  games.Seat   `json:"seat"`
	Mark  Mark         `json:"mark"` // of Seat; Empty for a spectator
	Cells Board        `json:"cells"`
	Last  *Play        `json:"last,omitempty"`  // what just happened; nil before the first move
	Lines []Line       `json:"lines,omitempty"` // the winner's lines; one move can complete two
}

// Play is a mark that a seat made.
type Play struct {
	Seat games.Seat `json:"seat"`
	Cell Cell       `json:"cell"`
}

// Status says who is due, or how the match ended.
func (v View) Status() games.Status { return v.State }

// Moves lists the empty cells.
func (v View) Moves() []games.Move {
	if !v.State.Waits(v.Seat) {
		return nil
	}
	var moves []games.Move
	for cell, mark := range v.Cells {
		if mark == Empty {
			moves = append(moves, Place(Cell(cell)))
		}
	}
	return moves
}

// Tell says who marked which cell, and what came of it.
func (v View) Tell(names games.Names) string {
	if v.Last == nil {
		return names[0] + " plays X and starts."
	}
	told := fmt.Sprintf("%s put %s on %s", names[v.Last.Seat], MarkOf(v.Last.Seat), v.Last.Cell)
	switch {
	case len(v.Lines) > 0:
		lines := make([]string, len(v.Lines))
		for i, line := range v.Lines {
			lines[i] = fmt.Sprintf("%s %s %s", line[0], line[1], line[2])
		}
		told += ", completing " + strings.Join(lines, " and ")
	case v.State.Over:
		told += ", filling the board"
	}
	return told + "."
}

// Sketch reads the board row by row.
func (v View) Sketch(names games.Names) []string {
	sketch := []string{fmt.Sprintf("%s is X, %s is O. Columns are a, b, c.", names[0], names[1])}
	for row := range Size {
		var marks [Size]string
		for col := range Size {
			marks[col] = cmp.Or(string(v.Cells[row*Size+col]), "empty")
		}
		sketch = append(sketch, fmt.Sprintf("Row %d: %s.", row+1, strings.Join(marks[:], ", ")))
	}
	return sketch
}
