package main

import (
	"parlor/games"
	"parlor/games/battleship"
	"parlor/games/dominoes"
	"parlor/games/hangman"
	"parlor/games/tictactoe"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/board"
)

// tableGames lists the turn-based games, in the lobby's order. A new one is one more line here.
func tableGames(gallows hangman.Game) (rules []games.Game, screens []screen.Game) {
	add := func(game games.Game, newBoard func() board.Board, emblem ...string) {
		rules = append(rules, game)
		screens = append(screens, screen.Game{Info: game.Info(), NewBoard: newBoard, Emblem: emblem})
	}
	add(battleship.Game{}, board.NewBattleship, "      ▖▐", "  ▄▄▟███▙▄ ▄▄", "▝▜███████████▛▘", "≈ ≈ ≈ ≈ ≈ ≈ ≈ ≈")
	add(dominoes.Game{}, board.NewDominoes, "╭───────┬─────╮", "│ ● ● ● │ ●   │", "│ ● ● ● │   ● │", "╰───────┴─────╯")
	add(gallows, board.NewHangman, " ┌───┐", " │   ○", " │  /│\\  h_n_", "─┴─ / \\")
	add(tictactoe.Game{}, board.NewTicTacToe, "   X │ O │ O", "   O │ X │", "     │ O │ X")
	return rules, screens
}
