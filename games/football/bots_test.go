package football

import (
	"testing"
	"time"

	"parlor/games"
)

// season sums up matches. Play stalls while the clock runs and the ball stays
// within stallSpan columns of one spot without a goal; it has stuck if a stall outlasts stuckTime.
type season struct {
	matches, goals     int
	wins               [2]int
	ticks, cellChanges int
	longestStall       Ticks
}

const (
	stallSpan = 10
	stuckTime = 10 * second
)

func (n *season) play(m *Match) {
	s := m.Scene()
	spot, since := s.Ball.At, s.Left
	for s.Phase != FullTime {
		before := s
		s = m.after(1)
		n.ticks++
		for i := range s.Players {
			if s.Players[i].Cell != before.Players[i].Cell {
				n.cellChanges++
			}
		}
		if s.Ball.At.minus(spot).span() > stallSpan || s.Score != before.Score {
			spot, since = s.Ball.At, s.Left
		}
		n.longestStall = max(n.longestStall, since-s.Left)
	}
	n.matches++
	n.goals += len(s.Goals)
	for team := range games.Seat(2) {
		if s.Score[team] > s.Score[team.Other()] {
			n.wins[team]++
		}
	}
}

func playSeason(t testing.TB, s Settings, matches uint64) (n season) {
	for s.Seed = range matches {
		n.play(start(t, s))
	}
	return n
}

func (n *season) goalsPerMatch() float64  { return float64(n.goals) / float64(n.matches) }
func (n *season) changesPerTick() float64 { return float64(n.cellChanges) / float64(n.ticks) }

func (n *season) check(t testing.TB) {
	t.Helper()
	// A fair coin stays within three standard deviations.
	lead, decided := n.wins[Red]-n.wins[Blue], n.wins[Red]+n.wins[Blue]
	if lead*lead > 9*decided || n.goalsPerMatch() < 2 || n.goalsPerMatch() > 8 ||
		n.longestStall > stuckTime || n.changesPerTick() > 7 {
		t.Errorf("not good football: %+v", *n)
	}
}

func TestBotsPlayEvenFlowingMatches(t *testing.T) {
	n := playSeason(t, Settings{}, 12)
	n.check(t)
}

func TestBotsScoreOnOtherPitches(t *testing.T) {
	for _, pitch := range []Pitch{{40, 12}, {80, 20}, {160, 40}} {
		if n := playSeason(t, Settings{Pitch: pitch}, 1); n.goals == 0 || n.longestStall > stuckTime {
			t.Errorf("%v: %+v", pitch, n)
		}
	}
}

func TestEachLevelBeatsTheOneBefore(t *testing.T) {
	for _, levels := range [][2]games.Level{{games.Easy, games.Normal}, {games.Normal, games.Hard}} {
		if n := playSeason(t, Settings{Levels: levels}, 4); n.wins[Blue] <= n.wins[Red] {
			t.Errorf("%v won %v", levels, n.wins)
		}
	}
}

func TestPlayGoesOnAroundIdlePeopleEvenOneWithTheBall(t *testing.T) {
	for _, people := range [][2]int{{1, 0}, {1, 11}, {11, 0}, {5, 5}, {10, 10}} {
		m := start(t, Settings{Length: time.Minute})
		m.after(kickOffWait)
		m.reserved = games.Nobody
		m.Carry(stand(t, m, "ann", Red, Cell{56, 12}))
		want(t, "carrier", m.ball.carrier, 0)
		people[Red]--
		for team, count := range people {
			for range count {
				join(t, m, "idler", games.Seat(team))
			}
		}
		var n season
		if n.play(m); n.longestStall > stuckTime {
			t.Errorf("with %v more people, play stalled for %v", people, n.longestStall.Duration())
		}
	}
}

func TestBotsPassToAPersonAndNeverRobThem(t *testing.T) {
	m := start(t, Settings{})
	ann := join(t, m, "ann", Red)
	passes := 0
	for m.phase != FullTime {
		before := m.ball
		spot := m.station(ann)
		if chase := m.bots.chases[Red]; chase.place == ann && m.now-before.touched.time > second/2 {
			spot = chase.spot
		}
		m.runTo(&m.players[ann], spot)
		switch {
		case before.carrier == NoPlace && before.touched.place != ann:
			m.Carry(ann)
		case before.carrier == ann && m.now-before.touched.time > second:
			m.Kick(ann, 2)
		}
		m.Step()
		switch carrier := m.ball.carrier; {
		case carrier == before.carrier:
		case before.carrier == ann && carrier.Team() == Red:
			t.Fatalf("tick %d: %s robbed a teammate", m.now, carrier.botName())
		case carrier == ann && before.touched.place.Team() == Red && before.touched.bot:
			passes++
		}
	}
	if passes < 6 {
		t.Errorf("a person who kept their position and met the ball got only %d passes", passes)
	}
}

func BenchmarkBotMatches(b *testing.B) {
	var n season
	for b.Loop() {
		n = playSeason(b, Settings{}, 200)
	}
	n.check(b)
	b.ReportMetric(float64(n.wins[Red]), "red-wins")
	b.ReportMetric(float64(n.wins[Blue]), "blue-wins")
	b.ReportMetric(n.goalsPerMatch(), "goals/match")
	b.ReportMetric(n.longestStall.Duration().Seconds(), "longest-stall-s")
	b.ReportMetric(n.changesPerTick(), "cell-changes/tick")
}

// BenchmarkTick is one Step and one Scene with 22 bots.
func BenchmarkTick(b *testing.B) {
	b.ReportAllocs()
	m := start(b, Settings{})
	for b.Loop() {
		if m.after(1).Phase == FullTime {
			m = start(b, Settings{Seed: m.random.Uint64()})
		}
	}
}
