package tictactoe

import (
	"math/rand/v2"

	"parlor/games"
)

// Bot picks at random among the moves that look best at its level.
func (Game) Bot(view games.View, level games.Level, random *rand.Rand) games.Move {
	cells := bestCells(view.(View), level)
	return Place(cells[random.IntN(len(cells))])
}

// foresight is how many moves a level looks ahead. Easy takes a win, normal also
// blocks one, and hard sees to the end.
func foresight(level games.Level) int {
	switch level {
	case games.Easy:
		return 1
	case games.Hard:
		return len(Board{})
	}
	return 2
}

// infinite is above every worth.
const infinite = len(Board{}) + 1

func bestCells(v View, level games.Level) []Cell {
	var cells []Cell
	best := -infinite
	for cell, mark := range v.Cells {
		if mark != Empty {
			continue
		}
		switch worth := v.Cells.worth(Cell(cell), v.Seat, foresight(level), best-1, infinite); {
		case worth > best:
			best, cells = worth, append(cells[:0], Cell(cell))
		case worth == best:
			cells = append(cells, Cell(cell))
		}
	}
	return cells
}

// worth scores seat's marking cell, by alpha-beta search: positive for a win within depth
// moves, and more for a sooner one. The score is exact only between floor and ceiling.
func (b *Board) worth(cell Cell, seat games.Seat, depth, floor, ceiling int) int {
	b[cell] = MarkOf(seat)
	defer func() { b[cell] = Empty }()
	switch {
	case len(b.lines(b[cell])) > 0:
		return depth
	case depth == 1 || b.full():
		return 0
	}
	for reply := 0; reply < len(b) && ceiling > floor; reply++ {
		if b[reply] == Empty {
			ceiling = min(ceiling, -b.worth(Cell(reply), seat.Other(), depth-1, -ceiling, -floor))
		}
	}
	return ceiling
}
