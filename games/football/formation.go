package football

import "parlor/games"

// post is a role's spot in the formation with the ball on the centre spot.
type post struct {
	depth float64 // from 0 at its own goal to 1 at the other
	lane  float64 // from -1 at one touchline to 1 at the other
}

// posts is a 4-3-3, in the order in which people take its places.
func posts() [TeamSize - 1]post {
	return [...]post{
		{0.62, 0}, {0.58, -0.65}, {0.58, 0.65},
		{0.40, 0.05}, {0.43, -0.5}, {0.43, 0.5},
		{0.25, -0.75}, {0.25, 0.75}, {0.20, -0.25}, {0.20, 0.25},
	}
}

// depth is how far up the pitch at lies for team, from 0 to 1.
func (p Pitch) depth(team games.Seat, at Point) float64 {
	return float64((at.Cell().X-p.fromGoal(team, 0))*forward(team)) / float64(p.Width-1)
}

// station is where place stands when the ball is somebody else's business.
// The whole team slides with the ball, and pushes up when it has it.
func (m *Match) station(place Place) Cell {
	team, centre := place.Team(), m.pitch.Centre()
	drift := float64(m.ball.at.Cell().Y - centre.Y)
	if place.keeper() {
		_, bottom := m.pitch.GoalRows()
		room := bottom - centre.Y - 1
		return Cell{m.pitch.goalSpot(team).X, centre.Y + clamp(int(drift/3), -room, room)}
	}

	post := posts()[place.role()]
	depth := post.depth + 0.5*(m.pitch.depth(team, m.ball.at)-0.5)
	switch {
	case m.phase == KickOff && team == m.reserved:
		depth = post.depth * 0.77
	case m.phase == KickOff:
		depth = post.depth * 0.68
	case m.phase == Celebrating && team != m.reserved:
		depth = post.depth // back off, so that the restart is no gift
	case m.possession() == team:
		depth += 0.07
	default:
		depth -= 0.03
		post.lane *= 0.8
	}
	row := post.lane*float64(forward(team)*(centre.Y-1)) + drift/5
	return Cell{
		m.pitch.fromGoal(team, int(clamp(depth, 0.07, 0.9)*float64(m.pitch.Width-1))),
		clamp(centre.Y+int(row), 1, m.pitch.Height-2),
	}
}

// possession is the team that has the ball or is about to, or nobody.
func (m *Match) possession() games.Seat {
	if m.reserved != games.Nobody {
		return m.reserved
	}
	return m.ball.touched.place.Team()
}
