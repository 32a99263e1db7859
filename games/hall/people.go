package hall

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"parlor/store"
)

// Sorting a full hall takes milliseconds, so a roll longer than smallRoll is shared for rollKeep.
const (
	smallRoll = 100
	rollKeep  = 2 * time.Second
)

// Presence is one session, as listings show it. Addr and Key are for admins only.
type Presence struct {
	Player    store.Player
	Transport string
	Addr      netip.Addr
	Key       string
	Since     time.Time
	Doing     string // "playing dominoes"; empty in the lobby
}

// People lists the sessions that are online, in no order.
func (h *Hall) People() []Presence {
	visitors := h.allVisitors()
	people := make([]Presence, 0, len(visitors))
	for _, v := range visitors {
		if a := v.arrival; !a.Passing {
			people = append(people, Presence{v.Player(), a.Transport, a.Addr, a.Key, v.since, v.doing()})
		}
	}
	return people
}

// roll is the last answer of [Hall.Roll].
type roll struct {
	rollMu  sync.Mutex
	called  []RollEntry
	staleAt time.Time
}

// RollEntry is one player online, as other players may know of them.
type RollEntry struct {
	store.Player
	Doing string
	Lower string // the label in lower case, by which the roll is sorted
}

// Roll lists each player online once, by name. Callers share the list, and must not change it.
func (h *Hall) Roll() []RollEntry {
	h.rollMu.Lock()
	defer h.rollMu.Unlock()
	if time.Now().Before(h.staleAt) && len(h.called) > smallRoll {
		return h.called
	}
	var entries []RollEntry
	for _, presence := range h.People() {
		entries = append(entries, RollEntry{presence.Player, presence.Doing, strings.ToLower(presence.Player.Label())})
	}
	slices.SortFunc(entries, func(a, b RollEntry) int {
		return cmp.Or(strings.Compare(a.Lower, b.Lower), strings.Compare(b.Doing, a.Doing))
	})
	h.called = slices.CompactFunc(entries, func(a, b RollEntry) bool { return a.Player == b.Player })
	h.staleAt = time.Now().Add(rollKeep)
	return h.called
}
