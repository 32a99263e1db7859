package dominoes

import (
	"errors"
	"strings"
	"unicode"

	"parlor/games"
)

// Refusals. Apply checks for [games.ErrOver], [games.ErrNotTurn] and then these, from the top down.
var (
	ErrNotation = errors.New(`type a tile and an end, such as "6-2 left", or "draw" or "pass"`)

	ErrNotHeld  = errors.New("you do not hold that tile")
	ErrNoFit    = errors.New("that tile does not fit there")
	ErrWhichEnd = errors.New(`that tile fits both ends; add "left" or "right"`)

	ErrNeedlessDraw = errors.New("you have a tile that fits, so play instead of drawing")
	ErrPileEmpty    = errors.New("the pile is empty, so pass")

	ErrNeedlessPass = errors.New("you have a tile that fits, so play instead of passing")
	ErrMustDraw     = errors.New("the pile is not empty, so draw")
)

// End is an end of the chain.
type End string

// The ends of the chain. AnyEnd leaves the end to the rules, where there is no real choice.
const (
	Left   End = "left"
	Right  End = "right"
	AnyEnd End = ""
)

// The moves of a player who has no tile that fits.
const (
	Draw games.Move = "draw"
	Pass games.Move = "pass"
)

// Place returns the move that lays a tile, given either way round, at an end.
func Place(tile Tile, end End) games.Move {
	switch {
	case !tile.valid():
		return "no such tile"
	case end == AnyEnd:
		return games.Move(tile.String())
	}
	return games.Move(tile.String() + " " + string(end))
}

// parse reads a move in any case, with any punctuation, and with words cut to their first letter:
// "6-2 left", "|2|6|,R" and "62l" are all placements. The event that it returns has no seat yet.
func parse(move games.Move) (Event, error) {
	const longest = 64
	if len(move) > longest {
		return Event{}, ErrNotation
	}
	word := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '|' {
			return -1
		}
		return unicode.ToLower(r)
	}, string(move))
	switch word {
	case "draw", "d":
		return Event{Action: Drew}, nil
	case "pass", "p":
		return Event{Action: Passed}, nil
	}
	if len(word) < 2 || strings.HasPrefix(strings.TrimSpace(string(move)), "-") {
		return Event{}, ErrNotation
	}
	tile := Tile{int(word[0]) - '0', int(word[1]) - '0'}
	if !tile.valid() {
		return Event{}, ErrNotation
	}
	event := Event{Action: Placed, Tile: new(tile.HighFirst())}
	switch word[2:] {
	case "":
	case "left", "l":
		event.End = Left
	case "right", "r":
		event.End = Right
	default:
		return Event{}, ErrNotation
	}
	return event, nil
}
