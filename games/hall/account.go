package hall

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"parlor/games/gate"
	"parlor/games/text"
	"parlor/store"
)

const (
	// LinkTime is how long a code from [Visitor.LinkCode] works.
	LinkTime = 10 * time.Minute

	maxKeys = 20
)

// ErrGuest refuses a guest what only accounts have.
var ErrGuest = errors.New("guests keep nothing; connect with an SSH key to have an account")

// link is a standing offer to add a key to an account.
type link struct {
	account store.PlayerID
	until   time.Time
}

// Enrol writes a new account to the store. It is called when the account first does something
// worth keeping, so that scanners leave nothing behind. For anyone else it does nothing.
func (v *Visitor) Enrol() error {
	h, addr := v.hall, v.arrival.Addr
	return h.enrol(v.member, func() error {
		if v.ctx.Err() != nil { // perhaps because the account was deleted
			return context.Cause(v.ctx)
		}
		if !h.config.Trusted.Contains(addr) && !h.signUps.Allow(gate.Origin(addr)) {
			return errors.New("too many new accounts from your address; try later, or connect without a key")
		}
		return nil
	})
}

// pin writes the account of a newcomer who is online, so that what an admin does to it outlasts the visit.
func (h *Hall) pin(id store.PlayerID) error {
	h.mu.Lock()
	m := h.accounts[id]
	h.mu.Unlock()
	if m == nil {
		return nil
	}
	return h.enrol(m, func() error { return nil })
}

// enrol writes an account that is not written yet, if allow agrees.
func (h *Hall) enrol(m *member, allow func() error) error {
	m.writing.Lock()
	defer m.writing.Unlock()
	profile := m.profile.Load()
	if profile.Saved || profile.Player.Kind != store.KindAccount {
		return nil
	}
	if err := allow(); err != nil {
		return err
	}
	if err := h.Store().CreateAccount(profile.Account); err != nil {
		return fmt.Errorf("the account could not be saved: %w", err)
	}
	m.edit(func(p *Profile) { p.Saved = true })
	h.config.Log.Info("account created", "name", profile.Player.Name, "key", m.firstKey)
	return nil
}

// ownAccount returns the ID of the visitor's account, written to the store.
func (v *Visitor) ownAccount() (store.PlayerID, error) {
	if v.Player().Kind != store.KindAccount {
		return "", ErrGuest
	}
	if !v.member.edits.Allow() {
		return "", errors.New("you are changing your account too often; wait a moment")
	}
	return v.Player().ID, v.Enrol()
}

// updateAccount changes an account, and the profile of its owner if online.
func (h *Hall) updateAccount(id store.PlayerID, change func(*store.Account) error) error {
	if err := h.pin(id); err != nil {
		return err
	}
	if _, err := h.Store().UpdateAccount(id, change); err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	m := h.accounts[id]
	if m == nil {
		return nil
	}
	account, err := h.Store().Account(id) // read again, in case two changes crossed
	if err != nil {
		return err
	}
	forget(h.names, text.Fold(m.player().Name), m)
	h.names[text.Fold(account.Name)] = m
	m.edit(func(p *Profile) { p.Player, p.Account = account.Player(), account })
	return nil
}

// Rename gives the visitor's account another name.
func (v *Visitor) Rename(wish string) error {
	if _, err := text.AccountName(wish); err != nil {
		return err
	}
	id, err := v.ownAccount()
	if err != nil {
		return err
	}
	return v.hall.Rename(id, wish)
}

// Rename gives an account another name.
func (h *Hall) Rename(id store.PlayerID, wish string) error {
	name, err := text.AccountName(wish)
	if err != nil {
		return err
	}
	release, err := h.reserve(name, id)
	if err == nil {
		defer release()
		err = h.updateAccount(id, func(a *store.Account) error { a.Name = name; return nil })
	}
	if errors.Is(err, store.ErrNameTaken) {
		return fmt.Errorf("the name %s is taken", name)
	}
	h.reloadLeaders()
	return err
}

// reserve keeps a free name from newcomers, whom the store cannot know of, until release is called.
func (h *Hall) reserve(name string, owner store.PlayerID) (release func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.nameFree(name, owner); err != nil {
		return nil, err
	}
	folded := text.Fold(name)
	h.reserved[folded] = true
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.reserved, folded)
	}, nil
}

