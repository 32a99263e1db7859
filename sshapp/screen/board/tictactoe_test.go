package board

import (
	"math/rand/v2"
	"testing"

	"parlor/games"
	"parlor/games/tictactoe"
	"parlor/sshapp/term/termtest"
)

func TestTicTacToeByArrowsDigitsAndClicks(t *testing.T) {
	for _, room := range rooms() {
		match := position(t, tictactoe.Game{}, games.Terms{}, 1, 0)
		s := newStage(t, room.X, room.Y, NewTicTacToe(), match, 0)
		wantShown(t, s.press(termtest.Up, termtest.Up, termtest.Left, termtest.Enter), "last")
		s.after(func() { play(t, match, "b1") })
		s.press("4")
		s.after(func() { play(t, match, "b2") })
		s.click("7")
		s.wantMoves("a1", "a2", "a3")
		s.wantFinished()
	}
}

func TestTicTacToeWithArrowsAndEnter(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewTicTacToe(), position(t, tictactoe.Game{}, games.Terms{}, 1, 0), 1)
	s.against(func(view games.View, _ *rand.Rand) games.Move { return view.Moves()[0] })
	s.press(termtest.Enter, termtest.Up, termtest.Right, termtest.Enter, termtest.Down, termtest.Down, termtest.Left, termtest.Left, termtest.Enter)
	s.wantMoves("b2", "c1", "a3")
	s.wantFinished()
}
