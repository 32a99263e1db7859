package football

import (
	"math"
	"testing"

	"parlor/games"
)

func TestKicksRollTheCoursesDistances(t *testing.T) {
	for strength, distance := range map[int]float64{-7: 10.67, 0: 10.67, 1: 10.67, 2: 42.67, 3: 96, 883269789: 96} {
		m := openPitch(t, Cell{5, 12})
		m.Kick(stand(t, m, "ann", Red, Cell{4, 12}), strength)
		if at := m.after(9 * second).Ball.At; math.Abs(at.X-5-distance) > 0.01 || at.Y != 12 {
			t.Errorf("strength %d ended at %v, want %v cells from (5, 12)", strength, at, distance)
		}
	}
}

func TestKickGoesAlongThePlayerToBallVector(t *testing.T) {
	m := openPitch(t, Cell{57, 12})
	m.Kick(stand(t, m, "ann", Red, Cell{55, 13}), 1)
	want(t, "ball", m.after(3*second).Ball.Cell, Cell{66, 7}) // 10.67 cells along (2, -1)
}

func TestNoKickFromTheBallsOwnCell(t *testing.T) {
	m := openPitch(t, Cell{57, 12})
	ann := stand(t, m, "ann", Red, Cell{57, 12})
	m.Kick(ann, 3)
	m.RunBy(ann, 2, 0)
	want(t, "ball", m.after(second).Ball.At, Point{57, 12})
}

func TestReachIsTwoCellsOnEachAxis(t *testing.T) {
	for dx := -3; dx <= 3; dx++ {
		for dy := -3; dy <= 3; dy++ {
			m := openPitch(t, Cell{57, 12})
			ann := stand(t, m, "ann", Red, Cell{57 + dx, 12 + dy})
			near := dx*dx < 9 && dy*dy < 9
			want(t, "shown in reach", m.Scene().Players[ann].Reach, near)
			m.Carry(ann)
			want(t, "picked up", m.after(1).Ball.Carrier == ann, near)
		}
	}
}

func TestAnEarlyActionStaysArmedForHalfASecond(t *testing.T) {
	// The ball comes into reach on tick 20.
	for pressed, stops := range map[Ticks]bool{2: false, 8: true} {
		m := openPitch(t, Cell{20, 12})
		bob := stand(t, m, "bob", Blue, Cell{32, 12})
		m.Kick(stand(t, m, "ann", Red, Cell{19, 12}), 2)
		m.after(pressed)
		m.Stop(bob)
		want(t, "stopped", m.after(6*second).Ball.Cell == Cell{30, 12}, stops)
	}
}

func TestCarriedBallSitsTowardTheOpposingGoalUntilStopped(t *testing.T) {
	for team, ball := range []Cell{{55, 14}, {53, 14}} {
		m := openPitch(t, Cell{57, 12})
		ann := stand(t, m, "ann", games.Seat(team), Cell{57, 11})
		m.Carry(ann)
		m.RunBy(ann, -3, 3)
		want(t, "carried", m.after(second).Ball.Cell, ball)
		m.Stop(ann)
		m.RunBy(ann, 5, 0)
		want(t, "left behind", m.after(second).Ball.Cell, ball)
	}
}

func TestSteeredCarrierKicksWhereTheyFace(t *testing.T) {
	for _, way := range directions() {
		m := openPitch(t, Cell{57, 12})
		ann := stand(t, m, "ann", Red, Cell{56, 12})
		m.Carry(ann)
		m.Run(ann, way)
		m.Run(ann, Direction{})
		m.Kick(ann, 1)
		went := m.after(second).Ball.At.minus(Cell{56, 12}.middle())
		want(t, "way", Direction{beyond(went.X, 1), beyond(went.Y, 1)}, way)
	}
}

func TestCarriedBallKeepsItsCellAtCellEdges(t *testing.T) {
	for _, way := range directions() {
		for x := 12; x < 20; x++ {
			m := openPitch(t, Cell{x, x - 3})
			ann := stand(t, m, "ann", Red, Cell{x, x - 3})
			m.Carry(ann)
			m.Run(ann, way)
			for range second {
				s := m.after(1)
				want(t, "player to ball", s.Ball.Cell.minus(s.Players[ann].Cell), way.stride())
			}
		}
	}
}

func TestScoringFromAnAngle(t *testing.T) {
	m := openPitch(t, Cell{98, 3})
	ann := stand(t, m, "ann", Red, Cell{96, 3})
	m.Carry(ann)
	m.Run(ann, Direction{1, 1})
	m.Kick(ann, 3)
	s, _ := until(t, m, Scored)
	want(t, "score", s.Score, [2]int{1, 0})
}

