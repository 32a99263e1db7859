package tictactoe

import (
	"fmt"
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

// The walk follows every move of the opponent and every cell that the bot draws from.
func TestHardNeverLoses(t *testing.T) {
	for bot := range games.Seat(2) {
		seen := map[Board]bool{}
		var walk func(m match)
		walk = func(m match) {
			if seen[m.view.Cells] {
				return
			}
			seen[m.view.Cells] = true
			if m.view.State.Winner == bot.Other() {
				t.Fatalf("%s lost: %q", MarkOf(bot), m.view.Cells)
			}
			view := m.View(m.due()).(View)
			moves := view.Moves()
			if view.State.Waits(bot) {
				moves = nil
				for _, cell := range bestCells(view, games.Hard) {
					moves = append(moves, Place(cell))
				}
			}
			for _, move := range moves {
				next := m
				if err := next.Apply(m.due(), move); err != nil {
					t.Fatal(err)
				}
				walk(next)
			}
		}
		walk(*position(t, ""))
		if len(seen) < 1000 {
			t.Errorf("the walk met only %d positions", len(seen))
		}
	}
}

func TestWhatEachLevelSees(t *testing.T) {
	for _, c := range []struct {
		name    string
		level   games.Level
		drawing string
		want    []games.Move
	}{
		{"easy takes a win", games.Easy, "X X .  O O .  . . .", []games.Move{"c1"}},
		{"normal blocks", games.Normal, "X X .  . O .  . . .", []games.Move{"c1"}},
		{"hard wins at once", games.Hard, "X X .  . X O  O . O", []games.Move{"b3", "c1"}},
		{"hard avoids a fork, in every way", games.Hard, "X . .  . O .  . . X", []games.Move{"a2", "b1", "b3", "c2"}},
	} {
		m := position(t, c.drawing)
		var got []games.Move
		for seed := range uint64(40) {
			got = append(got, Game{}.Bot(m.View(m.due()), c.level, gamestest.Random(seed)))
		}
		slices.Sort(got)
		if got = slices.Compact(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: played %q, want %q", c.name, got, c.want)
		}
	}
}

func duel(tb testing.TB, n int, a, b games.Level) (winsA, winsB int) {
	return gamestest.Duel(tb, Game{}, n, gamestest.Bot(Game{}, a), gamestest.Bot(Game{}, b))
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	levels := games.Levels()
	for i, level := range levels[1:] {
		if won, lost := duel(t, 60, level, levels[i]); won <= 2*lost {
			t.Errorf("%s won %d and lost %d against %s", level, won, lost, levels[i])
		}
	}
}

func BenchmarkBots(b *testing.B) {
	const matches = 2000
	levels := games.Levels()
	for i, level := range levels {
		for _, weaker := range levels[:i] {
			b.Run(fmt.Sprintf("%s-v-%s", level, weaker), func(b *testing.B) {
				for b.Loop() {
					won, lost := duel(b, matches, level, weaker)
					b.ReportMetric(100*float64(won)/matches, "%won")
					b.ReportMetric(100*float64(lost)/matches, "%lost")
				}
			})
		}
	}
}
