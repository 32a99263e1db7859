package store

import (
	"fmt"
	"slices"
	"strings"
)

// User is a walk-in who registered on the dominoes port.
type User struct {
	Name string // any bytes; case matters
	Hash string // of the password
}

// UserExistsError names a user who is registered already, or was given twice.
type UserExistsError struct{ Name string }

func (e UserExistsError) Error() string { return fmt.Sprintf("the user %q exists already", e.Name) }

// CreateUsers saves all the users or none, and never overwrites one.
// A [UserExistsError] names the first that is in the way.
func (s *Store) CreateUsers(newcomers ...User) error {
	// In one transaction bbolt takes quadratic time over keys that come out of order.
	sorted := slices.SortedFunc(slices.Values(newcomers), func(a, b User) int { return strings.Compare(a.Name, b.Name) })
	return s.update(func(t *txn) error {
		seen := make(map[string]bool, len(newcomers))
		for _, user := range newcomers {
			if seen[user.Name] || t.has(users, user.Name) {
				return UserExistsError{user.Name}
			}
			seen[user.Name] = true
		}
		for _, user := range sorted {
			t.put(users, user.Name, user.Hash)
		}
		t.addCount(users, len(sorted))
		return nil
	})
}

// UserHash returns the hash of a user's password, or [ErrNotFound].
func (s *Store) UserHash(name string) (string, error) {
	return read(s, func(t *txn) (hash string, _ error) {
		if !t.get(users, name, &hash) {
			return "", ErrNotFound
		}
		return hash, nil
	})
}
