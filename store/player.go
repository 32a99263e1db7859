package store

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
