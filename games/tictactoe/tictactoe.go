// Package tictactoe is the rules and bots of tic-tac-toe. Seat 0 plays X and starts.
package tictactoe

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"

	"parlor/games"
)

// Game meets [games.Game].
type Game struct{}

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name:  "tictactoe",
		Title: "Tic-tac-toe",
		Blurb: "Get three in a row before your opponent does.",
		Rules: []string{
			"A coin decides who plays X, and X starts. Take turns to put your mark in an empty cell.",
			"Three of your marks in a row, a column or a diagonal win. A full board without such a line is a draw.",
		},
		Notation: "Type a column and a row, from a1 (top left) to c3, or a number from 1 to 9 in reading order.",
		Toss:     true,
	}
}

// Deal returns the one set-up there is: nothing is left to chance.
func (Game) Deal(games.Terms, *rand.Rand) games.Setup { return games.NewSetup(struct{}{}) }

// Start returns an empty board.
func (Game) Start(setup games.Setup) (games.Match, error) {
	if err := json.Unmarshal(setup, &struct{}{}); err != nil {
		return nil, fmt.Errorf("not a tic-tac-toe set-up: %w", err)
	}
	return &match{view: View{State: games.Turn(0, progress(1))}}, nil
}

// match has no secrets, so its state is a view.
type match struct {
	view   View
	played int
}

func (m *match) Apply(seat games.Seat, move games.Move) error {
	v := &m.view
	if err := v.State.Allow(seat); err != nil {
		return err
	}
	var cell Cell
	if err := cell.UnmarshalText([]byte(move)); err != nil {
		return err
	}
	if v.Cells[cell] != Empty {
		return fmt.Errorf("%s is taken; choose an empty cell", cell)
	}
	m.played++
	v.Cells[cell] = MarkOf(seat)
	v.Last = &Play{Seat: seat, Cell: cell}
	v.Lines = v.Cells.lines(MarkOf(seat))
	switch {
	case len(v.Lines) > 0:
		v.State = games.Ended(seat, "three in a row", progress(m.played))
	case v.Cells.full():
		v.State = games.Ended(games.Nobody, "the board is full", progress(m.played))
	default:
		v.State = games.Turn(seat.Other(), progress(m.played+1))
	}
	return nil
}

func (m *match) View(seat games.Seat) games.View {
	view := m.view
	view.Seat, view.Mark = seat, MarkOf(seat)
	return view
}

func (*match) Reveal() {}

func progress(move int) string { return "move " + strconv.Itoa(move) }
