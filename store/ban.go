package store

import "time"

// BanKind says what a ban's target is.
type BanKind string

// The kinds of ban.
const (
	BanAccount BanKind = "account" // the target is a PlayerID
	BanKey     BanKind = "key"     // a fingerprint
	BanNetwork BanKind = "network" // a network in CIDR notation
)

// Ban keeps someone out.
type Ban struct {
	Kind   BanKind   `json:"kind"`
	Target string    `json:"target"`
	Label  string    `json:"label"` // the target as listings show it
	Reason string    `json:"reason"`
	By     string    `json:"by"`
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until,omitzero"` // zero means for ever
}

func banKey(kind BanKind, target string) string { return prefix(string(kind)) + target }

// PutBan saves a ban, in place of any on the same target.
func (s *Store) PutBan(ban Ban) error {
	return s.update(func(t *txn) error {
		t.put(bans, banKey(ban.Kind, ban.Target), ban)
		return nil
	})
}

// DeleteBan lifts a ban, or returns [ErrNotFound].
func (s *Store) DeleteBan(kind BanKind, target string) error {
	return s.update(func(t *txn) error {
		if !t.has(bans, banKey(kind, target)) {
			return ErrNotFound
		}
		t.delete(bans, banKey(kind, target))
		return nil
	})
}

// Bans returns every ban, expired ones too, by kind and target.
func (s *Store) Bans() ([]Ban, error) {
	return read(s, func(t *txn) (found []Ban, _ error) {
		for _, ban := range scan[Ban](t, bans, "") {
			found = append(found, ban)
		}
		return found, nil
	})
}
