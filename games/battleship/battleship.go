// Package battleship is the rules and bots of battleship: five ships each on a 9x9 sea.
//
// Both seats say "ready", and then they shoot in turn, seat 0 first. A blind seat is one whose
// client keeps its fleet to itself. It is ready from the start, and a shot at it waits for its
// answer, which is a move. An answer that no legal fleet could give loses the match.
//
//	ready                                  keep the dealt fleet
//	ready a1-e1 a2-d2 a3-c3 i1-i3 a5-b5    take this one
//	c4                                     shoot at column c, row 4
//	miss, hit KIND, sunk KIND, last        answer a shot, from a blind seat
package battleship

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"parlor/games"
)

// Game meets [games.Game].
type Game struct{}

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name:  "battleship",
		Title: "Battleship",
		Blurb: "Sink five hidden ships on a 9x9 sea.",
		Rules: []string{
			"Each side hides five ships on a 9x9 sea: a carrier of 5 cells, a destroyer of 4, two frigates of 3 " +
				"and a submarine of 2. Ships lie along a row or a column, and may touch.",
			"Take turns to shoot at one cell. The turn passes after every shot, hit or miss. " +
				"A hit names the kind of ship, and a ship sinks when all its cells are hit.",
			"Sink the whole enemy fleet first to win.",
		},
		Notation: `Type "ready" to keep your fleet, or place your own by its ends: "ready a1-e1 a2-d2 a3-c3 i1-i3 a5-b5". ` +
			"To shoot, type a column and a row, from a1 (top left) to i9.",
	}
}

// deal is a set-up: each seat's fleet as moves spell it, or blindFleet.
type deal struct {
	Fleets [2]string `json:"fleets"`
}

const blindFleet = "blind"

// Deal places a fleet at random for each seat that is not blind.
func (Game) Deal(terms games.Terms, random *rand.Rand) games.Setup {
	dealt := deal{Fleets: [2]string{blindFleet, blindFleet}}
	for seat, blind := range terms.Blind {
		if !blind {
			dealt.Fleets[seat] = RandomFleet(random).String()
		}
	}
	return games.NewSetup(dealt)
}

// Start returns a match that waits for its seats to be ready.
func (Game) Start(setup games.Setup) (games.Match, error) {
	var dealt deal
	if err := json.Unmarshal(setup, &dealt); err != nil {
		return nil, fmt.Errorf("not a battleship set-up: %w", err)
	}
	m := &match{last: Event{Type: Dealt, Seat: games.Nobody}}
	for seat, text := range dealt.Fleets {
		if text == blindFleet {
			m.sides[seat] = newSide(nil)
			continue
		}
		fleet, err := parseFleet(text)
		if err != nil {
			return nil, fmt.Errorf("the fleet of seat %d: %w", seat, err)
		}
		m.sides[seat] = newSide(&fleet)
	}
	m.awaitFleets()
	return m, nil
}
