package hall

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games/text"
	"parlor/store"
)

const (
	maxWindows = 10       // sessions of one account
	plainName  = "player" // for whoever wishes for a name that cannot be had or varied
)

// Arrival is what a front end knows of a session. With a Key it is an account's, with a WalkIn a
// raw client's, and with neither a guest's.
type Arrival struct {
	Transport string // for listings: "ssh", or the name of a legacy port
	Addr      netip.Addr
	Key       string // the fingerprint of a key that the session has proven
	Wish      string // the name that a new key would like
	WalkIn    store.Player
	Passing   bool // it only runs a command, and is not shown as online
	Immune    bool // no ban keeps it out, so that an admin can lift one
}

// roster is who is here.
type roster struct {
	mu        sync.Mutex
	visitors  map[*Visitor]struct{}
	accounts  map[store.PlayerID]*member
	newcomers map[string]*member // by key, for accounts that were not yet written when they arrived
	names     map[string]*member // accounts and guests, by folded name
	reserved  map[string]bool    // folded names that a renaming is writing
	links     map[string]link    // by code
	guests    int
	arrivals  int
	online    atomic.Int64
}

func newRoster() roster {
	return roster{
		visitors: map[*Visitor]struct{}{}, accounts: map[store.PlayerID]*member{},
		newcomers: map[string]*member{}, names: map[string]*member{}, reserved: map[string]bool{}, links: map[string]link{},
	}
}

// Enter lets a session in. The caller must Close the visitor.
func (h *Hall) Enter(ctx context.Context, arrival Arrival) (*Visitor, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closing.Load() {
		return nil, ErrClosing
	}
	m, err := h.identify(arrival)
	if err != nil {
		return nil, err
	}
	player := m.player()
	if err := h.barred(arrival.Addr, arrival.Key, player.ID); err != nil && !arrival.Immune {
		return nil, err
	}
	if len(m.sessions()) >= maxWindows {
		return nil, fmt.Errorf("%s already has %d sessions; close one and try again", player.Name, maxWindows)
	}
	h.arrivals++
	v := &Visitor{hall: h, member: m, arrival: arrival, number: h.arrivals, since: time.Now(), wake: make(chan struct{}, 1)}
	v.ctx, v.dismiss = context.WithCancelCause(ctx)
	h.visitors[v] = struct{}{}
	m.setSessions(append(slices.Clone(m.sessions()), v))
	if player.Kind != store.KindWalkIn {
		h.names[text.Fold(player.Name)] = m
	}
	if player.Kind == store.KindAccount {
		h.accounts[player.ID] = m
		if !m.profile.Load().Saved {
			h.newcomers[arrival.Key] = m
		}
	}
	if !arrival.Passing {
		h.online.Add(1)
		h.Notify()
	}
	return v, nil
}

// exit undoes Enter.
func (h *Hall) exit(v *Visitor) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, here := h.visitors[v]; !here {
		return
	}
	delete(h.visitors, v)
	m := v.member
	m.setSessions(slices.DeleteFunc(slices.Clone(m.sessions()), func(other *Visitor) bool { return other == v }))
	if len(m.sessions()) == 0 {
		forget(h.names, text.Fold(m.player().Name), m)
		forget(h.accounts, m.player().ID, m)
		forget(h.newcomers, m.firstKey, m)
	}
	if !v.arrival.Passing {
		h.online.Add(-1)
		h.Notify()
	}
}

// forget deletes an entry unless it has come to stand for something else.
func forget[K, V comparable](index map[K]V, key K, value V) {
	if index[key] == value {
		delete(index, key)
	}
}

func (h *Hall) identify(arrival Arrival) (*member, error) {
	if arrival.WalkIn.Kind == store.KindWalkIn {
		arrival.WalkIn.Name = text.Clean(arrival.WalkIn.Name)
		return h.newMember(Profile{Player: arrival.WalkIn})
	}
	if arrival.Key == "" {
		h.guests++
		return h.newMember(Profile{Player: store.Player{Kind: store.KindGuest, Name: text.GuestPrefix + strconv.Itoa(h.guests)}})
	}
	account, err := h.Store().AccountByKey(arrival.Key)
	switch {
	case err == nil && h.accounts[account.ID] != nil:
		return h.accounts[account.ID], nil
	case err == nil:
		return h.newMember(Profile{Player: account.Player(), Account: account, Saved: true})
	case !errors.Is(err, store.ErrNotFound):
		return nil, err
	}
	if m := h.newcomers[arrival.Key]; m != nil && !m.profile.Load().Saved {
		return m, nil
	}
	account = store.Account{ID: store.NewAccountID(), Keys: []string{arrival.Key}, Created: time.Now()}
	if account.Name, err = h.freeName(arrival.Wish, arrival.Key); err != nil {
		return nil, err
	}
	m, err := h.newMember(Profile{Player: account.Player(), Account: account})
	if err == nil {
		m.firstKey = arrival.Key
	}
	return m, err
}

// freeName returns wish if it is a free account name, and else a variation. The variations grow
// quickly and follow from the key, so that ten thousand people called root each need few tries.
func (h *Hall) freeName(wish, key string) (string, error) {
	base, err := text.AccountName(wish)
	if err != nil {
		first, _, _ := strings.Cut(strings.NewReplacer(" ", "@", "\\", "@").Replace(wish), "@")
		if base, err = text.AccountName(text.Cut(first, text.MaxName)); err != nil {
			base = plainName
		}
	}
	var number uint32
	for _, b := range []byte(key) {
		number = number*31 + uint32(b)
	}
	for try, name := 0, base; ; try++ {
		if _, err := text.AccountName(name); err != nil { // a name with Arabic digits takes no others
			base = plainName
		} else if err := h.nameFree(name, ""); !errors.Is(err, store.ErrNameTaken) {
			return name, err
		}
		suffix := strconv.Itoa(try + 2)
		if try >= 3 {
			number = number*1664525 + 1013904223
			suffix = text.Cut(strconv.Itoa(int(number>>4)), min(try, 8))
		}
		name = text.Cut(base, text.MaxName-len(suffix)) + suffix
	}
}

// nameFree returns store.ErrNameTaken if an account other than owner has the name, written or not.
func (h *Hall) nameFree(name string, owner store.PlayerID) error {
	folded := text.Fold(name)
	if m := h.names[folded]; m != nil && m.player().ID != owner || h.reserved[folded] {
		return store.ErrNameTaken
	}
	switch account, err := h.Store().AccountByName(name); {
	case errors.Is(err, store.ErrNotFound), err == nil && account.ID == owner:
		return nil
	case err == nil:
		return store.ErrNameTaken
	default:
		return err
	}
}

// memberNamed returns the account or guest that is online under a name, or nil.
func (h *Hall) memberNamed(name string) *member {
	name = text.Fold(name)
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.names[name]
}

// named returns who is online under a label. Walk-ins may share one.
func (h *Hall) named(label string) (members []*member) {
	if m := h.memberNamed(label); m != nil {
		return []*member{m}
	}
	if strings.HasPrefix(label, store.WalkInMark) {
		for _, v := range h.allVisitors() {
			if v.Player().Label() == label {
				members = append(members, v.member)
			}
		}
	}
	return members
}

func (h *Hall) allVisitors() []*Visitor {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.visitors))
}

// Online returns the number of sessions that are here to play or watch.
func (h *Hall) Online() int { return int(h.online.Load()) }
