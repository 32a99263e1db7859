package plain

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/games"
	"parlor/games/hall"
	"parlor/store"
)

// message is one line of output. Text says in words what the other fields say to a program.
type message struct {
	Type    string        `json:"type"` // waiting, start, move, turn, board, chat, info, error or result
	Text    string        `json:"text"`
	Match   store.MatchID `json:"match,omitempty"`
	Game    string        `json:"game,omitempty"`
	Code    string        `json:"code,omitempty"`
	Seat    *games.Seat   `json:"seat,omitempty"`
	Players []string      `json:"players,omitempty"`
	From    string        `json:"from,omitempty"`
	Number  int           `json:"number,omitempty"` // of moves made so far
	Moves   []games.Move  `json:"moves,omitempty"`
	Winner  *games.Seat   `json:"winner,omitempty"`
	Outcome string        `json:"outcome,omitempty"` // won, lost, drawn, annulled, or for a spectator decided
	View    games.View    `json:"view,omitempty"`
}

func resultMessage(result *hall.Result, names games.Names, seat games.Seat, view games.View) message {
	m := message{Type: "result", Text: result.Tell(names, seat), Winner: &result.Winner, Outcome: result.Outcome(seat), View: view}
	if result.Unsaved {
		m.Text += " The result could not be saved."
	} else if seat.Seated() && result.After[seat].Matches > 0 {
		m.Text += fmt.Sprintf(" Your rating goes from %.0f to %.0f.", result.Before[seat].Value, result.After[seat].Value)
	}
	return m
}

// order is one line of input, with one field set.
type order struct {
	Move games.Move `json:"move"`
	Say  string     `json:"say"`
	Do   string     `json:"do"`
}

const actions = "board, moves, bot, resign, quit, help"

func isAction(word string) bool { return slices.Contains(strings.Split(actions, ", "), word) }

func parseText(line string) order {
	word, rest, _ := strings.Cut(line, " ")
	switch lower := strings.ToLower(line); {
	case isAction(lower):
		return order{Do: lower}
	case strings.EqualFold(word, "say") && rest != "":
		return order{Say: rest}
	}
	return order{Move: games.Move(line)}
}

func parseJSON(line string) (order, error) {
	var o order
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&o)
	set := 0
	for _, field := range []string{string(o.Move), o.Say, o.Do} {
		set += min(len(field), 1)
	}
	switch {
	case err != nil || set != 1 || decoder.More():
		return order{}, errors.New(`send one object a line: {"move":"…"}, {"say":"…"} or {"do":"resign"}`)
	case o.Do != "" && !isAction(o.Do):
		return order{}, errors.New(`"do" is one of ` + actions)
	}
	return o, nil
}
