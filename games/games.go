// Package games is the contract that every turn-based game meets.
//
// A [Game] deals a [Setup] and starts a [Match] from it. The match takes one
// [Move] at a time and hands out a [View] per seat. Rules are pure: no I/O, no
// clock and no randomness after the deal, so a set-up and its steps are the
// whole record of a match, and [Replay] rebuilds it.
package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
)

// Game is the rules and the bots of one game. It is safe for concurrent use.
type Game interface {
	Info() Info
	// Deal makes all the random choices of one match.
	Deal(terms Terms, random *rand.Rand) Setup
	// Start returns the opening position, or an error if the set-up is not a legal one.
	Start(setup Setup) (Match, error)
	// Bot picks a legal move for the seat whose view it is given. The seat must be due.
	// The same view, level and random source give the same move.
	Bot(view View, level Level, random *rand.Rand) Move
}

// Match is one game in progress. Its owner calls it from one goroutine at a time.
type Match interface {
	// Apply plays a move. A refused move changes nothing, and its error is fit to show to the player.
	Apply(seat Seat, move Move) error
	// View returns what seat may know; [Nobody] gets the spectators' view.
	View(seat Seat) View
	// Reveal puts every secret into all later views. Play may go on, as it does in a replay.
	Reveal()
}

// View is what one seat may know of a match, and the only way out of one. It
// shares no memory that the match will change, and it marshals to the JSON
// that players' own bots read.
type View interface {
	Status() Status
	// Moves lists legal moves for this view's seat: none unless it is due.
	Moves() []Move
	// Tell says in a sentence what just happened, as far as this seat may know.
	Tell(names Names) string
	// Sketch describes the position in plain lines that suit a screen reader.
	Sketch(names Names) []string
}

// Info describes a game to the hall and the lobby.
type Info struct {
	Name     string   // as commands spell it: "tictactoe"
	Title    string   // as people do: "Tic-tac-toe"
	Blurb    string   // one sentence of at most 48 columns
	Rules    []string // paragraphs that fit one screen together
	Notation string   // how to type a move in plain mode
	Variants []string // choices such as a language; the first is the default
	Solo     bool     // one person can play it alone
	Toss     bool     // a coin, not the order of arrival, decides who gets seat 0
	Fresh    int      // how many of each player's earlier set-ups Deal wants in [Terms].Recent
	BotPace  int      // extra pauses that a bot takes per move, where speed is part of the game
}

// Terms is what a deal has to respect.
type Terms struct {
	Solo    bool    // seat 1 is empty
	Variant string  // one of [Info].Variants, or empty for the default
	Blind   [2]bool // seats whose client keeps its own secrets, and answers for them by moves
	Recent  []Setup // set-ups that these players should not meet again
}

// Setup is a dealt match as JSON. It is stored, so a game must always read what it once wrote.
type Setup = json.RawMessage

// NewSetup encodes a game's own set-up type, which must be plain data.
func NewSetup(deal any) Setup {
	setup, err := json.Marshal(deal)
	if err != nil {
		panic(fmt.Sprintf("games: a set-up must be plain data: %v", err))
	}
	return setup
}

// Move is a move in its game's notation: the text that plain mode reads and the journal stores.
type Move string

// Step is a move and the seat that made it.
type Step struct {
	Seat Seat `json:"seat"`
	Move Move `json:"move"`
}

// Refusals that all games share.
var (
	ErrOver    = errors.New("the match is over")
	ErrNotTurn = errors.New("it is not your turn")
)

// Replay rebuilds a match from its record.
func Replay(game Game, setup Setup, steps []Step) (Match, error) {
	match, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	for i, step := range steps {
		if err := match.Apply(step.Seat, step.Move); err != nil {
			return nil, fmt.Errorf("move %d (%q): %w", i+1, step.Move, err)
		}
	}
	return match, nil
}