func TestGoalsAreRowsNineToFifteen(t *testing.T) {
	for row := range 25 {
		for team, from := range []Cell{{109, row}, {5, row}} {
			team := games.Seat(team)
			m := openPitch(t, from.plus(Cell{X: forward(team)}))
			m.Kick(stand(t, m, "ann", team, from), 1)
			s := m.after(second)
			goals, ball := 0, Cell{m.pitch.fromGoal(team.Other(), 0), row}
			if row >= 9 && row <= 15 {
				goals, ball = 1, []Cell{{111, 12}, {3, 12}}[team]
			}
			want(t, "goals", s.Score[team], goals)
			want(t, "restart", s.Ball.At, ball.corner())
			want(t, "reserved for", s.Reserved, team.Other())
		}
	}
}

func TestOwnGoalCountsForTheOtherTeamEvenIfItsScorerHasLeft(t *testing.T) {
	m := openPitch(t, Cell{4, 12})
	ann := stand(t, m, "ann", Red, Cell{5, 12})
	m.Kick(ann, 3)
	m.Leave(ann)
	s, _ := until(t, m, Scored)
	want(t, "goal", s.Goals[0], Goal{Team: Blue, Place: ann, Name: "ann", Own: true, Time: s.Tick})
}

func TestBallStopsWhereItCrossesTheLine(t *testing.T) {
	m := openPitch(t, Cell{50, 20})
	ann := stand(t, m, "ann", Red, Cell{49, 19})
	m.Kick(ann, 3)
	_, out := until(t, m, WentOut)
	want(t, "put out by", out.Place, ann)
	want(t, "restart for", out.Team, Blue)
	want(t, "ball", m.after(second).Ball.At, Point{54, 24})
}

func TestRestartIsReservedForFiveSecondsOrUntilTaken(t *testing.T) {
	for kind, from := range map[EventKind]Cell{WentOut: {111, 2}, Scored: {111, 12}} {
		for _, taken := range []bool{false, true} {
			m := openPitch(t, from.plus(Cell{X: 1}))
			ann, bob := stand(t, m, "ann", Red, from.minus(Cell{X: 1})), stand(t, m, "bob", Blue, from.plus(Cell{X: 1}))
			m.Kick(ann, 3)
			m.RunBy(ann, 2, 0)
			s, _ := until(t, m, kind)
			want(t, "reserved for", s.ReservedFor, 5*second)
			wait := 5 * second
			if taken {
				m.Stop(bob)
				wait = 0
			}
			m.after(second / 2)
			for m.Carry(ann); m.ball.carrier != ann && m.now < 9*second; m.Carry(ann) {
				m.Step()
			}
			want(t, "wait", m.now-s.Tick, max(wait, second/2))
		}
	}
}

func TestBallPickedUpOnTheLineGoesOutOnlyAfterComingIn(t *testing.T) {
	m := openPitch(t, Cell{50, 24})
	ann := stand(t, m, "ann", Red, Cell{50, 25})
	m.Carry(ann)
	want(t, "carrier outside", m.after(second).Ball.Carrier, ann)
	m.RunBy(ann, 0, -2)
	m.after(second)
	m.RunBy(ann, 0, 2)
	s, _ := until(t, m, WentOut)
	want(t, "restart", s.Ball.Cell, Cell{51, 24})
}

func TestTacklesWaitForTheShieldAndMashingGainsNothing(t *testing.T) {
	const duels = 500
	firstTime := 0
	for seed := range uint64(duels) {
		m := start(t, Settings{Open: true, Seed: seed})
		ann, bob := stand(t, m, "ann", Red, Cell{56, 12}), stand(t, m, "bob", Blue, Cell{58, 12})
		for m.Carry(ann); m.ball.carrier == ann && m.now < 60*second; {
			m.Step()
			for range 5 {
				m.Carry(bob)
			}
		}
		if m.now < shieldTime || (m.now-shieldTime)%tackleCooldown != 0 {
			t.Fatalf("seed %d: ball won on tick %d", seed, m.now)
		}
		if m.now == shieldTime {
			firstTime++
		}
	}
	if share := float64(firstTime) / duels; math.Abs(share-tackleChance) > 0.07 {
		t.Errorf("%.2f of first tackles won, want about %v", share, tackleChance)
	}
}
