package hall

import (
	"sync"
	"sync/atomic"

	"parlor/store"
)

const (
	lobbyLeaders = 10
	allLeaders   = 100
)

// leaderboard is one game's best players. All sessions share it, so that the store is read once for each change.
type leaderboard struct {
	top atomic.Pointer[[]store.Ranked] // for the lobby

	mu  sync.Mutex
	all []store.Ranked // nil until someone looks, and again after a change
}

func newLeaderboard() *leaderboard {
	board := new(leaderboard)
	board.top.Store(new([]store.Ranked))
	return board
}

// Leaders returns a game's hundred best players. Callers share the list, and must not change it.
func (h *Hall) Leaders(game string) (_ []store.Ranked, err error) {
	board := h.leaderboards[game]
	if board == nil {
		return nil, nil
	}
	board.mu.Lock()
	defer board.mu.Unlock()
	if board.all == nil {
		board.all, err = h.Store().Top(game, allLeaders)
	}
	return board.all, err
}

// forgetLeaders is called after the store's standings in a game have changed.
func (h *Hall) forgetLeaders(game string, ratings bool) {
	board := h.leaderboards[game]
	if board == nil {
		return
	}
	board.mu.Lock()
	defer board.mu.Unlock()
	if board.all = nil; !ratings {
		return
	}
	top, err := h.Store().Top(game, lobbyLeaders)
	if err != nil {
		h.config.Log.Error("leaders not read", "game", game, "error", err)
		return
	}
	board.top.Store(&top)
	h.Notify()
}

func (h *Hall) reloadLeaders() {
	for game := range h.leaderboards {
		h.forgetLeaders(game, true)
	}
}
