package football

import (
	"cmp"
	"math"
)

const (
	topSpeed  = 10.0       // columns a second: one every third tick, which looks even on a screen
	maxRun    = 5          // cells per axis that one RunBy may ask for
	armedTime = second / 2 // how early an action may be pressed
)

// Direction is one of the eight ways to run, with X and Y each -1, 0 or 1. The zero value is none.
type Direction struct{ X, Y int }

// stride is the cell vector of d. A diagonal is two columns to a row, which looks like 45 degrees.
func (d Direction) stride() Cell { return Cell{d.X * rowHeight, d.Y} }

// velocity is top speed along d.
func (d Direction) velocity() Point {
	if d == (Direction{}) {
		return Point{}
	}
	way := d.stride().corner()
	return way.times(topSpeed / way.span())
}

// action is something to do to the ball.
type action struct {
	kind     Mark // MarkStop, MarkCarry or MarkKick
	strength int
}

type player struct {
	place  Place
	driver Driver
	name   string
	at     Point
	facing Direction

	steered  bool  // the last run was by direction, so a carried ball sits ahead
	velocity Point // of the current run
	arriving bool  // the run ends at target
	target   Point
	stirred  Ticks // when the player last moved or pressed anything

	armed       action
	armedUntil  Ticks
	tackleAgain Ticks
}

// Run keeps a person running in a direction until told otherwise; the zero
// Direction halts them, facing as they were. A carried ball sits ahead of
// such a runner, so a kick goes where they face.
//
// Like all controls, it ignores a place that no person is driving.
func (m *Match) Run(place Place, d Direction) {
	if p := m.press(place); p != nil {
		p.run(Direction{cmp.Compare(d.X, 0), cmp.Compare(d.Y, 0)})
		m.log.mark(MarkRun)
	}
}

// RunBy sends a person to the cell at this displacement, capped at five per
// axis, and stops them exactly there. It replaces what is left of their last
// run. A carried ball sits one cell from such a runner, toward the opposing goal.
func (m *Match) RunBy(place Place, dx, dy int) {
	if p := m.press(place); p != nil {
		p.runBy(Cell{dx, dy}, m.pitch)
		m.log.mark(MarkRun)
	}
}

// Stop brings the ball to rest and ends any carry.
//
// Like Carry and Kick, it happens at once if the ball is within two cells on
// each axis and the player may touch it. Otherwise it stays armed for half a
// second, or until the next action. On a ball that another player carries it
// is a tackle, which may fail.
func (m *Match) Stop(place Place) { m.order(place, action{kind: MarkStop}) }

// Carry makes the ball follow a person.
func (m *Match) Carry(place Place) { m.order(place, action{kind: MarkCarry}) }

// Kick sends the ball along the line from a person's cell to its own. Strength is clamped to 1..3.
func (m *Match) Kick(place Place, strength int) {
	m.order(place, action{kind: MarkKick, strength: clamp(strength, 1, maxStrength)})
}

func (m *Match) order(place Place, a action) {
	if p := m.press(place); p != nil {
		m.act(p, a)
	}
}

// press returns the player that a control for place moves, or nil.
func (m *Match) press(place Place) *player {
	p := m.person(place)
	if p == nil || p.driver != Person || m.phase == FullTime {
		return nil
	}
	p.stirred = m.now
	return p
}

func (m *Match) act(p *player, a action) {
	p.armed, p.armedUntil = a, m.now+armedTime
	m.attempt(p)
}

func (p *player) run(d Direction) {
	p.velocity, p.arriving = d.velocity(), false
	if d != (Direction{}) {
		p.facing, p.steered = d, true
	}
}

func (p *player) runBy(by Cell, pitch Pitch) {
	by = Cell{clamp(by.X, -maxRun, maxRun), clamp(by.Y, -maxRun, maxRun)}
	p.target = pitch.confine(p.at.Cell().plus(by).middle())
	p.velocity, p.arriving, p.steered = Point{}, true, false
	if way := p.target.minus(p.at); way != (Point{}) {
		p.velocity = way.times(topSpeed / way.span())
	}
	if by != (Cell{}) {
		// An axis counts when it is over 22.5 degrees' worth of the run.
		way, least := by.corner(), by.corner().span()*math.Sin(math.Pi/8)
		p.facing = Direction{beyond(way.X, least), beyond(way.Y*rowHeight, least)}
	}
}

// beyond returns the sign of n, or 0 if n is within least of zero.
func beyond(n, least float64) int {
	if math.Abs(n) <= least {
		return 0
	}
	return cmp.Compare(n, 0)
}

// advance is the only thing that moves a player, which is why more input gains no speed.
func (p *player) advance(pitch Pitch, now Ticks) {
	if p.velocity == (Point{}) {
		return
	}
	next := pitch.confine(p.at.plus(p.velocity.times(tickSeconds)).tidy())
	if p.arriving && p.target.minus(p.at).span() <= topSpeed*tickSeconds {
		next, p.velocity = p.target, Point{}
	}
	if next != p.at {
		p.at, p.stirred = next, now
	}
}

// dribble is the step from p to a ball that p carries.
func (p *player) dribble() Cell {
	if p.steered {
		return p.facing.stride()
	}
	return Cell{X: forward(p.place.Team())}
}
