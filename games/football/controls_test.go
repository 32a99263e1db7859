package football

import (
	"math"
	"testing"
)

func TestTopSpeedIsTheSameEveryWayHoweverMuchInput(t *testing.T) {
	for _, way := range directions() {
		for name, control := range map[string]func(*Match, Place){
			"Run":   func(m *Match, p Place) { m.Run(p, Direction{way.X * 9, way.Y * 9}) },
			"RunBy": func(m *Match, p Place) { m.RunBy(p, way.X*1000, way.Y*1000) },
		} {
			for _, flood := range []int{1, 50} {
				m := openPitch(t, Cell{})
				ann := stand(t, m, "ann", Red, Cell{57, 12})
				for range second {
					for range flood {
						control(m, ann)
					}
					m.Step()
				}
				if ran := m.players[ann].at.minus(Cell{57, 12}.middle()).span(); math.Abs(ran-topSpeed) > 0.05 {
					t.Errorf("%s %v, %d times a tick: ran %.2f columns in a second", name, way, flood, ran)
				}
			}
		}
	}
}

func TestRunByStopsExactlyOnItsCellCappedAtFive(t *testing.T) {
	for dx := -7; dx <= 7; dx++ {
		for dy := -7; dy <= 7; dy++ {
			m := openPitch(t, Cell{})
			ann := stand(t, m, "ann", Red, Cell{57, 12})
			m.RunBy(ann, dx, dy)
			target := Cell{57 + max(-5, min(dx, 5)), 12 + max(-5, min(dy, 5))}
			want(t, "place", m.after(second * 6 / 5).Players[ann].At, target.middle())
		}
	}
}

func TestNewRunByReplacesWhatIsLeft(t *testing.T) {
	m := openPitch(t, Cell{})
	ann := stand(t, m, "ann", Red, Cell{57, 12})
	m.RunBy(ann, 5, 0)
	want(t, "midway", m.after(6).Players[ann].Cell, Cell{59, 12})
	m.RunBy(ann, 0, -1)
	want(t, "end", m.after(second).Players[ann].Cell, Cell{59, 11})
}

func TestRunGoesOnUntilHaltedOrAtTheFence(t *testing.T) {
	m := openPitch(t, Cell{})
	ann := stand(t, m, "ann", Red, Cell{57, 12})
	m.Run(ann, Direction{X: -1})
	m.after(2 * second)
	m.Run(ann, Direction{})
	p := m.after(second).Players[ann]
	want(t, "halted", p.Cell, Cell{37, 12})
	want(t, "facing", p.Facing, Direction{X: -1})
	m.Run(ann, Direction{-1, -1})
	want(t, "top left", m.after(9 * second).Players[ann].Cell, Cell{-2, -1})
	m.Run(ann, Direction{1, 1})
	want(t, "bottom right", m.after(20 * second).Players[ann].Cell, Cell{116, 25})
}
