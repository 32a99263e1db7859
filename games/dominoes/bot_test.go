package dominoes

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

func heaviestFirst(seen games.View, _ *rand.Rand) games.Move {
	view := seen.(View)
	options := view.options()
	if len(options) == 0 {
		return view.forced()
	}
	return slices.MaxFunc(options, func(a, b option) int { return cmp.Compare(a.tile.Pips(), b.tile.Pips()) }).move()
}

type pairing struct {
	name             string
	stronger, weaker gamestest.Player
}

func ladder() []pairing {
	bot := func(level games.Level) gamestest.Player { return gamestest.Bot(Game{}, level) }
	return []pairing{
		{"normal-v-easy", bot(games.Normal), bot(games.Easy)},
		{"hard-v-normal", bot(games.Hard), bot(games.Normal)},
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, p := range ladder() {
		if won, lost := gamestest.Duel(t, Game{}, 60, p.stronger, p.weaker); won <= lost {
			t.Errorf("%s: won %d and lost %d", p.name, won, lost)
		}
	}
}

func TestImaginedDealsAgreeWithTheView(t *testing.T) {
	random := gamestest.Random(1)
	everyPosition(t, func(m *match) {
		view := m.View(m.turn).(View)
		guess, rival := imagine(&view, nil, random), m.turn.Other()
		if guess.hands[m.turn] != m.hands[m.turn] || len(guess.pile) != len(m.pile) ||
			guess.hands[rival]|setOf(guess.pile...) != m.hands[rival]|setOf(m.pile...) {
			t.Fatalf("imagined %+v for %+v", guess, m.position)
		}
		wantLacksTrue(t, m.lacks[rival], guess.hands[rival])
	})
}

// BenchmarkBots reports the share of decided games that the first-named player wins.
func BenchmarkBots(b *testing.B) {
	const matches = 2000
	for _, p := range append(ladder(), pairing{"hard-v-heaviest", gamestest.Bot(Game{}, games.Hard), heaviestFirst}) {
		b.Run(p.name, func(b *testing.B) {
			var won, lost int
			for b.Loop() {
				won, lost = gamestest.Duel(b, Game{}, matches, p.stronger, p.weaker)
			}
			b.ReportMetric(100*float64(won)/float64(won+lost), "%won")
			b.ReportMetric(100*float64(matches-won-lost)/matches, "%drawn")
		})
	}
}

// BenchmarkHardMove times a first move, which has the longest rollouts.
func BenchmarkHardMove(b *testing.B) {
	view := dealt(b, "6-6 0-0 1-0 2-0 3-0 4-0 5-0", "6-1 6-2 6-3 1-1 2-1 3-1 4-1").View(1)
	random := gamestest.Random(1)
	for b.Loop() {
		Game{}.Bot(view, games.Hard, random)
	}
}
