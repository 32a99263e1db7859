package battleship

import (
	"fmt"
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

// averageShots is what a level needs to sink a random fleet. Its opponent shoots at a1 for ever.
func averageShots(tb testing.TB, level games.Level, matches int, blind bool) float64 {
	shots := 0
	for seed := range uint64(matches) {
		random := gamestest.Random(seed)
		r := newRange(tb, RandomFleet(random), blind)
		for ; !r.status.Over; shots++ {
			r.shoot(Game{}.Bot(r.View(0), level, random))
		}
	}
	return float64(shots) / float64(matches)
}

func duel(tb testing.TB, n int, a, b games.Level) (winsA, winsB int) {
	return gamestest.Duel(tb, Game{}, n, gamestest.Bot(Game{}, a), gamestest.Bot(Game{}, b))
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	levels := games.Levels()
	for i, level := range levels[1:] {
		if won, lost := duel(t, 150, level, levels[i]); 2*won <= 3*lost {
			t.Errorf("%s won %d and lost %d against %s", level, won, lost, levels[i])
		}
	}
}

func TestHardSinksAFleetIn39Shots(t *testing.T) {
	if shots := averageShots(t, games.Hard, 400, false); shots > 39 {
		t.Errorf("it took %.1f on average", shots)
	}
}

func TestWhereEachLevelShoots(t *testing.T) {
	r := newRange(t, harbour(t), false)
	r.shoot("b1", "c1")
	for level, want := range map[games.Level][]games.Move{
		games.Easy:   {"a1", "b2", "c2", "d1"},
		games.Normal: {"a1", "d1"},
		games.Hard:   {"d1", "e1"}, // in both of the carrier's berths
	} {
		for seed := range uint64(20) {
			if move := (Game{}).Bot(r.View(0), level, gamestest.Random(seed)); !slices.Contains(want, move) {
				t.Errorf("%s shot at %s, want one of %q", level, move, want)
			}
		}
	}
}

func BenchmarkBots(b *testing.B) {
	const matches = 2000
	levels := games.Levels()
	for i, level := range levels {
		b.Run(string(level), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(averageShots(b, level, matches, false), "shots")
				b.ReportMetric(averageShots(b, level, matches, true), "shots-at-blind")
			}
		})
		for _, weaker := range levels[:i] {
			b.Run(fmt.Sprintf("%s-v-%s", level, weaker), func(b *testing.B) {
				for b.Loop() {
					won, _ := duel(b, matches, level, weaker)
					b.ReportMetric(100*float64(won)/matches, "%won")
				}
			})
		}
	}
}
