package football

import (
	"fmt"
	"math"

	"parlor/games"
)

// Red defends the left goal and Blue the right.
const (
	Red  games.Seat = 0
	Blue games.Seat = 1
)

// TeamName returns "red" or "blue".
func TeamName(team games.Seat) string { return [...]string{Red: "red", Blue: "blue"}[team] }

// forward is the sign of x in which team attacks.
func forward(team games.Seat) int { return 1 - 2*int(team) }

// Cell is a character cell of the pitch, or the step from one to another. Y grows downward.
type Cell struct{ X, Y int }

func (c Cell) plus(d Cell) Cell  { return Cell{c.X + d.X, c.Y + d.Y} }
func (c Cell) minus(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }

// corner is where a ball is put down on c, and middle is where a player stands on it.
func (c Cell) corner() Point { return Point{float64(c.X), float64(c.Y)} }
func (c Cell) middle() Point { return c.corner().plus(Point{0.5, 0.5}) }

// Point is a position finer than a cell, or a velocity in cells a second.
type Point struct{ X, Y float64 }

// Cell returns the cell that p lies in.
func (p Point) Cell() Cell { return Cell{int(math.Floor(p.X)), int(math.Floor(p.Y))} }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }

// tidy rounds p to a binary fraction, on which adding whole cells is exact.
// A hair's error at the edge of a cell would otherwise become a whole cell.
func (p Point) tidy() Point {
	const grain = 1 << 30
	return Point{math.Round(p.X*grain) / grain, math.Round(p.Y*grain) / grain}
}

// length counts rows and columns alike, as the course does for the ball.
func (p Point) length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// rowHeight is how many columns a terminal's row is tall.
const rowHeight = 2

// span is the length of p as the eye sees it, in columns. Running is measured in it.
func (p Point) span() float64 { return Point{p.X, p.Y * rowHeight}.length() }

// Pitch is the size of the field in cells. Its outermost rows and columns are the lines.
type Pitch struct{ Width, Height int }

// CoursePitch is the size that the course's clients expect.
func CoursePitch() Pitch { return Pitch{Width: 115, Height: 25} }

// Check returns the reason why no match can be played on p, if there is one.
func (p Pitch) Check() error {
	const minWidth, minHeight, maxWidth, maxHeight = 40, 12, 500, 200
	if p.Width < minWidth || p.Height < minHeight || p.Width > maxWidth || p.Height > maxHeight {
		return fmt.Errorf("a pitch cannot be %dx%d; choose %d to %d columns by %d to %d rows",
			p.Width, p.Height, minWidth, maxWidth, minHeight, maxHeight)
	}
	return nil
}

// Centre is the centre spot.
func (p Pitch) Centre() Cell { return Cell{p.Width / 2, p.Height / 2} }

// GoalRows returns the first and the last row of both goals.
func (p Pitch) GoalRows() (top, bottom int) {
	half := p.Height / 8
	return p.Centre().Y - half, p.Centre().Y + half
}

// fromGoal returns the column that lies so many columns in front of team's own goal line.
func (p Pitch) fromGoal(team games.Seat, columns int) int {
	return int(team)*(p.Width-1) + forward(team)*columns
}

// goalSpot is where team restarts after conceding.
func (p Pitch) goalSpot(team games.Seat) Cell { return Cell{p.fromGoal(team, 3), p.Centre().Y} }

// touchline is where a person who takes place waits to walk on.
func (p Pitch) touchline(place Place) Cell {
	const fromHalfway = 5
	gap := min(4, (p.Centre().X-fromHalfway)/(TeamSize-1))
	return Cell{p.Centre().X - forward(place.Team())*(fromHalfway+gap*place.role()), p.Height}
}

// onto returns the point on or within the lines that is nearest to at.
func (p Pitch) onto(at Point) Point {
	return Point{clamp(at.X, 0, float64(p.Width-1)), clamp(at.Y, 0, float64(p.Height-1))}
}

func (p Pitch) holds(c Cell) bool { return p.onto(c.corner()) == c.corner() }

// confine keeps a player within two columns and one row of the lines.
func (p Pitch) confine(at Point) Point {
	low, high := Cell{-2, -1}.middle(), Cell{p.Width + 1, p.Height}.middle()
	return Point{clamp(at.X, low.X, high.X), clamp(at.Y, low.Y, high.Y)}
}

// goalAt returns the team whose goal a ball is in when it leaves the pitch at the given point, or nobody.
func (p Pitch) goalAt(at Point) games.Seat {
	top, bottom := p.GoalRows()
	switch row := at.Cell().Y; {
	case row < top || row > bottom:
		return games.Nobody
	case at.X < float64(p.Centre().X):
		return Red
	}
	return Blue
}

// exit returns where the way from one point on the pitch to another off it crosses the line.
func (p Pitch) exit(from, to Point) Point {
	way, over, share := to.minus(from), to.minus(p.onto(to)), 0.0
	if over.X != 0 {
		share = over.X / way.X
	}
	if over.Y != 0 {
		share = max(share, over.Y/way.Y)
	}
	return p.onto(to.minus(way.times(share)).tidy())
}

func clamp[N int | float64](n, low, high N) N {
	switch {
	case n < low:
		return low
	case n > high:
		return high
	}
	return n
}
