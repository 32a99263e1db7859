package hall

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"parlor/games"
	"parlor/store"
)

// bot is the part of a seat that only a bot's has.
type bot struct {
	level    games.Level
	seed     uint64
	turns    uint64 // with the seed, it makes each move repeatable whatever the timing
	moveAt   time.Time
	thinking bool
}

func checkLevel(level games.Level) error {
	if !slices.Contains(games.Levels(), level) {
		return fmt.Errorf("there is no bot of level %q; choose easy, normal or hard", level)
	}
	return nil
}

func botSeat(level games.Level) *seat {
	return &seat{player: store.Player{Kind: store.KindBot, Name: string(level) + " bot"}, bot: bot{level: level}}
}

func (s *seat) isBot() bool { return s.level != "" }

// cueBot sets the time of a bot's next move. It keeps to the game's pace only while its opponent races it.
func (t *table) cueBot(s *seat, due bool) {
	if !due {
		s.moveAt = time.Time{}
	} else if s.moveAt.IsZero() && !s.thinking {
		pause := t.hall.config.BotPause
		if t.status.Due[0] && t.status.Due[1] {
			pause *= time.Duration(1 + t.info.BotPace)
		}
		s.moveAt = time.Now().Add(pause)
	}
}

// think has a bot choose its move away from the table, when its turn for a processor comes.
func (t *table) think(seat games.Seat) {
	h, s, id, view := t.hall, t.seats[seat], t.id, t.views[seat+1]
	s.moveAt, s.thinking = time.Time{}, true
	s.turns++
	level, random := s.level, rand.New(rand.NewPCG(s.seed, s.turns))
	h.work.Go(func() {
		move, err := t.choose(id, view, level, random)
		_ = t.do(func() error {
			if current := t.id == id && t.inPlay() == nil; !current {
				return nil
			}
			if s.thinking = false; err == nil {
				err = t.play(seat, move)
			}
			if err != nil {
				h.config.Log.Error("bot failed", "match", id, "game", t.info.Name, "move", move, "error", err)
				t.annul("the bot failed")
			}
			return nil
		})
	})
}

// choose spends nothing on a match that ended while it waited, or whoever sits down and leaves could queue work without bound.
func (t *table) choose(id store.MatchID, view games.View, level games.Level, random *rand.Rand) (move games.Move, err error) {
	h := t.hall
	defer func() {
		if value := recover(); value != nil {
			h.LogPanic("bot", value)
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	err = h.thinking.Do(h.ctx, func() {
		if state := t.state.Load(); state.ID == id && state.Phase == Playing {
			move = t.game.Bot(view, level, random)
		}
	})
	if err != nil {
		return "", ErrClosing
	}
	return move, nil
}
