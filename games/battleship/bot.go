package battleship

import (
	"math/rand/v2"

	"parlor/games"
)

// Bot keeps the dealt fleet, and shoots at the fresh cell that its level likes best, choosing at
// random among equals. In a blind seat it has no fleet, so it gives any answer that is no lie.
func (Game) Bot(view games.View, level games.Level, random *rand.Rand) games.Move {
	v := view.(View)
	if v.Phase != Shooting {
		moves := v.Moves()
		return moves[random.IntN(len(moves))]
	}
	sea := v.Seas[v.Seat.Other()]
	var liking chart
	switch level {
	case games.Easy:
		liking = besideHits(sea)
	case games.Hard:
		liking = density(sea)
	default:
		liking = huntAndTarget(sea)
	}
	return Fire(liking.best(sea.fresh(), random))
}

// chart scores each cell as a target.
type chart [seaCells]int

func (c *chart) best(among area, random *rand.Rand) Cell {
	top, cells := 0, make([]Cell, 0, seaCells)
	for cell := range among.cells() {
		if c[cell] > top {
			top, cells = c[cell], cells[:0]
		}
		if c[cell] == top {
			cells = append(cells, cell)
		}
	}
	return cells[random.IntN(len(cells))]
}

// besideHits likes every cell next to a wounded ship, and all other cells equally little.
func besideHits(sea Sea) chart {
	var c chart
	probe(sea, func(cell Cell, _ bool) { c[cell] = 1 })
	return c
}

// huntAndTarget hunts on the dark squares of a chessboard, which every ship touches.
// After a hit it tries the neighbours, and after two it follows their line.
func huntAndTarget(sea Sea) chart {
	const dark, neighbour, inLine = 1, 2, 3
	var c chart
	for cell := 0; cell < seaCells; cell += 2 {
		c[cell] = dark
	}
	probe(sea, func(cell Cell, lined bool) {
		if c[cell] = max(c[cell], neighbour); lined {
			c[cell] = inLine
		}
	})
	return c
}

// probe visits the neighbours of each hit on a ship still afloat, and says whether
// another hit on that kind lies straight behind.
func probe(sea Sea, visit func(cell Cell, lined bool)) {
	grid := sea.Grid()
	for _, shot := range sea.Shots {
		if shot.Kind == NoKind || grid[shot.Cell].Sunk {
			continue
		}
		row, col := shot.Cell.Row(), shot.Cell.Col()
		for _, step := range [...]struct{ down, right int }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if ahead, ok := CellAt(row+step.down, col+step.right); ok {
				behind, ok := CellAt(row-step.down, col-step.right)
				visit(ahead, ok && grid[behind] == grid[shot.Cell])
			}
		}
	}
}

// certainty is the score that one ship spreads over its berths. Whole numbers
// make a seed give the same game on every processor.
const certainty = 1 << 24

// density scores each cell by the chance that a ship is there, counting the berths that fit the answers.
func density(sea Sea) chart {
	e, grid := noEvidence(), sea.Grid()
	for _, shot := range sea.Shots {
		e.add(shot)
	}
	for _, cell := range sea.Sunk {
		e.add(Shot{cell, Answer{Sunk, grid[cell].Kind}})
	}
	var c chart
	for i, b := range e.berths {
		switch {
		case b.kind != Frigate || e.hits[Frigate].empty():
			c.spread(b, certainty/b.count())
		case i == firstFrigate:
			c.spreadFrigates(&e)
		}
	}
	return c
}

// spreadFrigates counts the frigates as pairs, since a hit does not say which of them it struck.
func (c *chart) spreadFrigates(e *evidence) {
	partners := func(first Ship) berths { return e.room(secondFrigate, &Fleet{firstFrigate: first}, first.area()) }
	pairs := 0
	for first := range e.berths[firstFrigate].ships() {
		pairs += partners(first).count()
	}
	for first := range e.berths[firstFrigate].ships() {
		seconds := partners(first)
		c.add(first, certainty/pairs*seconds.count())
		c.spread(seconds, certainty/pairs)
	}
}

func (c *chart) spread(b berths, each int) {
	for ship := range b.ships() {
		c.add(ship, each)
	}
}

func (c *chart) add(ship Ship, score int) {
	for i := range ship.Kind.Length() {
		c[ship.cell(i)] += score
	}
}
