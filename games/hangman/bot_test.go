package hangman

import (
	"math/rand/v2"
	"slices"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

// frequencyOrder tries the letters from the commonest in the list down, whatever it sees.
func frequencyOrder(game Game) gamestest.Player {
	return func(seen games.View, _ *rand.Rand) games.Move {
		view := seen.(View)
		frequency := game.lexicon(view.Language).frequency
		return Guess(slices.MaxFunc(view.Mine().untried(), func(a, b byte) int { return frequency[a-'a'] - frequency[b-'a'] }))
	}
}

type pairing struct {
	name             string
	stronger, weaker gamestest.Player
}

func pairings(game Game) []pairing {
	easy, normal, hard := gamestest.Bot(game, games.Easy), gamestest.Bot(game, games.Normal), gamestest.Bot(game, games.Hard)
	return []pairing{
		{"normal-v-easy", normal, easy},
		{"hard-v-normal", hard, normal},
		{"normal-v-frequency", normal, frequencyOrder(game)},
		{"hard-v-frequency", hard, frequencyOrder(game)},
	}
}

// solves reports whether a player alone finds the word of a set-up.
func solves(tb testing.TB, setup games.Setup, player gamestest.Player, random *rand.Rand) bool {
	tb.Helper()
	m := start(tb, setup)
	for !m.status.Over {
		if err := m.Apply(0, player(m.View(0), random)); err != nil {
			tb.Fatal(err)
		}
	}
	return m.status.Winner == 0
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	game := New()
	for _, p := range pairings(game) {
		if won, lost := gamestest.Duel(t, game, 200, p.stronger, p.weaker); won < 2*lost || won == 0 {
			t.Errorf("%s: won %d and lost %d", p.name, won, lost)
		}
	}
}

func TestHardBotUsesTheListOfTheMatchsLanguage(t *testing.T) {
	game := New()
	for language, c := range map[Language]struct{ word, tried, next string }{
		English: {"zebra", "ebra", "z"},
		Spanish: {"cebra", "ebra", "c"},
	} {
		m := newMatch(deal{Word: c.word, Attempts: 6, Language: language})
		want(t, game.Bot(guess(t, m, 0, c.tried), games.Hard, gamestest.Random(1)), games.Move(c.next))
	}
}

func TestBotsFinishAWordThatIsInNoList(t *testing.T) {
	game, setup := New(), games.NewSetup(deal{Word: "zzqxjkvw", Attempts: len(alphabet), Solo: true})
	for _, level := range games.Levels() {
		want(t, solves(t, setup, gamestest.Bot(game, level), gamestest.Random(1)), true)
	}
}

// BenchmarkBots reports the share of decided races that the first-named player wins, and the share
// of words that each player finds alone.
func BenchmarkBots(b *testing.B) {
	const matches = 2000
	game := New()
	for _, p := range pairings(game) {
		b.Run(p.name, func(b *testing.B) {
			var won, lost int
			for b.Loop() {
				won, lost = gamestest.Duel(b, game, matches, p.stronger, p.weaker)
			}
			b.ReportMetric(100*float64(won)/float64(won+lost), "%won")
			b.ReportMetric(100*float64(matches-won-lost)/matches, "%drawn")
		})
	}
	alone := func(name string, player gamestest.Player) {
		b.Run(name+"-alone", func(b *testing.B) {
			for b.Loop() {
				for _, language := range game.Info().Variants {
					found := 0
					for seed := range uint64(matches) {
						random := gamestest.Random(seed)
						if solves(b, game.Deal(games.Terms{Solo: true, Variant: language}, random), player, random) {
							found++
						}
					}
					b.ReportMetric(100*float64(found)/matches, "%"+language)
				}
			}
		})
	}
	alone("frequency", frequencyOrder(game))
	for _, level := range games.Levels() {
		alone(string(level), gamestest.Bot(game, level))
	}
}
