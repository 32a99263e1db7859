package store

import (
	"crypto/rand"
	"net/url"
	"strings"
)

// PlayerID is what records are kept under. Guests, bots and nameless walk-ins have none.
type PlayerID string

// Kind says how a player was proven.
type Kind string

// The kinds of player.
const (
	KindAccount Kind = "account"
	KindGuest   Kind = "guest"
	KindWalkIn  Kind = "walk-in"
	KindBot     Kind = "bot"
)

// Player is someone who can sit at a table.
type Player struct {
	ID   PlayerID `json:"id,omitempty"`
	Kind Kind     `json:"kind"`
	Name string   `json:"name"` // safe to show
}

// WalkInMark stands before a walk-in's name wherever it could be taken for an account's.
const WalkInMark = "~"

// Label is the name as screens and listings show it.
func (p Player) Label() string {
	if p.Kind == KindWalkIn {
		return WalkInMark + p.Name
	}
	return p.Name
}

// is reports whether both are known to be one person. Those who have no ID never are.
func (p Player) is(other Player) bool { return p.ID != "" && p.ID == other.ID }

// NewAccountID returns an ID that no account has had.
func NewAccountID() PlayerID {
	return PlayerID(rand.Text()[:16])
}

// WalkInID returns the ID of whoever gives rawName, which may be any bytes, on the port of a game.
// The ID itself is printable ASCII, so it is safe in JSON and in a log.
func WalkInID(game, rawName string) PlayerID {
	return PlayerID(WalkInMark + game + "/" + url.QueryEscape(rawName))
}

// GivenName returns a walk-in's name as the bytes that came, which are not safe to show, and
// anyone else's Name.
func (p Player) GivenName() string {
	if _, escaped, ok := strings.Cut(string(p.ID), "/"); ok && p.Kind == KindWalkIn {
		if name, err := url.QueryUnescape(escaped); err == nil {
			return name
		}
	}
	return p.Name
}

// DeletedName stands in old matches for the name of an account that is gone.
const DeletedName = "(deleted)"

// stored leaves out an account's name, so that renaming or deleting it touches no match.
func (p Player) stored() Player {
	if p.hasAccount() {
		p.Name = ""
	}
	return p
}

func (p Player) hasAccount() bool { return p.Kind == KindAccount && p.ID != "" }

// named undoes [Player.stored], with today's name.
func (t *txn) named(p Player) Player {
	if p.hasAccount() {
		account := Account{Name: DeletedName}
		t.get(accounts, string(p.ID), &account)
		p.Name = account.Name
	}
	return p
}
