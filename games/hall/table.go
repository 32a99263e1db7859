package hall

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games"
	"parlor/store"
)

// table owns one match at a time. It takes moves in order, and never waits for a socket, the disk or a bot.
type table struct {
	hall    *Hall
	game    games.Game
	info    *games.Info
	variant string
	code    string
	queue   queueKey // where it waits for a second player, if it is a quick match
	room    *Room
	state   atomic.Pointer[State] // as last published

	mu       sync.Mutex
	id       store.MatchID
	phase    Phase
	closed   bool // deserted, or stopped for a shutdown: nobody can come back to it
	seats    [2]*seat
	asking   games.Seat
	watchers map[*Chair]struct{}
	invited  *member
	random   *rand.Rand
	timer    *time.Timer
	botAt    time.Time

	match     games.Match
	record    store.Match
	journaled bool
	saving    bool // the result is on its way to disk, and still held back
	result    *Result
	position
}

// position is a match as it may be shown. It is taken whole, so that a game that panics leaves the last one intact.
type position struct {
	views  [3]games.View // by seat+1
	status games.Status
}

func look(match games.Match) position {
	public := match.View(games.Nobody)
	return position{[3]games.View{public, match.View(0), match.View(1)}, public.Status()}
}

// seat is one side of a table.
type seat struct {
	player  store.Player
	member  *member // nil for a bot, and after a restart until the player is back
	chair   *Chair  // nil for a bot, and while the player is away
	request Request
	left    bool
	quit    bool // it left by choice
	rematch bool
	holding bool // its player cannot see the board
	unaware bool // it has been away since before the deal
	clock
	bot
}

// news is what a published state has to say.
type news int

const (
	aside news = iota // only screens care: who is watching, who is away
	event             // a greeting, a deal or an end
	moved
)

var errTableFailed = errors.New("the table failed")

func (h *Hall) newTable(game games.Game, id store.MatchID, variant string) *table {
	return &table{
		hall: h, game: game, info: new(game.Info()), variant: variant, room: NewRoom(),
		id: id, phase: Waiting, asking: games.Nobody, watchers: map[*Chair]struct{}{},
	}
}

// do runs act with the table locked. A panic in it annuls this table's match, and no more.
func (t *table) do(act func() error) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer func() {
		if value := recover(); value != nil {
			t.hall.LogPanic("table", value)
			t.match, err = nil, errTableFailed
			t.annul(err.Error())
		}
	}()
	return act()
}

func (t *table) seatOf(chair *Chair) games.Seat {
	for i, s := range t.seats {
		if s != nil && s.chair == chair {
			return games.Seat(i)
		}
	}
	return games.Nobody
}

// publish hands the table's state to every chair, and sets the timer for what comes next.
func (t *table) publish(what news) {
	state := &State{
		ID: t.id, Game: t.info, Variant: t.variant, Code: t.code, Phase: t.phase, Asking: t.asking,
		Moves: len(t.record.Steps), Moved: what == moved, Watchers: len(t.watchers),
		Rated: t.record.Rated, Started: t.record.Started, Result: t.result,
		progress: t.status.Progress, apart: t.phase == Waiting && t.queue.pool != "", seated: make([]store.Player, 0, len(t.seats)),
	}
	if t.invited != nil {
		state.Invited = t.invited.player().Name
	}
	if t.saving { // the last move stays unseen with the result
		state.Moves = t.state.Load().Moves
	}
	for i, s := range t.seats {
		if s == nil {
			continue
		}
		state.Players[i] = Sitter{Player: s.player, Deadline: s.deadline, AwayUntil: s.awayUntil, Left: s.left, Rematch: s.rematch}
		state.seated = append(state.seated, s.player)
		if s.member != nil {
			state.Players[i].Rating = s.member.profile.Load().Standings[t.info.Name].Rating
		}
	}
	t.state.Store(state)
	for i, s := range t.seats {
		if s != nil && s.chair != nil {
			s.chair.deliver(&Update{state, games.Seat(i), t.views[i+1]}, what != aside)
		}
	}
	if len(t.watchers) > 0 {
		update := &Update{state, games.Nobody, t.views[0]}
		for chair := range t.watchers {
			chair.deliver(update, false)
		}
	}
	if t.invited != nil && t.phase != Waiting {
		t.invited.disinvite(t)
		t.invited = nil
	}
	t.setTimer()
	if t.code == "" {
		t.hall.Notify()
	}
}

// Listing makes a table a [Venue]. It takes no lock, so the lobby never waits for a table.
func (t *table) Listing() Listing {
	state := t.state.Load()
	return Listing{
		ID: state.ID, Game: t.info.Name, Variant: t.variant, Phase: state.Phase, Code: t.code, Apart: state.apart,
		Players: state.seated, Progress: state.progress, Watchers: state.Watchers, Started: state.Started,
	}
}

// End annuls the match, or sends away whoever is waiting for one.
func (t *table) End(reason string) {
	_ = t.do(func() error { t.annul(reason); return nil })
}

// suspend stops the table for a shutdown. A journalled match resumes at the next start.
func (t *table) suspend() {
	_ = t.do(func() error {
		if !t.journaled {
			t.annul(ErrClosing.Error())
		}
		t.closed = true
		t.setTimer()
		return nil
	})
}
