package football

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlor/games"
)

func TestBadSettingsAreRefused(t *testing.T) {
	for _, s := range []Settings{
		{Pitch: Pitch{25, 115}}, {Pitch: Pitch{115, 0}}, {Pitch: Pitch{9999, 25}},
		{Length: -time.Minute}, {Length: math.MaxInt64}, {Levels: [2]games.Level{games.Easy, "brutal"}},
	} {
		if _, err := New(s); err == nil {
			t.Errorf("accepted %+v", s)
		}
	}
}

func TestTimedMatchRunsFromKickOffToFullTime(t *testing.T) {
	m := start(t, Settings{Length: 10 * time.Second})
	ann := stand(t, m, "ann", m.reserved, Cell{56, 12})
	m.Kick(ann, 3)
	s := m.after(kickOffWait - 1)
	want(t, "phase", s.Phase, KickOff)
	want(t, "ball", s.Ball.Cell, Cell{57, 12})
	want(t, "clock", s.Left.Duration(), 10*time.Second)

	s, _ = until(t, m, Ended)
	want(t, "phase", s.Phase, FullTime)
	want(t, "clock", s.Left, 0)
	m.Run(ann, Direction{X: 1})
	want(t, "frozen", reflect.DeepEqual(m.after(second), s), true)
	_, err := m.Join("bob", Blue)
	want(t, "late join", err, games.ErrOver)
}

func TestCelebrationStopsTheClockThenTheConcedingTeamRestarts(t *testing.T) {
	m := start(t, Settings{})
	m.after(kickOffWait)
	m.putBall(Point{114, 9})
	m.reserved = games.Nobody
	m.Kick(stand(t, m, "ann", Red, Cell{113, 9}), 3)
	goal, _ := until(t, m, Scored)
	want(t, "phase", goal.Phase, Celebrating)
	s := m.after(goal.Pause)
	want(t, "phase", s.Phase, Playing)
	want(t, "clock", s.Left, goal.Left)
	want(t, "ball", s.Ball.Cell, Cell{111, 12})
	want(t, "reserved", s.Reserved, Blue)
	want(t, "reserved for", s.ReservedFor, 5*second)
}

func TestPeopleWaitAtTheTouchlineAndTakeTheKeepersPlaceLast(t *testing.T) {
	m := start(t, Settings{})
	for team, first := range []int{52, 62} {
		team := games.Seat(team)
		for i := range TeamSize {
			place := join(t, m, fmt.Sprint("p", team, i), team)
			p := m.after(3).Players[place]
			want(t, "waits on", p.Cell, Cell{first - 4*i*forward(team), 25})
			want(t, "keeper", p.Keeper, i == 10)
		}
		m.Hold(Place(team) * TeamSize)
		_, err := m.Join("twelfth", team)
		want(t, "twelfth", err, ErrTeamFull)
	}
	_, err := m.Join("ann", games.Nobody)
	want(t, "no team", err, ErrNoTeam)
}

func TestBotPlaysAHeldPlaceAndGivesItBack(t *testing.T) {
	m := start(t, Settings{})
	ann := join(t, m, "ann", Red)
	m.Hold(ann)
	p := m.after(2 * second).Players[ann]
	want(t, "name", p.Name, "ann")
	want(t, "walked on", p.Cell.Y < 20, true)
	m.Reclaim(ann)
	want(t, "stands", m.after(second).Players[ann].At, p.At)
	m.Leave(ann)
	want(t, "driver", m.Scene().Players[ann].Driver, Bot)
	want(t, "name", m.Scene().Players[ann].Name, "bot 11")
}

func TestLeavingTheOpenPitchEmptiesThePlaceAndReleasesTheBall(t *testing.T) {
	m := openPitch(t, Cell{57, 12})
	ann := stand(t, m, "ann", Red, Cell{56, 12})
	m.Carry(ann)
	m.RunBy(ann, 1, 0)
	m.RunBy(ann, 0, 0)
	m.Leave(ann)
	s := m.after(1)
	want(t, "driver", s.Players[ann].Driver, Empty)
	want(t, "ball", s.Ball, Ball{Cell{57, 12}, Point{57, 12}, NoPlace})
	want(t, "strip", s.Strip, [StripLength]Mark{'e', 'n', 'c', 'l'})
}

