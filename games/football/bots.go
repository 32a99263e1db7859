package football

import (
	"fmt"
	"math"

	"parlor/games"
)

// skill is what sets the levels apart. None of it bends a rule: a weak bot just presses later, or not at all.
type skill struct {
	reaction Ticks   // the least time to notice an opponent's touch
	patience Ticks   // spent beside a carrier before tackling
	hands    float64 // the speed of an opponent's kick that it traps half the time
	whim     float64 // the noise in its judgement of a pass, in columns gained
}

func skillAt(level games.Level) (skill, error) {
	switch level {
	case games.Easy:
		return skill{reaction: 13, patience: 12, hands: 12, whim: 24}, nil
	case games.Normal:
		return skill{reaction: 8, patience: 7, hands: 17, whim: 10}, nil
	case games.Hard:
		return skill{reaction: 5, patience: 3, hands: 20, whim: 5}, nil
	}
	return skill{}, fmt.Errorf("there is no level %q; choose easy, normal or hard", level)
}

const (
	planTime    = second / 6 // between looks at the whole pitch
	idleTime    = 4 * second // after which bots stop counting on a person who does nothing
	slack       = 6.0        // columns that a bot's station may drift before it follows
	keeperBox   = 0.12       // the depth to which a keeper comes out
	keeperHands = 12.0       // how much faster a ball a keeper can trap
)

// The course's right goal line runs along the inner edge of its column and the
// left along the outer, so shots at Blue go in a cell sooner. Without this
// allowance for Blue's keeper, Red wins five matches to Blue's four.
const rightGoalHands = 0.3

// bots is everything that the bots remember.
type bots struct {
	skills [2]skill
	minds  [Places]mind
	chases [2]chase
	seen   touch // the last touch that they have planned for
}

// chase is who goes for the ball on a team's behalf, and to where. Bots leave it to a person who is named here.
type chase struct {
	place Place
	spot  Cell
}

type mind struct {
	station   Cell    // where it last decided to stand
	stationed bool    // it has decided
	busyUntil Ticks   // it presses nothing before then
	hands     float64 // the fastest that the current ball may be for it to trap it
	beside    Ticks   // how long a carried ball has been in reach
}

// planBots shares out the work, a few times a second and after every touch.
func (m *Match) planBots() {
	if touched := m.ball.touched; touched != m.bots.seen {
		m.bots.seen = touched
		m.startle(touched.place.Team())
	} else if m.now%planTime != 1 {
		return
	}
	velocity, carried := m.ball.velocity, m.ball.carrier != NoPlace
	if carried {
		velocity = m.players[m.ball.carrier].velocity
	}
	f := m.pitch.foresee(m.ball.at, velocity, carried)
	for team := range games.Seat(2) {
		m.bots.chases[team] = m.pickChaser(team, &f)
	}
	for place := range Place(Places) {
		mind, station := &m.bots.minds[place], m.station(place)
		if !mind.stationed || place.keeper() || station.minus(mind.station).corner().span() > slack {
			mind.station, mind.stationed = station, true
		}
	}
}

// startle makes the opponents of the team that touched the ball human: each
// takes a moment to react, and may find the ball too fast.
func (m *Match) startle(team games.Seat) {
	for place := range Place(Places) {
		mind, skill := &m.bots.minds[place], m.bots.skills[place.Team()]
		if place.Team() != team.Other() {
			mind.hands = math.Inf(1)
			continue
		}
		mind.hands = skill.hands * (0.5 + m.random.Float64())
		if place.keeper() {
			mind.hands += keeperHands + float64(place.Team())*rightGoalHands
		} else if m.now >= mind.busyUntil {
			mind.busyUntil = m.now + skill.reaction + Ticks(m.random.IntN(5))
		}
	}
}

