package hall

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/text"
	"parlor/store"
)

const maxIgnored = 100

// ignoreKey is how a player stands in [store.Account].Ignored: an account by its ID, so that a new
// name changes nothing, and anyone else by label.
func ignoreKey(player store.Player) string {
	if player.Kind == store.KindAccount {
		return string(player.ID)
	}
	return player.Label()
}

// Ignores reports whether the profile's owner ignores a player.
func (p *Profile) Ignores(other store.Player) bool {
	return len(p.Account.Ignored) > 0 && slices.Contains(p.Account.Ignored, ignoreKey(other))
}

// Ignore hides, or shows again, what the player with that label says, and their challenges.
func (v *Visitor) Ignore(label string, ignore bool) error {
	key := text.Cut(text.Clean(label), 64)
	player, err := v.hall.Find(label)
	if err == nil {
		key = ignoreKey(player)
	} else if ignore {
		return err
	}
	return v.prefer(func(a *store.Account) error {
		others := slices.DeleteFunc(slices.Clone(a.Ignored), func(other string) bool { return other == key })
		if ignore && len(others) >= maxIgnored {
			return fmt.Errorf("you can ignore %d people at most", maxIgnored)
		}
		if ignore {
			others = append(others, key)
		}
		a.Ignored = others
		return nil
	})
}

// Ignored returns the present labels of those whom the visitor ignores, as far as they can be told.
func (v *Visitor) Ignored() (labels []string) {
	for _, key := range v.Profile().Account.Ignored {
		v.hall.mu.Lock()
		online := v.hall.accounts[store.PlayerID(key)]
		v.hall.mu.Unlock()
		if online != nil {
			labels = append(labels, online.player().Name)
		} else if account, err := v.hall.Store().Account(store.PlayerID(key)); err == nil {
			labels = append(labels, account.Name)
		} else if strings.HasPrefix(key, text.GuestPrefix) || strings.HasPrefix(key, store.WalkInMark) {
			labels = append(labels, key)
		}
	}
	return labels
}
