package hall

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games/text"
	"parlor/store"
)

// moderation is who may not come in, and who may not talk.
type moderation struct {
	banning sync.Mutex // orders changes to bans
	bans    atomic.Pointer[[]ban]

	mutesMu sync.Mutex
	mutes   map[string]time.Time
}

// ban is a stored ban, ready to match.
type ban struct {
	store.Ban
	network netip.Prefix
}

func (b ban) covers(addr netip.Addr, key string, id store.PlayerID) bool {
	switch b.Kind {
	case store.BanAccount:
		return b.Target == string(id)
	case store.BanKey:
		return b.Target == key
	default:
		return b.network.Contains(addr)
	}
}

func (b ban) inForce() bool { return b.Until.IsZero() || time.Now().Before(b.Until) }

func (b ban) refusal() error {
	message := "you are banned"
	if !b.Until.IsZero() {
		message += " until " + b.Until.UTC().Format("2006-01-02 15:04 UTC")
	}
	if b.Reason != "" {
		message += ": " + b.Reason
	}
	return errors.New(message)
}

func (h *Hall) loadBans() error {
	stored, err := h.Store().Bans()
	if err != nil {
		return fmt.Errorf("reading bans: %w", err)
	}
	bans := make([]ban, len(stored))
	for i, b := range stored {
		bans[i].Ban = b
		bans[i].network, _ = netip.ParsePrefix(b.Target) // other kinds are left matching no address
	}
	h.bans.Store(&bans)
	return nil
}

// Barred returns the refusal for an address that is banned.
func (h *Hall) Barred(addr netip.Addr) error { return h.barred(addr, "", "") }

// Banned returns the refusal for a key that is banned, by itself, by its account or by where it comes from.
func (h *Hall) Banned(addr netip.Addr, key string) error {
	account, _ := h.Store().AccountByKey(key) // without one, the other two still count
	return h.barred(addr, key, account.ID)
}

func (h *Hall) barred(addr netip.Addr, key string, id store.PlayerID) error {
	for _, b := range *h.bans.Load() {
		if b.covers(addr, key, id) && b.inForce() {
			return b.refusal()
		}
	}
	return nil
}

// Bans returns the bans in force.
func (h *Hall) Bans() (bans []store.Ban) {
	for _, b := range *h.bans.Load() {
		if b.inForce() {
			bans = append(bans, b.Ban)
		}
	}
	return bans
}

// Ban stores a ban, and returns how many sessions it ended. A banned account that is away loses its seat too.
func (h *Hall) Ban(b store.Ban) (int, error) {
	if _, err := netip.ParsePrefix(b.Target); b.Target == "" || b.Kind == store.BanNetwork && err != nil {
		return 0, errors.New("a ban needs an account, a key or a network; a guest has only its network")
	}
	var account store.PlayerID
	if b.Kind == store.BanAccount {
		account = store.PlayerID(b.Target)
	}
	if err := h.pin(account); err != nil {
		return 0, err
	}
	h.banning.Lock()
	defer h.banning.Unlock()
	b.Reason = text.Clean(b.Reason)
	if err := errors.Join(h.Store().PutBan(b), h.loadBans()); err != nil {
		return 0, err
	}
	defer h.unseat(account)
	return h.expel(ban{Ban: b}.refusal(), func(v *Visitor) bool {
		return !v.arrival.Immune && h.barred(v.arrival.Addr, v.arrival.Key, v.Player().ID) != nil
	}), nil
}

// Unban lifts a ban.
func (h *Hall) Unban(kind store.BanKind, target string) error {
	h.banning.Lock()
	defer h.banning.Unlock()
	return errors.Join(h.Store().DeleteBan(kind, target), h.loadBans())
}

// Kick ends the sessions of whoever is online under a label, and returns how many there were. An
// account that is away loses the seat that was kept for it, which counts as one.
func (h *Hall) Kick(label, reason string) int {
	message, members := "an admin has disconnected you", h.named(label)
	if reason != "" {
		message += ": " + text.Clean(reason)
	}
	count := h.expel(errors.New(message), func(v *Visitor) bool { return slices.Contains(members, v.member) })
	if player, err := h.Find(label); err == nil && h.unseat(player.ID) {
		count++
	}
	return count
}

// expel dismisses visitors, and keeps no seat for them.
func (h *Hall) expel(reason error, chosen func(*Visitor) bool) (count int) {
	h.seating.Lock()
	defer h.seating.Unlock()
	for _, v := range h.allVisitors() {
		if chosen(v) && !v.expelled.Swap(true) {
			count++
			v.dismiss(reason)
			if chair := v.chair.Load(); chair != nil {
				h.vacate(chair, false)
			}
		}
	}
	return count
}

// Mute silences a player for d, or until the server restarts. Zero lifts a mute.
func (h *Hall) Mute(player store.Player, d time.Duration) {
	if err := h.pin(player.ID); err != nil {
		h.config.Log.Error("mute lasts only this visit", "name", player.Name, "error", err)
	}
	h.mutesMu.Lock()
	defer h.mutesMu.Unlock()
	if h.mutes == nil {
		h.mutes = map[string]time.Time{}
	}
	maps.DeleteFunc(h.mutes, func(_ string, until time.Time) bool { return time.Now().After(until) })
	h.mutes[muteKey(player)] = time.Now().Add(d)
}

func muteKey(player store.Player) string { return cmp.Or(string(player.ID), player.Label()) }

func (h *Hall) muted(player store.Player) error {
	h.mutesMu.Lock()
	defer h.mutesMu.Unlock()
	if left := time.Until(h.mutes[muteKey(player)]); left > 0 {
		return fmt.Errorf("an admin has muted you for another %v", left.Round(time.Second))
	}
	return nil
}

// Find returns who is online under a label, or else the stored account of that name.
func (h *Hall) Find(label string) (store.Player, error) {
	if members := h.named(label); len(members) > 0 {
		return members[0].player(), nil
	}
	account, err := h.Store().AccountByName(label)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("nobody is called %s", text.Clean(label))
	}
	return account.Player(), err
}
