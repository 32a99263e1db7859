// Package board draws each turn-based game and turns keys into its moves. A board knows only views,
// so the same one serves players, spectators, replays and the bundled clients.
package board

import (
	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// A board is given at least this much room, and makes use of more.
const (
	MinWidth  = 78
	MinHeight = 17
)

// Board is one match on one screen. It keeps only what the view does not: a cursor, a choice half made.
type Board interface {
	// Update takes a key or a click. It returns a move if that completes one, and whether the
	// message was the board's; the rest, such as q and t, belong to the screen around it.
	Update(msg tea.Msg, scene Scene) (move games.Move, used bool)
	Draw(c term.Canvas, scene Scene)
	// Hints names the keys that work now, in at most 40 columns.
	Hints(scene Scene) []look.Hint
}

// Scene is what a board shows.
type Scene struct {
	View    games.View
	Seat    games.Seat  // whose view it is; games.Nobody for a spectator
	Names   games.Names // seat 1 has none in a match played alone
	Playing bool        // the viewer plays this match and it is not over; false in a replay
}

// Due reports whether the viewer may move now.
func (s Scene) Due() bool { return s.Playing && s.View.Status().Waits(s.Seat) }

// Near returns the seat to draw as the viewer's own side: seat 0 for a spectator.
func (s Scene) Near() games.Seat { return max(s.Seat, 0) }

// Color returns the colour of a seat's name and pieces.
func (s Scene) Color(seat games.Seat) term.Color {
	if seat == s.Near() {
		return look.Mine
	}
	return look.Theirs
}

// step returns the way in which an arrow key, or its twin among hjkl, points.
func step(key string) (dx, dy int) {
	switch key {
	case "left", "h":
		return -1, 0
	case "right", "l":
		return 1, 0
	case "up", "k":
		return 0, -1
	case "down", "j":
		return 0, 1
	}
	return 0, 0
}

// who returns what to call a seat on the board.
func (s Scene) who(seat games.Seat) string {
	if seat == s.Seat {
		return "you"
	}
	return s.Names[seat]
}

// confirms reports whether a key chooses what the cursor is on.
func confirms(key string) bool { return key == "enter" || key == "space" }

// solid is the style of a piece with ink on its face. It is reversed so that the piece keeps its
// shape on a terminal without colour.
func solid(face, ink term.Color) term.Style { return face.Fg() | ink.Bg() | term.Reverse }
