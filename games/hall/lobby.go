package hall

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games/gate"
	"parlor/store"
)

const (
	lobbyListings = 50 // of each game

	// A round of news takes a millisecond per reader, up to maxRound, in slices short enough
	// that a key press never queues behind many repaints.
	maxRound   = 1200 * time.Millisecond
	roundSlice = 16 // readers
	sliceGap   = 100 * time.Microsecond
	roundGap   = 30 * time.Millisecond
	staleAfter = 250 * time.Millisecond
)

// Lobby is the public news of the whole hall, by game. It is never changed, and all sessions share it.
type Lobby map[string]GameNews

// GameNews is what goes on in one game.
type GameNews struct {
	Waiting []Listing      // the longest wait first
	Live    []Listing      // the oldest first; not all of them, when there are many
	Matches int            // under way
	Playing int            // people in them
	Leaders []store.Ranked // the top of the leaderboard
}

// herald keeps the Lobby fresh, and tells those who are looking at it.
type herald struct {
	news      chan struct{}
	lobby     atomic.Pointer[Lobby]
	lobbyRoom *Room

	heraldMu  sync.Mutex
	followers map[*Visitor]struct{}
}

func newHerald() herald {
	return herald{news: make(chan struct{}, 1), followers: map[*Visitor]struct{}{}}
}

// Lobby returns the latest news, which may be a moment old.
func (h *Hall) Lobby() Lobby { return *h.lobby.Load() }

// LobbyRoom returns the lobby's chat.
func (h *Hall) LobbyRoom() *Room { return h.lobbyRoom }

// Notify says that the lobby's news has changed. It never waits.
func (h *Hall) Notify() {
	select {
	case h.news <- struct{}{}:
	default:
	}
}

// FollowLobby says whether the lobby's news and chat should wake the visitor.
func (v *Visitor) FollowLobby(follow bool) {
	h := v.hall
	h.heraldMu.Lock()
	defer h.heraldMu.Unlock()
	if follow && v.ctx.Err() == nil {
		h.followers[v] = struct{}{}
	} else {
		delete(h.followers, v)
	}
}

// spreadNews wakes the followers after each change: a few at once, many in the course of a second.
func (h *Hall) spreadNews() {
	for {
		select {
		case <-h.news:
		case <-h.ctx.Done():
			return
		}
		began := time.Now()
		h.refreshLobby()
		refreshed := time.Now()
		gap := max(roundGap, min(50*refreshed.Sub(began), staleAfter))

		h.heraldMu.Lock()
		followers := slices.Collect(maps.Keys(h.followers))
		h.heraldMu.Unlock()
		// A steady order keeps each follower's repaints a whole round apart.
		slices.SortFunc(followers, func(a, b *Visitor) int { return a.number - b.number })
		each := min(time.Millisecond, maxRound/time.Duration(max(len(followers), 1)))
		for i, v := range followers {
			if i%roundSlice == roundSlice-1 {
				runtime.Gosched() // the last slice's repaints go first, so that they never pile up
				if !gate.Sleep(h.ctx, max(time.Until(began.Add(time.Duration(i)*each)), sliceGap)) {
					return
				}
				if len(h.news) > 0 && time.Since(refreshed) > staleAfter {
					h.refreshLobby()
					refreshed = time.Now()
				}
			}
			v.Nudge()
		}
		gate.Sleep(h.ctx, time.Until(began.Add(gap)))
	}
}

func (h *Hall) refreshLobby() {
	lobby := Lobby{}
	for game, board := range h.leaderboards {
		lobby[game] = GameNews{Leaders: *board.top.Load()}
	}
	for _, venue := range h.allVenues() {
		listing := venue.Listing()
		news := lobby[listing.Game]
		switch {
		case listing.Private() || listing.Apart:
		case listing.Phase == Waiting:
			news.Waiting = keepOldest(news.Waiting, listing, math.MaxInt)
		case listing.Phase == Playing:
			news.Matches++
			news.Live = keepOldest(news.Live, listing, lobbyListings)
			for _, player := range listing.Players {
				if player.Kind != store.KindBot {
					news.Playing++
				}
			}
		}
		lobby[listing.Game] = news
	}
	h.lobby.Store(&lobby)
}

// keepOldest adds to listings that are in order, and keeps at most limit. It spares the lobby a sort of every match.
func keepOldest(listings []Listing, listing Listing, limit int) []Listing {
	i := sort.Search(len(listings), func(i int) bool { return listings[i].ID > listing.ID })
	if i == limit {
		return listings
	}
	return slices.Insert(listings[:min(len(listings), limit-1)], i, listing)
}
