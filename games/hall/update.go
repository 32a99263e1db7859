package hall

import (
	"slices"
	"time"

	"parlor/games"
	"parlor/store"
)

// Phase is how far a table has come.
type Phase string

// A table goes from Waiting to Playing to Over, and back to Playing for a rematch.
const (
	Waiting  Phase = "waiting"
	Greeting Phase = "greeting" // paired, but a seat has still to answer with [Chair.Greeted]
	Playing  Phase = "playing"
	Over     Phase = "over"
)

// Update is a table as one chair sees it at one moment. It is never changed.
type Update struct {
	*State
	Seat games.Seat // games.Nobody for a spectator
	View games.View // nil until the deal
}

// State is the part of an [Update] that is the same for every chair.
type State struct {
	ID       store.MatchID // a rematch has a new one
	Game     *games.Info
	Variant  string
	Code     string // set at a private table
	Invited  string // while Waiting: whom the host has challenged
	Phase    Phase
	Players  [2]Sitter
	Asking   games.Seat // while Greeting: whose answer is awaited
	Moves    int
	Moved    bool // the view tells of a move that the update before did not have
	Watchers int
	Rated    bool
	Started  time.Time
	Result   *Result // set when Over

	seated   []store.Player // as a [Listing] has them
	progress string
	apart    bool
}

// Sitter is who has a seat. An empty seat has the zero value.
type Sitter struct {
	store.Player
	Rating    store.Rating
	Deadline  time.Time // when its turn runs out; zero if no clock is running for it
	AwayUntil time.Time // set while the match waits for it to come back
	Left      bool
	Rematch   bool // it has asked for one
}

// Names returns the labels of the two seats.
func (s *State) Names() games.Names {
	return games.Names{s.Players[0].Label(), s.Players[1].Label()}
}

// Solo reports whether the match is one player's alone.
func (s *State) Solo() bool { return s.Players[1].Kind == "" && !s.Started.IsZero() }

// Due reports whether the chair's own seat may move now.
func (u *Update) Due() bool { return u.Phase == Playing && u.View.Status().Waits(u.Seat) }

// Result is how a match ended. By the time anyone sees it, it is on disk or marked Unsaved.
type Result struct {
	Winner        games.Seat // games.Nobody in a draw or an annulled match
	Annulled      bool       // it counts for nobody
	Early         bool       // not the rules ended it, but a resignation, a clock, an admin or the like
	Reason        string     // without names: "three in a row", "resigned"
	Unsaved       bool
	Before, After [2]store.Rating // of a rated match
}

// The reasons for which a seat loses early, as [Result].Reason has them.
const (
	ReasonResigned = "resigned"
	reasonLeft     = "left the table"
	ReasonTime     = "ran out of time"
	reasonDropped  = "did not come back"
)

// resultOf reads the result from a match's record.
func resultOf(record store.Match) Result {
	result := Result{Winner: record.Winner, Annulled: record.Annulled, Reason: record.Reason}
	result.Early = record.Annulled || slices.Contains([]string{ReasonResigned, reasonLeft, ReasonTime, reasonDropped}, record.Reason)
	for _, entrant := range record.Players {
		result.Before[entrant.Side], result.After[entrant.Side] = entrant.Before, entrant.After
	}
	return result
}

// Outcome returns "won", "lost", "drawn" or "annulled" for a seat, and "decided" for a spectator of a match with a winner.
func (r *Result) Outcome(seat games.Seat) string {
	switch {
	case r.Annulled:
		return "annulled"
	case r.Winner == games.Nobody:
		return "drawn"
	case !seat.Seated():
		return "decided"
	case r.Winner == seat:
		return "won"
	}
	return "lost"
}

// Tell says how the match ended, to the player in seat.
func (r *Result) Tell(names games.Names, seat games.Seat) string {
	if seat.Seated() {
		names[seat] = "you"
	}
	var verdict string
	switch {
	case r.Annulled:
		return "Annulled: " + r.Reason + "."
	case r.Winner == games.Nobody:
		verdict = "A draw"
	case r.Winner == seat:
		verdict = "You win"
	case seat.Seated():
		verdict = "You lose"
	case names[r.Winner] == "":
		verdict = names[r.Winner.Other()] + " loses"
	default:
		verdict = names[r.Winner] + " wins"
	}
	if r.Early {
		return verdict + ": " + names[r.Winner.Other()] + " " + r.Reason + "."
	}
	return verdict + ": " + r.Reason + "."
}
