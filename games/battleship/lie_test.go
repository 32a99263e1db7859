package battleship

import (
	"strings"
	"testing"

	"parlor/games"
)

// answering has blind seat 1 answer the shots of a drawing, in which o is a miss and a capital a hit on
// that kind, and then those of a list such as "a1 hit frigate, b1 miss". It stops short of the last answer.
func answering(tb testing.TB, drawing, then string) (m *match, last games.Move) {
	tb.Helper()
	answers := map[string]string{"o": "miss", "C": "hit carrier", "D": "hit destroyer", "F": "hit frigate", "S": "hit submarine"}
	var turns []string
	for cell, sign := range strings.Fields(drawing) {
		if sign != "." {
			turns = append(turns, Cell(cell).String()+" "+answers[sign])
		}
	}
	m = begin(tb, blindFleet, blindFleet)
	for _, turn := range append(turns, strings.Split(then, ", ")...) {
		if last != "" {
			play(tb, m, last, "a1", "miss")
		}
		cell, answer := split(games.Move(turn))
		play(tb, m, games.Move(cell))
		last = games.Move(answer)
	}
	return m, last
}

func TestLieLosesAndIsExplained(t *testing.T) {
	const (
		nearlySunk = `
			C C C C . . . . .
			D D D . . . . . .
			F F . . . . . . .
			F F . . . . . . .
			S . . . . . . . .`
		sinkFour = "e1 sunk carrier, d2 sunk destroyer, c3 sunk frigate, c4 sunk frigate, "
	)
	allWater := strings.Repeat(". ", fleetCells+1) + strings.Repeat("o ", seaCells-fleetCells-1)
	for _, c := range []struct {
		name, drawing, then string
		rule                Rule
		why                 string
	}{
		{"water stays water", "o", "a1 hit frigate", RuleRepeat, "a1 was water when it was first shot"},
		{"a ship stays put", "C", "a1 miss", RuleRepeat, "a1 was carrier when"},
		{"a repeat sinks nothing", "S", "a1 sunk submarine", RuleRepeat, "still afloat"},
		{"a wreck stays sunk", "S", "b1 sunk submarine, a1 hit submarine", RuleRepeat, "sunk by now"},
		{"a repeat ends nothing", nearlySunk, sinkFour + "a5 last", RuleRepeat, "cannot sink the last ship"},
		{"the end comes no sooner than hit 17", "", "a1 last", RuleLast, "hit 1 cannot sink its last ship"},
		{"the end comes no later than hit 17", nearlySunk, sinkFour + "b5 sunk submarine", RuleLast, "hit 17 sinks the last ship"},
		{"there is one submarine", "S", "b1 sunk submarine, i9 hit submarine", RuleCount, "only 2 submarine cells"},
		{"there are 64 cells of water", allWater, "i2 miss, a1 miss", RuleCount, "only 64 cells of water"},
		{"a ship is straight", "D D", "b2 hit destroyer", RuleLine, "(a1, b1, b2) are not within 4 cells"},
		{"a ship does not wrap", ". . . . . . . . S", "a2 sunk submarine", RuleLine, "(i1, a2)"},
		{"a ship sinks no sooner", "C C", "c1 sunk carrier", RuleSinking, "carrier hit 3 cannot sink"},
		{"a ship sinks no later", "D D D", "d1 hit destroyer", RuleSinking, "destroyer hit 4 must sink"},
		{"five hits sink a frigate", "F F . F F", "c1 hit frigate", RuleSinking, "frigate hit 5 must sink"},
		{"the last ship is in one piece", nearlySunk, sinkFour + "i9 last", RuleLine, "(a5, i9)"},
		{"a ship needs room", "C . . . o", "a5 miss", RuleFleet, "no place is left where a carrier"},
		{"there are two frigates", "F . . . F", "i9 hit frigate", RuleFleet, "no five ships fit"},
		{"ships do not cross", `
			o S o . . . . . .
			D . . . . . . . .`, "a3 miss", RuleFleet, "no five ships fit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, last := answering(t, c.drawing, c.then)
			before := len(m.sides[1].public.Shots)
			play(t, m, last)
			v := m.seen(games.Nobody)
			if v.Last.Type != Lied || v.State.Winner != 0 || len(v.Seas[1].Shots) != before {
				t.Fatalf("%s The status is %+v", m.told(), v.State)
			}
			if told := m.told(); v.Last.Lie.Rule != c.rule || !strings.HasPrefix(told, "bo answered") || !strings.Contains(told, c.why) {
				t.Errorf("rule %q: %s", v.Last.Lie.Rule, told)
			}
		})
	}
}

func TestThreeFrigateHitsInARowNeedNotSinkOne(t *testing.T) {
	m, last := answering(t, ". F F", "d1 hit frigate")
	play(t, m, last)
	wantTold(t, m, "ana shot at d1 and hit a frigate.")
}

// BenchmarkCheck times the longest search that hill climbing over a million positions found:
// about a thousand placings, before it is plain that two frigates cannot cover these three hits.
func BenchmarkCheck(b *testing.B) {
	m, last := answering(b, `
		. o . . . . . . o
		. o o o . . o o .
		. . . o . . o o o
		. . o . . . o . o
		. o . . o . o . o
		. . . F . . . S .
		. o o . o . o . o
		. . o . o o . F .
		o o o . o . . . .`, "f5 hit frigate")
	for b.Loop() {
		trial := *m
		if err := trial.Apply(1, last); err != nil || trial.last.Type != Lied {
			b.Fatal(trial.told(), err)
		}
	}
}