func TestSameSeedSameMatch(t *testing.T) {
	play := func(seed uint64) *Scene { return start(t, Settings{Seed: seed}).after(30 * second) }
	want(t, "same seed", reflect.DeepEqual(play(1), play(1)), true)
	want(t, "another seed", reflect.DeepEqual(play(1), play(2)), false)
}

func TestSceneIsOneAllocationAndStepIsNone(t *testing.T) {
	m := start(t, Settings{})
	var s *Scene
	want(t, "allocations", testing.AllocsPerRun(200, func() { s = m.after(1) }), 1)
	want(t, "phase", s.Phase, Playing)
}

// meddle makes one random call, as any mix of clients might.
func meddle(t *rapid.T, m *Match) {
	place := Place(rapid.SampledFrom([]int{0, 1, 11, 12, 0, 11, 10, -1, Places}).Draw(t, "place"))
	number := rapid.OneOf(rapid.IntRange(-3, 3), rapid.Int())
	x, y := number.Draw(t, "x"), number.Draw(t, "y")
	switch rapid.IntRange(0, 10).Draw(t, "call") {
	case 0:
		m.Run(place, Direction{x, y})
	case 1:
		m.RunBy(place, x, y)
	case 2:
		m.Kick(place, x)
	case 3:
		m.Carry(place)
	case 4:
		m.Stop(place)
	case 5:
		m.Hold(place)
	case 6:
		m.Reclaim(place)
	case 7:
		m.Leave(place)
	case 8:
		_, _ = m.Join("ann", games.Seat(x)) // refusals are part of the mix
	default: // random runs would seldom find the ball
		if p := m.person(place); p != nil {
			p.at = m.pitch.confine(m.ball.at.Cell().plus(Cell{x % 3, y % 3}).middle())
			m.Carry(place)
		}
	}
}

func breach(before, s *Scene) error {
	var goals [2]int
	for _, goal := range s.Goals {
		goals[goal.Team]++
	}
	carrier := s.Ball.Carrier
	switch {
	case s.Pitch.onto(s.Ball.At) != s.Ball.At:
		return errors.New("the ball is off the pitch")
	case goals != s.Score:
		return errors.New("the goals do not add up to the score")
	case carrier != NoPlace && (!s.Players[carrier].Reach || s.Reserved != games.Nobody):
		return errors.New("the carrier cannot have the ball")
	case s.ReservedFor < 0 || s.ReservedFor > reservationTime || s.Left > before.Left:
		return errors.New("a clock is wrong")
	case s.Open && s.Phase != Playing:
		return errors.New("the open pitch paused")
	}
	for i, p := range s.Players {
		switch {
		case s.Pitch.confine(p.At) != p.At:
			return fmt.Errorf("%+v is over the fence", p)
		case p.At.minus(before.Players[i].At).span() > topSpeed*tickSeconds+1e-6:
			return fmt.Errorf("%+v is too fast", p)
		case s.Open && p.Driver == Bot || !s.Open && p.Driver == Empty:
			return fmt.Errorf("%+v has the wrong driver", p)
		}
	}
	return nil
}

func TestRandomInputBreaksNoRuleChangesNoOldSceneAndLosesNoEvent(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := start(t, Settings{
			Pitch:  Pitch{rapid.IntRange(40, 130).Draw(rt, "width"), rapid.IntRange(12, 30).Draw(rt, "height")},
			Open:   rapid.Bool().Draw(rt, "open"),
			Length: 25 * time.Second,
			Seed:   rapid.Uint64().Draw(rt, "seed"),
		})
		join(t, m, "ann", Red)
		join(t, m, "bob", Blue)
		seen := 0
		for range 80 {
			old := m.Scene()
			events, goals := slices.Clone(old.Events), slices.Clone(old.Goals)
			meddle(rt, m)
			s := m.Scene()
			for range rapid.IntRange(0, TickRate).Draw(rt, "ticks") {
				before := s
				s = m.after(1)
				if err := breach(before, s); err != nil {
					rt.Fatal(err)
				}
			}
			for _, event := range s.Since(seen) {
				if seen++; event.Seq != seen {
					rt.Fatalf("got event %d, want %d", event.Seq, seen)
				}
			}
			if seen != m.log.seq || !slices.Equal(old.Events, events) || !slices.Equal(old.Goals, goals) {
				rt.Fatalf("saw %d of %d events, or an old scene changed", seen, m.log.seq)
			}
		}
	})
}