// prefer changes a preference: for good if the visitor has an account, and else for this visit.
func (v *Visitor) prefer(change func(*store.Account) error) error {
	id, err := v.ownAccount()
	switch {
	case err == nil:
		return v.hall.updateAccount(id, change)
	case errors.Is(err, ErrGuest):
		v.member.edit(func(p *Profile) { err = change(&p.Account) })
	}
	return err
}

// SetBell turns the bell on or off.
func (v *Visitor) SetBell(on bool) error {
	return v.prefer(func(a *store.Account) error { a.Quiet = !on; return nil })
}

// LinkCode returns a code with which one more key can join the visitor's account, through
// [Visitor.Link]. It cancels any earlier code.
func (v *Visitor) LinkCode() (string, error) {
	id, err := v.ownAccount()
	if err != nil {
		return "", err
	}
	h, code := v.hall, NewCode()
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.links, func(_ string, l link) bool { return l.account == id || time.Now().After(l.until) })
	h.links[code] = link{id, time.Now().Add(LinkTime)}
	return code, nil
}

func (h *Hall) cancelLink(id store.PlayerID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.links, func(_ string, l link) bool { return l.account == id })
}

// Link adds this session's key to the account that made the code, and returns that account.
func (v *Visitor) Link(code string) (store.Account, error) {
	h, profile := v.hall, v.Profile()
	switch {
	case profile.Player.Kind != store.KindAccount:
		return store.Account{}, errors.New("connect with the key that you want to link")
	case profile.Saved:
		return store.Account{}, fmt.Errorf("this key belongs to %s; remove it there, or delete that account, first", profile.Player.Name)
	}
	h.mu.Lock()
	offer, ok := h.links[readCode(code)]
	delete(h.links, readCode(code))
	h.mu.Unlock()
	if !ok || time.Now().After(offer.until) {
		return store.Account{}, v.wrongGuess(errors.New("that code is wrong or has expired; make a new one in your profile"))
	}
	if err := h.AttachKey(offer.account, v.arrival.Key); err != nil {
		return store.Account{}, err
	}
	return h.Store().Account(offer.account)
}

// AttachKey adds a key that no stored account has to an account.
func (h *Hall) AttachKey(id store.PlayerID, key string) error {
	err := h.updateAccount(id, func(a *store.Account) error {
		if len(a.Keys) >= maxKeys {
			return fmt.Errorf("an account has %d keys at most; remove one first", maxKeys)
		}
		if !slices.Contains(a.Keys, key) {
			a.Keys = append(a.Keys, key)
		}
		return nil
	})
	if err == nil {
		h.expel(errors.New("this key now opens another account; connect again"), func(v *Visitor) bool {
			return v.arrival.Key == key && v.Player().ID != id
		})
	}
	return err
}

// RemoveKey takes another key than the session's own from the visitor's account, and ends its sessions.
func (v *Visitor) RemoveKey(key string) error {
	id, err := v.ownAccount()
	if err != nil {
		return err
	}
	if key == v.arrival.Key {
		return errors.New("you are connected with that key; remove it from a session of another one")
	}
	err = v.hall.updateAccount(id, func(a *store.Account) error {
		i := slices.Index(a.Keys, key)
		if i < 0 {
			return errors.New("your account has no such key")
		}
		a.Keys = slices.Delete(a.Keys, i, i+1)
		return nil
	})
	if err != nil {
		return err
	}
	for _, other := range v.member.sessions() {
		if other.arrival.Key == key {
			other.dismiss(errors.New("this key was removed from your account"))
		}
	}
	v.hall.cancelLink(id) // whoever had the key may have made a code
	return nil
}

// ErrDeleted is why the sessions of a deleted account are dismissed.
var ErrDeleted = errors.New("your account has been deleted")

// DeleteAccount deletes the visitor's account with its records, and dismisses its sessions.
func (v *Visitor) DeleteAccount() error {
	v.member.writing.Lock()
	defer v.member.writing.Unlock()
	h, profile := v.hall, v.Profile()
	if profile.Player.Kind != store.KindAccount {
		return ErrGuest
	}
	if h.tableOf(profile.Player.ID) != nil {
		return errors.New("finish or leave your match first")
	}
	if profile.Saved {
		if err := h.Store().DeleteAccount(profile.Player.ID); err != nil {
			return err
		}
		h.config.Log.Info("account deleted", "name", profile.Player.Name, "key", v.arrival.Key)
		h.reloadLeaders()
	}
	h.expel(ErrDeleted, func(other *Visitor) bool { return other.member == v.member })
	h.cancelLink(profile.Player.ID)
	return nil
}
