package football

import "parlor/games"

// The course's physics.
const (
	reach       = 2   // cells on each axis
	kickSpeed   = 8.0 // cells a second, per unit of strength
	friction    = 3.0 // cells a second, lost each second
	maxStrength = 3
)

const (
	tackleChance   = 0.4
	tackleCooldown = second         // between one player's tackles, won or lost
	shieldTime     = second * 4 / 5 // in which a new carrier cannot be tackled
)

type ball struct {
	at       Point // always on or within the lines
	velocity Point
	carrier  Place
	touched  touch

	shieldEnds Ticks
	// A ball picked up by the line could go out merely by moving to its
	// carrier's feet. It stays on the line until they have brought it inside.
	broughtIn bool
}

// touch is who played the ball last. It outlasts their stay, so that a goal keeps its scorer.
type touch struct {
	place Place
	name  string
	bot   bool
	time  Ticks
}

// putBall leaves the ball at rest and untouched.
func (m *Match) putBall(at Point) {
	m.ball = ball{at: at, carrier: NoPlace, touched: touch{place: NoPlace, time: m.now}}
}

// release drops the ball if place is carrying it.
func (m *Match) release(place Place) {
	if m.ball.carrier == place {
		m.ball.carrier = NoPlace
	}
}

func (m *Match) inReach(p *player) bool {
	gap := m.ball.at.Cell().minus(p.at.Cell())
	return max(gap.X, -gap.X, gap.Y, -gap.Y) <= reach
}

// mayPlay reports whether the state of play lets team touch the ball.
func (m *Match) mayPlay(team games.Seat) bool {
	return m.phase == Playing && m.reserved != team.Other()
}

// attempt carries out p's armed action, if its moment has come.
func (m *Match) attempt(p *player) {
	if m.now >= p.armedUntil || !m.mayPlay(p.place.Team()) || !m.inReach(p) {
		return
	}
	b := &m.ball
	tackle := b.carrier != NoPlace && b.carrier != p.place
	if tackle && m.now < max(b.shieldEnds, p.tackleAgain) {
		return
	}
	p.armedUntil = 0
	if b.carrier == p.place {
		if p.armed.kind == MarkCarry {
			return
		}
		b.at = m.pitch.onto(p.feet()) // a turn made since the last tick counts
	}
	aim := b.at.Cell().minus(p.at.Cell())
	if p.armed.kind == MarkKick && aim == (Cell{}) {
		return
	}
	if tackle {
		p.tackleAgain = m.now + tackleCooldown
		if m.random.Float64() >= tackleChance {
			return
		}
	}

	b.carrier, b.velocity = NoPlace, Point{}
	switch p.armed.kind {
	case MarkKick:
		b.velocity = kicked(aim, p.armed.strength)
	case MarkCarry:
		b.carrier, b.broughtIn = p.place, false
	}
	if b.touched.place != p.place { // so that dropping the ball and picking it up renews nothing
		b.shieldEnds = m.now + shieldTime
	}
	b.touched = touch{place: p.place, name: p.name, bot: p.driver != Person, time: m.now}
	m.reserved = games.Nobody
	m.log.mark(p.armed.kind)
}

// feet is where p would have a carried ball.
func (p *player) feet() Point { return p.at.plus(p.dribble().corner()) }

// kicked is the velocity of a ball kicked along aim.
func kicked(aim Cell, strength int) Point {
	way := aim.corner()
	return way.times(kickSpeed * float64(strength) / way.length())
}

// roll returns how far a loose ball travels in so many seconds, and its velocity by then.
func roll(velocity Point, seconds float64) (way, after Point) {
	speed := velocity.length()
	if speed <= friction*seconds {
		return velocity.times(speed / (2 * friction)), Point{}
	}
	loss := friction * seconds / speed
	return velocity.times(seconds * (1 - loss/2)), velocity.times(1 - loss)
}

// moveBall moves the ball for one tick, and reports where it crossed the line if it did.
func (m *Match) moveBall() (crossed Point, left bool) {
	b := &m.ball
	if b.carrier != NoPlace {
		feet := m.players[b.carrier].feet()
		b.at = m.pitch.onto(feet)
		if m.pitch.holds(feet.Cell()) {
			b.broughtIn = true
			return Point{}, false
		}
		return b.at, b.broughtIn || m.pitch.goalAt(b.at) == b.carrier.Team().Other()
	}
	way, velocity := roll(b.velocity, tickSeconds)
	next := b.at.plus(way)
	if m.pitch.onto(next) != next {
		return m.pitch.exit(b.at, next), true
	}
	b.at, b.velocity = next, velocity
	return Point{}, false
}
