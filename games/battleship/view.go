package battleship

import "parlor/games"

// View is what one seat may know of a match.
type View struct {
	State games.Status `json:"status"`
	Seat  games.Seat   `json:"seat"`
	Phase Phase        `json:"phase"`
	Seas  [2]Sea       `json:"seas"` // by owner: a seat shoots at the other seat's sea
	Last  Event        `json:"last"`

	evidence *evidence // what this seat has said so far, while it is due to answer
}

// Phase says what sort of move the match waits for.
type Phase string

// The phases, and the moves that they take.
const (
	Placing   Phase = "placing"   // [Ready] or [ReadyWith]
	Shooting  Phase = "shooting"  // [Fire]
	Answering Phase = "answering" // [Reply], to the shot in [View].Last
	Over      Phase = "over"
)

// EventType is the sort of thing that just happened.
type EventType string

// A shot at a fleet that the match holds lands at once. One at a blind seat is first Fired, then Landed or Lied.
const (
	Dealt   EventType = "dealt" // no move yet
	Readied EventType = "ready"
	Fired   EventType = "fired"
	Landed  EventType = "landed"
	Lied    EventType = "lied" // the answer in Shot is false, and Seat's opponent, who gave it, has lost
)

// Event is what just happened.
type Event struct {
	Type   EventType  `json:"type"`
	Seat   games.Seat `json:"seat"` // who got ready or who shot; never who answered
	Shot   Shot       `json:"shot,omitzero"`
	Repeat bool       `json:"repeat,omitzero"` // that cell was shot before
	Lie    *Lie       `json:"lie,omitzero"`
}

// Sea is one seat's waters.
type Sea struct {
	Blind  bool   `json:"blind"` // its owner keeps the fleet, and answers shots by moves
	Ready  bool   `json:"ready"`
	Shots  []Shot `json:"shots"`  // the first shot at each cell, in order, with the answer it got then
	Afloat []Kind `json:"afloat"` // longest first
	// Sunk holds the cells of sunk ships. Where a blind fleet's frigates touch, it holds those that are certain.
	Sunk []Cell `json:"sunk"`
	// Ships holds the sunk ships, or all five for their owner and after Reveal.
	// Of a blind fleet it holds only those whose place the answers prove.
	Ships []Ship `json:"ships"`
}

// Square is what a view knows of one cell. A miss is Shot with [NoKind].
type Square struct {
	Kind Kind // of the ship that is known to be there
	Shot bool
	Sunk bool
}

// Grid holds the square of each [Cell].
type Grid [seaCells]Square

// Grid lays the sea out for drawing.
func (s Sea) Grid() Grid {
	var grid Grid
	for _, ship := range s.Ships {
		for i := range ship.Kind.Length() {
			grid[ship.cell(i)].Kind = ship.Kind
		}
	}
	for _, shot := range s.Shots {
		grid[shot.Cell] = Square{Kind: shot.Kind, Shot: true}
	}
	for _, cell := range s.Sunk {
		grid[cell].Sunk = true
	}
	return grid
}

func (s Sea) fresh() area { return wholeSea().without(shotArea(s.Shots)) }

// Status says who is due, or how the match ended.
func (v View) Status() games.Status { return v.State }

// Moves lists "ready", the cells not yet shot, or the answers that are no lie.
// Other fleets, repeated shots and lies are accepted too.
func (v View) Moves() []games.Move {
	var moves []games.Move
	switch {
	case !v.State.Waits(v.Seat):
	case v.Phase == Placing:
		moves = append(moves, Ready())
	case v.Phase == Shooting:
		for cell := range v.Seas[v.Seat.Other()].fresh().cells() {
			moves = append(moves, Fire(cell))
		}
	case v.evidence != nil:
		for _, answer := range v.evidence.answers(v.Last.Shot.Cell) {
			moves = append(moves, Reply(answer))
		}
	}
	return moves
}
