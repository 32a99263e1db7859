package dominoes

import "parlor/games"

// View is what one seat may know. Both hands lie open once the game is over or revealed.
type View struct {
	Seat      games.Seat   `json:"seat"` // whose view this is
	State     games.Status `json:"status"`
	Players   [2]Player    `json:"players"`
	Chain     []Tile       `json:"chain"` // left to right, turned so that touching halves are equal
	Ends      Ends         `json:"ends"`
	Opening   Opening      `json:"opening"`
	Pile      int          `json:"pile"`                // how many tiles are left to draw
	PileTiles []Tile       `json:"pile_tiles,omitzero"` // those tiles, the next one first; only once revealed
	Blocked   bool         `json:"blocked"`             // the game ended because nobody could play
	Last      Event        `json:"last"`
}

// Player is one side of the table. Hand, Dealt and Pips are zero where they are secret.
type Player struct {
	Held  int    `json:"held"` // how many tiles
	Lacks Lacks  `json:"lacks"`
	Hand  []Tile `json:"hand,omitzero"`  // as dealt, then as drawn
	Dealt []Tile `json:"dealt,omitzero"` // the first seven, with the opening tile if it was one of them
	Pips  int    `json:"pips"`           // the total in Hand
}

// Opening is the tile that started the chain.
type Opening struct {
	Seat  games.Seat `json:"seat"` // who held it
	Tile  Tile       `json:"tile"`
	Index int        `json:"index"` // where in the chain it lies now
}

// Event is what just happened.
type Event struct {
	Action Action     `json:"action"`
	Seat   games.Seat `json:"seat"`
	Tile   *Tile      `json:"tile,omitempty"` // high first; nil for a pass, and for a draw that is secret
	End    End        `json:"end,omitempty"`  // where a placed tile went
}

// Action is the kind of an event.
type Action string

// Opened is the event of the first view, and each move makes one of the others.
const (
	Opened Action = "opened"
	Placed Action = "placed"
	Drew   Action = "drew"
	Passed Action = "passed"
)

// Status says who is due and how the game ended.
func (v View) Status() games.Status { return v.State }

// Hand returns the viewer's own tiles; a spectator has none.
func (v View) Hand() []Tile {
	if !v.Seat.Seated() {
		return nil
	}
	return v.Players[v.Seat].Hand
}

// Fit says at which ends a tile can go, and whether the choice matters.
func (v View) Fit(tile Tile) Fit { return v.Ends.fit(tile) }

// Moves lists the placements, naming an end only where it matters, or else the forced draw or pass.
func (v View) Moves() []games.Move {
	if !v.State.Waits(v.Seat) {
		return nil
	}
	var moves []games.Move
	for _, option := range v.options() {
		moves = append(moves, option.move())
	}
	if moves == nil {
		return []games.Move{v.forced()}
	}
	return moves
}

// forced returns the one move of a player with no tile that fits.
func (v View) forced() games.Move {
	if v.Pile > 0 {
		return Draw
	}
	return Pass
}

// option is a way to lay a tile, and the ends that it leaves.
type option struct {
	tile   Tile
	end    End
	leaves Ends
}

func (o option) move() games.Move { return Place(o.tile, o.end) }

func (v View) options() []option {
	var options []option
	for _, tile := range v.Hand() {
		left, right := v.Ends.after(tile, v.Ends.Left), v.Ends.after(tile, v.Ends.Right)
		switch fit := v.Fit(tile); {
		case fit.Matters:
			options = append(options, option{tile, Left, left}, option{tile, Right, right})
		case fit.Right:
			options = append(options, option{tile, AnyEnd, right})
		case fit.Left:
			options = append(options, option{tile, AnyEnd, left})
		}
	}
	return options
}