func (m *Match) pickChaser(team games.Seat, f *flight) chase {
	best, soonest := chase{place: NoPlace}, math.Inf(1)
	carrier := m.ball.carrier
	if !m.mayPlay(team) || carrier.Team() == team && !m.idle(&m.players[carrier]) {
		return best
	}
	side := m.side(team)
	for i := range side {
		p := &side[i]
		// Bots press an opponent whatever people do, but leave them a loose ball.
		if p.driver == Person && (carrier != NoPlace || m.idle(p) || m.now-m.ball.touched.time > idleTime) {
			continue
		}
		meeting := f.meet(p.at, 0)
		switch {
		case p.driver == Person:
			meeting.seconds -= 0.6
		case p.place.keeper() && m.pitch.depth(team, meeting.spot) > keeperBox:
			meeting.seconds += 60 // only if nobody else will
		case p.place == m.ball.touched.place && m.ball.velocity != Point{}:
			meeting.seconds++ // a pass is for somebody else
		case p.place == m.bots.chases[team].place:
			meeting.seconds -= glanceTime
		}
		if meeting.seconds < soonest {
			best, soonest = chase{p.place, meeting.spot.Cell()}, meeting.seconds
		}
	}
	return best
}

func (m *Match) idle(p *player) bool { return p.driver == Person && m.now-p.stirred > idleTime }

// driveBot presses p's controls for this tick.
func (m *Match) driveBot(p *player) {
	mind, team := &m.bots.minds[p.place], p.place.Team()
	if m.ball.carrier == p.place {
		m.driveCarrier(p)
		return
	}
	if m.now < mind.busyUntil || !mind.stationed {
		return
	}
	chase := m.bots.chases[team]
	if chase.place == p.place {
		m.runTo(p, chase.spot)
	} else {
		m.runTo(p, mind.station)
	}

	theirs := m.ball.touched.place.Team() == team.Other()
	forPerson := chase.place != NoPlace && m.players[chase.place].driver == Person
	wanted := chase.place == p.place || theirs && (p.place.keeper() || !forPerson && m.ball.carrier == NoPlace)
	switch {
	case !wanted || !m.inReach(p):
		mind.beside = 0
	case m.ball.carrier != NoPlace:
		m.tackle(p)
	case m.canTrap(p):
		m.tap(p, action{kind: MarkCarry})
	}
}

// tap is an action for this tick only. Left armed, it might rob a teammate who got there first.
func (m *Match) tap(p *player, a action) {
	m.act(p, a)
	p.armedUntil = 0
}

// canTrap reports whether a bot gets its timing right. A ball is harder the faster and the wider it passes.
func (m *Match) canTrap(p *player) bool {
	speed := m.ball.velocity.length()
	if speed == 0 {
		return true
	}
	gap, v := m.ball.at.minus(p.at), m.ball.velocity
	wide := math.Abs(gap.X*v.Y-gap.Y*v.X) / speed
	return speed*(1+wide/6) <= m.bots.minds[p.place].hands
}

func (m *Match) tackle(p *player) {
	mind, carrier := &m.bots.minds[p.place], &m.players[m.ball.carrier]
	if carrier.place.Team() == p.place.Team() && !m.idle(carrier) {
		return
	}
	patience := m.bots.skills[p.place.Team()].patience
	if p.place.keeper() { // so that walking the ball in is a risk
		patience = 0
	}
	if mind.beside++; mind.beside <= patience || m.now < max(p.tackleAgain, m.ball.shieldEnds) {
		return
	}
	m.tap(p, action{kind: MarkCarry})
	if m.ball.carrier != p.place { // beaten, and visibly so
		p.run(Direction{})
		mind.busyUntil, mind.beside = m.now+second/2, 0
	}
}

// runTo heads straight for a cell at any distance, in runs as short as the control allows.
func (m *Match) runTo(p *player, to Cell) {
	way := to.minus(p.at.Cell())
	if p.arriving && p.target == to.middle() {
		return
	}
	if far := max(way.X, -way.X, way.Y, -way.Y); far > maxRun {
		way = way.corner().times(maxRun / float64(far)).plus(Point{0.5, 0.5}).Cell()
	}
	p.runBy(way, m.pitch)
}
