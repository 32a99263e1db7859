package football

import "math"

const (
	glances    = 20
	glanceTime = 0.2 // seconds from one glance to the next
)

// flight is where the ball will be at each of the next few glances.
type flight struct {
	spots [glances]Point
	count int  // of spots in use
	out   bool // the last spot is where it leaves the pitch
}

// foresee follows a ball until it rests or leaves the pitch. A carried ball keeps its speed.
func (p Pitch) foresee(from, velocity Point, carried bool) flight {
	var f flight
	for moving := true; moving && !f.out && f.count < glances; f.count++ {
		seconds := float64(f.count) * glanceTime
		way, after := velocity.times(seconds), velocity
		if !carried {
			way, after = roll(velocity, seconds)
		}
		spot := from.plus(way)
		if p.onto(spot) != spot {
			spot, f.out = p.exit(from, spot), true
		}
		f.spots[f.count], moving = spot, after != Point{}
	}
	return f
}

func (f *flight) end() Point { return f.spots[f.count-1] }

// meeting is when and where a player can first have the ball in reach.
type meeting struct {
	seconds float64
	spot    Point
	late    bool // only after the ball has gone out
}

// meet works out the meeting for a player who sets off from at after delay seconds.
func (f *flight) meet(at Point, delay float64) meeting {
	const sureReach = reach - 0.5
	var run float64
	for i, spot := range f.spots[:f.count] {
		run = Point{
			clamp(math.Abs(spot.X-at.X)-sureReach, 0, math.MaxFloat64),
			clamp(math.Abs(spot.Y-at.Y)-sureReach, 0, math.MaxFloat64),
		}.span() / topSpeed
		if seconds := float64(i) * glanceTime; run == 0 || delay+run <= seconds {
			// Of two players who are both in time, the nearer one comes first.
			return meeting{seconds: seconds + run/10, spot: spot}
		}
	}
	return meeting{seconds: delay + run, spot: f.end(), late: f.out}
}
