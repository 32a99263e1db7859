package hangman

import (
	"fmt"
	"strings"

	"parlor/games"
	"parlor/games/text"
)

// Tell says what just happened.
func (v View) Tell(names games.Names) string {
	last := v.Last
	if last.Outcome == Began {
		return fmt.Sprintf("The word has %s.", text.Count(v.Length, "letter"))
	}
	player := v.Players[last.Seat]
	guess := "a letter"
	if last.Guess != "" {
		guess = `"` + string(last.Guess) + `"`
	}
	if last.Repeat {
		guess += " again"
	}
	var deed string
	switch {
	case last.Outcome == Known:
		deed = "tried " + guess + ", at no cost"
	case player.Found == v.Length:
		deed = "finished the word with " + guess
	case last.Outcome == Hit:
		deed = "found " + guess + " in " + text.Count(last.Places, "place")
	case player.Left == 0:
		deed = "missed with " + guess + " and is out of attempts"
	default:
		deed = "missed with " + guess + " and has " + text.Count(player.Left, "attempt") + " left"
	}
	if v.State.Over && v.Word != "" {
		deed += `; the word was "` + v.Word + `"`
	}
	return names[last.Seat] + " " + deed + "."
}

// Sketch describes each player's progress, and spells out the masks that this seat may see.
func (v View) Sketch(names games.Names) []string {
	players := v.Players[:]
	if v.Solo {
		players = players[:1]
	}
	var lines []string
	for seat, player := range players {
		lines = append(lines, fmt.Sprintf("%s has found %d of %s, with %s left.",
			names[seat], player.Found, text.Count(v.Length, "place"), text.Count(player.Left, "attempt")))
		if player.Mask != "" {
			lines = append(lines, "Word: "+strings.Join(strings.Split(player.Mask, ""), " "))
		}
		if len(player.Missed) > 0 {
			lines = append(lines, "Missed: "+strings.Trim(fmt.Sprint(player.Missed), "[]"))
		}
	}
	return lines
}
