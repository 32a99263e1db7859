package football

import (
	"math"

	"parlor/games"
)

const (
	settleTime = second * 2 / 3 // before a bot does anything with a ball that it has just won
	shotRange  = 26.0           // columns
	pressRange = 7.0            // columns within which an opponent hurries a carrier
)

func directions() [8]Direction {
	return [...]Direction{{1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, 1}, {0, -1}}
}

// strike is a kick that a carrier could make, and its worth in columns gained.
type strike struct {
	way      Direction
	strength int
	worth    float64
}

// driveCarrier has a bot shoot, pass or run with the ball. Like a person it aims by turning, so it has eight ways to choose from.
func (m *Match) driveCarrier(p *player) {
	held := m.now - m.ball.touched.time
	if held%planTime != 1 {
		return
	}
	if held > settleTime {
		if kick, ok := m.pickStrike(p, held); ok {
			p.run(kick.way)
			m.tap(p, action{kind: MarkKick, strength: kick.strength})
			p.run(Direction{})
			m.bots.minds[p.place].busyUntil = m.now + second/3
			return
		}
	}
	p.run(m.pickDribble(p))
}

func (m *Match) pickStrike(p *player, held Ticks) (strike, bool) {
	team := p.place.Team()
	pressed := m.room(team, m.ball.at) < pressRange
	toGoal := m.toGoal(team, p.at)
	best := strike{worth: math.Inf(-1)}
	for _, way := range directions() {
		from := p.at.plus(way.stride().corner())
		if !m.pitch.holds(from.Cell()) {
			continue
		}
		from = m.pitch.onto(from)
		for strength := 1; strength <= maxStrength; strength++ {
			f := m.pitch.foresee(from, kicked(way.stride(), strength), false)
			goal := games.Nobody
			if f.out {
				goal = m.pitch.goalAt(f.end())
			}
			worth := math.Inf(-1)
			switch {
			case goal == team.Other() && strength == maxStrength && toGoal < shotRange:
				worth = 10 + 2*(shotRange-toGoal) + 10*m.random.Float64()
			case goal != team:
				worth = m.passWorth(p, &f)
			}
			if worth > best.worth {
				best = strike{way, strength, worth}
			}
		}
	}

	// The longer a bot has had the ball, the less it asks of a kick.
	enough := 32 - 6*held.Duration().Seconds()
	if pressed || p.place.keeper() {
		enough -= 16
	}
	return best, best.worth > enough
}

// passWorth weighs the ground that a pass gains against the risk that an opponent is there first.
func (m *Match) passWorth(from *player, f *flight) float64 {
	team := from.place.Team()
	var receiver *player
	ours, theirs := meeting{seconds: math.Inf(1)}, math.Inf(1)
	side := m.side(team)
	for i := range side {
		if p := &side[i]; p != from && !p.place.keeper() && !m.idle(p) {
			delay := 0.1
			if p.driver == Person {
				delay = 0.6
			}
			if meeting := f.meet(p.at, delay); !meeting.late && meeting.seconds < ours.seconds {
				receiver, ours = p, meeting
			}
		}
	}
	if receiver == nil || ours.spot.minus(from.at).span() < pressRange {
		return math.Inf(-1)
	}
	side = m.side(team.Other())
	for i := range side {
		theirs = min(theirs, f.meet(side[i].at, 0.5).seconds)
	}

	worth := 0.7*(m.toGoal(team, from.at)-m.toGoal(team, ours.spot)) +
		clamp(25*(theirs-ours.seconds), -40, 10) +
		m.bots.skills[team].whim*(m.random.Float64()-0.5)
	if receiver.driver == Person {
		worth += 22
	}
	return worth
}

// pickDribble looks for ground toward the goal and room from opponents, inside the lines.
func (m *Match) pickDribble(p *player) Direction {
	team := p.place.Team()
	best, most := Direction{X: forward(team)}, math.Inf(-1)
	for _, way := range directions() {
		ahead := p.at.plus(way.stride().corner()).plus(way.velocity().times(0.4))
		worth := -m.toGoal(team, ahead) + 0.7*min(m.room(team, ahead), pressRange) + m.random.Float64()
		if over := ahead.minus(m.pitch.onto(ahead)).span(); over > 0 && m.pitch.goalAt(ahead) != team.Other() {
			worth -= 20 + over
		}
		if way == p.facing {
			worth++ // no dithering
		}
		if worth > most {
			best, most = way, worth
		}
	}
	return best
}

// toGoal is the distance from at to the middle of the goal that team attacks.
func (m *Match) toGoal(team games.Seat, at Point) float64 {
	return Cell{m.pitch.fromGoal(team.Other(), -2), m.pitch.Centre().Y}.middle().minus(at).span()
}

// room is the distance from at to team's nearest opponent.
func (m *Match) room(team games.Seat, at Point) float64 {
	nearest, side := math.Inf(1), m.side(team.Other())
	for i := range side {
		nearest = min(nearest, side[i].at.minus(at).span())
	}
	return nearest
}
