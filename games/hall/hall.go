// Package hall is where players meet: who is here, queues, tables, clocks and chat. It knows no
// transport and no particular game.
//
// A front end calls [Hall.Enter] for each session and gets a [Visitor]. The visitor sits down or
// watches, which gives it a [Chair]; moves go in through the chair and each [Update] comes out of it.
// Nothing in the hall waits for a front end: it leaves news where the visitor can read it, and
// signals [Visitor.Wake].
//
// Locks are taken in this order: a member's writing or Hall.banning, Hall.seating, one table's, Hall.mu, any other.
package hall

import (
	"context"
	crand "crypto/rand"
	"errors"
	"fmt"
	"hash/fnv"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games"
	"parlor/games/gate"
	"parlor/store"
)

// Config is what a hall is made from.
type Config struct {
	Store    *store.Store
	Games    []games.Game
	Log      *slog.Logger
	TurnTime time.Duration // for each move
	Grace    time.Duration // how long a dropped account keeps its seat
	BotPause time.Duration // before each bot move, so that people can follow
	Seed     *uint64       // if set, deals repeat from run to run and nothing is rated
	Trusted  gate.Networks // exempt from SignUps
	SignUps  int           // new accounts per address and hour
}

// ErrClosing is why visitors are dismissed, and newcomers refused, once [Hall.Close] is called.
var ErrClosing = errors.New("the server is shutting down")

// Hall holds everyone who is online and every match under way. It is safe for concurrent use.
type Hall struct {
	config  Config
	ctx     context.Context
	stop    context.CancelFunc
	closing atomic.Bool
	lastID  atomic.Uint64

	work     sync.WaitGroup // the herald, thinking bots and results being saved
	stopping sync.RWMutex   // keeps a venue's late result from joining work once Close waits for it

	chatMu  sync.Mutex // held while a line is numbered and stored
	chatSeq atomic.Uint64

	seating sync.Mutex // held while anyone sits down, gets up or changes tables
	queues  map[queueKey][]*table

	roster
	roll
	directory
	herald
	absences
	moderation

	leaderboards map[string]*leaderboard // of each turn-based game; the map never changes

	thinking gate.Labor // of the bots
	guesses  gate.Pace[netip.Prefix]
	signUps  gate.Pace[netip.Prefix]

	dealsMu sync.Mutex
	deals   map[string]uint64 // per game, so that one game's traffic does not shift another's seeds
}

// New opens a hall, with the matches that the store's journal holds waiting for their players.
func New(config Config) (*Hall, error) {
	h := &Hall{
		config:    config,
		queues:    map[queueKey][]*table{},
		roster:    newRoster(),
		directory: newDirectory(),
		herald:    newHerald(),
		thinking:  gate.NewLabor(),
		guesses:   gate.Pace[netip.Prefix]{Every: time.Second, Burst: 3},
		signUps:   gate.Pace[netip.Prefix]{Every: time.Hour / time.Duration(max(config.SignUps, 1)), Burst: config.SignUps},
		deals:     map[string]uint64{},
	}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.lastID.Store(uint64(config.Store.LastMatchID()))
	h.leaderboards = map[string]*leaderboard{}
	for _, game := range config.Games {
		h.leaderboards[game.Info().Name] = newLeaderboard()
	}
	h.lobbyRoom = NewRoom()
	h.lobbyRoom.wake = h.Notify
	if err := h.loadBans(); err != nil {
		return nil, err
	}
	if err := h.restore(); err != nil {
		return nil, err
	}
	h.reloadLeaders()
	h.refreshLobby()
	h.work.Go(h.spreadNews)
	return h, nil
}

// Close stops every match and then dismisses every visitor. Matches that can resume stay in the
// journal; the others are annulled. Call it before ending any session, since a guest who leaves
// first loses. The store must outlive the call.
func (h *Hall) Close() {
	h.seating.Lock()
	h.closing.Store(true)
	var pitches []Venue
	for _, venue := range h.allVenues() {
		if t, ok := venue.(*table); ok {
			t.suspend()
		} else {
			pitches = append(pitches, venue)
		}
	}
	h.seating.Unlock()
	for _, venue := range pitches {
		venue.End(ErrClosing.Error())
	}
	h.stopping.Lock()
	h.stop()
	h.stopping.Unlock()
	h.work.Wait()
	for _, v := range h.allVisitors() {
		v.dismiss(ErrClosing)
	}
}

// detain makes Close wait until release is called, unless it is too late for that.
func (h *Hall) detain() (release func()) {
	h.stopping.RLock()
	defer h.stopping.RUnlock()
	if h.ctx.Err() != nil {
		return func() {}
	}
	h.work.Add(1)
	return h.work.Done
}

// Store returns the store, for reading records. Changes to accounts and bans go through the hall.
func (h *Hall) Store() *store.Store { return h.config.Store }

// Grace returns how long a dropped account keeps its seat.
func (h *Hall) Grace() time.Duration { return h.config.Grace }

// Game returns the turn-based game of that name.
func (h *Hall) Game(name string) (games.Game, error) {
	i := slices.IndexFunc(h.config.Games, func(game games.Game) bool { return game.Info().Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no turn-based game called %q", name)
	}
	return h.config.Games[i], nil
}

// NextID returns an ID that no match has had.
func (h *Hall) NextID() store.MatchID { return store.MatchID(h.lastID.Add(1)) }

// Random returns the random source for the next match of a game.
func (h *Hall) Random(game string) *rand.Rand {
	if h.config.Seed == nil {
		var seed [32]byte
		_, _ = crand.Read(seed[:]) // never fails
		return rand.New(rand.NewChaCha8(seed))
	}
	h.dealsMu.Lock()
	defer h.dealsMu.Unlock()
	h.deals[game]++
	stream := fnv.New64a()
	_, _ = fmt.Fprint(stream, game, h.deals[game])
	return rand.New(rand.NewPCG(*h.config.Seed, stream.Sum64()))
}

// LogPanic records a recovered panic in the named part of the service. Call it from the deferred
// function that recovered, so that the stack is still there.
func (h *Hall) LogPanic(part string, value any) {
	h.config.Log.Error("panic", "in", part, "value", fmt.Sprint(value), "stack", string(debug.Stack()))
}
