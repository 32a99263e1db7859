package hangman

import (
	"slices"

	"parlor/games"
)

// Hidden stands in a mask for each place that is not found yet.
const Hidden = '_'

// View is what one seat may know. Its cost does not grow with the word.
type View struct {
	Seat     games.Seat   `json:"seat"` // whose view this is
	State    games.Status `json:"status"`
	Solo     bool         `json:"solo"`               // seat 1 is empty, and its Player is zero
	Language Language     `json:"language,omitempty"` // empty for a word that was given, not dealt
	Length   int          `json:"length"`
	Attempts int          `json:"attempts"`       // how many each player started with
	Word     string       `json:"word,omitempty"` // for the players once it is over, and for all once revealed
	Players  [2]Player    `json:"players"`
	Last     Event        `json:"last"`
}

// Player is one seat's work on the word. Until it is revealed, only that seat gets Mask, Tried and Missed.
type Player struct {
	Found   int          `json:"found"`           // places
	Left    int          `json:"attempts_left"`   // a player with none is out
	Guesses int          `json:"guesses"`         // repeats included
	Mask    string       `json:"mask,omitempty"`  // "ca_a"
	Tried   []games.Move `json:"tried,omitzero"`  // each different guess, in order, as [Guess] writes it
	Missed  []games.Move `json:"missed,omitzero"` // those of Tried that are not in the word
}

// Event is what just happened. In a race it may be the rival's guess.
type Event struct {
	Outcome Outcome    `json:"outcome"`
	Seat    games.Seat `json:"seat"`
	Guess   games.Move `json:"guess,omitempty"` // empty where it is secret
	Places  int        `json:"places"`          // how many it uncovered
	Repeat  bool       `json:"repeat"`          // that seat had tried it before
}

// Outcome is the kind of an event.
type Outcome string

// Began is the event of the first view, and each guess makes one of the others.
const (
	Began Outcome = "began"
	Hit   Outcome = "hit"
	Miss  Outcome = "miss"  // costs an attempt, even as a repeat
	Known Outcome = "known" // a letter that was already shown; free
)

// Status says who may guess and how the game ended.
func (v View) Status() games.Status { return v.State }

// Mine returns the viewer's own side, which is zero for a spectator.
func (v View) Mine() Player {
	if !v.Seat.Seated() {
		return Player{}
	}
	return v.Players[v.Seat]
}

// HasTried reports whether the player is known to have guessed b.
func (p Player) HasTried(b byte) bool { return slices.Contains(p.Tried, Guess(b)) }

// Moves lists the letters that the viewer has not tried.
func (v View) Moves() []games.Move {
	if !v.State.Waits(v.Seat) {
		return nil
	}
	var moves []games.Move
	for _, letter := range v.Mine().untried() {
		moves = append(moves, Guess(letter))
	}
	return moves
}

func (p Player) untried() []byte { return slices.DeleteFunc([]byte(alphabet), p.HasTried) }
