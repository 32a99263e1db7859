package store

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"parlor/games/text"
)

// Why an account cannot be saved.
var (
	ErrNameTaken = errors.New("that name is taken; choose another")
	ErrKeyTaken  = errors.New("that key belongs to another account")
	ErrNoKeys    = errors.New("an account needs at least one key")
)

// Account is someone who is known by their SSH keys.
type Account struct {
	ID      PlayerID  `json:"id"`
	Name    string    `json:"name"`
	Keys    []string  `json:"keys"` // fingerprints
	Created time.Time `json:"created,omitzero"`
	Quiet   bool      `json:"quiet,omitempty"`   // the bell is off
	Ignored []string  `json:"ignored,omitempty"` // whose chat is hidden: accounts by ID, others by label
}

// Player returns the account as it sits at a table.
func (a Account) Player() Player { return Player{ID: a.ID, Kind: KindAccount, Name: a.Name} }

// Account returns an account, or [ErrNotFound].
func (s *Store) Account(id PlayerID) (Account, error) {
	return read(s, func(t *txn) (Account, error) { return t.account(id) })
}

// AccountByKey returns the account that a key opens, or [ErrNotFound].
func (s *Store) AccountByKey(fingerprint string) (Account, error) {
	return read(s, func(t *txn) (Account, error) { return t.account(t.owner(keys, fingerprint)) })
}

// AccountByName returns the account whose name folds as name does, or [ErrNotFound].
func (s *Store) AccountByName(name string) (Account, error) {
	return read(s, func(t *txn) (Account, error) { return t.account(t.owner(names, text.Fold(name))) })
}

// Accounts yields every account, in no useful order.
func (s *Store) Accounts() iter.Seq2[Account, error] {
	return stream(s, accounts, "", func(_ *txn, a Account) Account { return a })
}

// CreateAccount saves a new account. If both its key and its name are taken, the error is [ErrKeyTaken].
func (s *Store) CreateAccount(a Account) error {
	return s.update(func(t *txn) error {
		if err := t.vet(a, ""); err != nil {
			return err
		}
		if t.has(accounts, string(a.ID)) {
			return fmt.Errorf("account %s exists already", a.ID)
		}
		t.putAccount(a)
		t.addCount(accounts, 1)
		return nil
	})
}

// UpdateAccount saves what change makes of an account, unless change returns an error.
// All writes wait for change, so it must be quick, take no lock and leave the store alone.
// If the disk fails it may run again, on a fresh copy.
func (s *Store) UpdateAccount(id PlayerID, change func(*Account) error) (Account, error) {
	var changed Account
	err := s.update(func(t *txn) error {
		old, err := t.account(id)
		if err != nil {
			return err
		}
		changed = old
		changed.Keys = slices.Clone(old.Keys)
		if err := change(&changed); err != nil {
			return err
		}
		if changed.ID != id {
			return errors.New("an account cannot change its ID")
		}
		if err := t.vet(changed, id); err != nil {
			return err
		}
		t.release(old)
		changed = t.putAccount(changed)
		return nil
	})
	if err != nil {
		return Account{}, err
	}
	return changed, nil
}

// DeleteAccount forgets an account with its records, ratings and history, and frees its name and keys.
// Its matches stay for its opponents, and show it as [DeletedName].
func (s *Store) DeleteAccount(id PlayerID) error {
	return s.update(func(t *txn) error {
		a, err := t.account(id)
		if err != nil {
			return err
		}
		t.release(a)
		t.delete(accounts, string(id))
		t.addCount(accounts, -1)
		t.deleteStandings(id)
		t.deleteAll(history, prefix(string(id)))
		return nil
	})
}

func (t *txn) account(id PlayerID) (a Account, _ error) {
	if !t.get(accounts, string(id), &a) {
		return Account{}, ErrNotFound
	}
	return a, nil
}

// owner looks in names or keys, and returns the empty ID for one that is free.
func (t *txn) owner(index bucket, key string) (id PlayerID) {
	t.get(index, key, &id)
	return id
}

// vet refuses an account that is incomplete, or that wants what anyone but self has.
func (t *txn) vet(a Account, self PlayerID) error {
	if a.ID == "" || a.Name == "" {
		return errors.New("an account needs an ID and a name")
	}
	if len(a.Keys) == 0 || slices.Contains(a.Keys, "") {
		return ErrNoKeys
	}
	taken := func(index bucket, key string) bool {
		owner := t.owner(index, key)
		return owner != "" && owner != self
	}
	for _, key := range a.Keys {
		if taken(keys, key) {
			return ErrKeyTaken
		}
	}
	if taken(names, text.Fold(a.Name)) {
		return ErrNameTaken
	}
	return nil
}

// putAccount returns the account as saved, with each key once.
func (t *txn) putAccount(a Account) Account {
	var distinct []string
	for _, key := range a.Keys {
		if !slices.Contains(distinct, key) {
			distinct = append(distinct, key)
			t.put(keys, key, a.ID)
		}
	}
	a.Keys = distinct
	t.put(names, text.Fold(a.Name), a.ID)
	t.put(accounts, string(a.ID), a)
	return a
}

func (t *txn) release(a Account) {
	t.delete(names, text.Fold(a.Name))
	for _, key := range a.Keys {
		t.delete(keys, key)
	}
}
