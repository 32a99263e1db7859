package hall

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"parlor/games"
)

// ponderer is a toy whose bot takes a second over each move.
type ponderer struct {
	toy
	thoughts *atomic.Int64
}

func (p ponderer) Bot(view games.View, level games.Level, random *rand.Rand) games.Move {
	p.thoughts.Add(1)
	time.Sleep(time.Second)
	return p.toy.Bot(view, level, random)
}

func TestBotsDoNotThinkForMatchesThatWereLeft(t *testing.T) {
	var thoughts atomic.Int64
	inHall(t, func(f *fixture) {
		var chairs []*Chair
		for range 500 {
			chairs = append(chairs, sit(f.guest(), Request{Game: "toy", Bot: games.Easy, Order: Second}))
		}
		wait(botPause + moment)
		begun := thoughts.Load()
		for _, chair := range chairs {
			chair.Leave()
		}
		wait(time.Hour)
		f.equal([]any{begun > 0, thoughts.Load()}, []any{true, begun})
	}, func(c *Config) { c.Games[0] = ponderer{toy{name: "toy"}, &thoughts} })
}

func TestBotStopsDawdlingOnceItsOpponentIsOut(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.guest(), Request{Game: "hangman", Bot: games.Easy, Setup: games.Setup(`{"word":"parlor","attempts":6}`)})
		for _, letter := range "zqxjkv" {
			f.ok(ana.Play(games.Move(letter)))
		}
		wait(5*botPause + moment)
		before := ana.Latest().Moves
		wait(botPause)
		f.equal(ana.Latest().Moves, before+1)
	})
}
