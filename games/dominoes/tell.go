package dominoes

import (
	"fmt"
	"strconv"
	"strings"

	"parlor/games"
	"parlor/games/text"
)

// Tell says what just happened.
func (v View) Tell(names games.Names) string {
	last := v.Last
	var deed string
	switch {
	case last.Action == Opened:
		deed = "opened with " + last.Tile.String()
	case last.Action == Placed:
		deed = fmt.Sprintf("laid %s on the %s", last.Tile, last.End)
	case last.Action == Passed:
		deed = "passed"
	case last.Tile == nil:
		deed = "drew a tile"
	default:
		deed = "drew " + last.Tile.String()
	}
	switch {
	case v.Blocked:
		deed += fmt.Sprintf(", and the game is blocked: %s has %s and %s has %d",
			names[0], text.Count(v.Players[0].Pips, "pip"), names[1], v.Players[1].Pips)
	case v.State.Over:
		deed += " and has no tiles left"
	}
	return names[last.Seat] + " " + deed + "."
}

// Sketch describes the chain, the pile and both hands.
func (v View) Sketch(names games.Names) []string {
	lines := []string{
		"Chain: " + list(v.Chain) + ".",
		fmt.Sprintf("Ends: %d on the left, %d on the right. The pile has %s.", v.Ends.Left, v.Ends.Right, text.Count(v.Pile, "tile")),
	}
	for seat, player := range v.Players {
		lines = append(lines, names[seat]+" holds "+player.sketch()+".")
	}
	return lines
}

func (p Player) sketch() string {
	held := text.Count(p.Held, "tile")
	if len(p.Hand) > 0 {
		return held + ": " + list(p.Hand)
	}
	var missing []string
	for value, lacking := range p.Lacks {
		if lacking > 0 && lacking == p.Held {
			missing = append(missing, strconv.Itoa(value))
		}
	}
	if missing == nil {
		return held
	}
	return held + ", with no " + strings.Join(missing, " or ")
}

func list(tiles []Tile) string {
	words := make([]string, len(tiles))
	for i, tile := range tiles {
		words[i] = tile.String()
	}
	return strings.Join(words, ", ")
}
