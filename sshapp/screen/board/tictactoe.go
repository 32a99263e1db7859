package board

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/tictactoe"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

type ticTacToe struct{ cursor tictactoe.Cell }

// NewTicTacToe returns a board for tic-tac-toe.
func NewTicTacToe() Board { return &ticTacToe{cursor: 4} }

func (b *ticTacToe) Hints(scene Scene) []look.Hint {
	if !scene.Playing {
		return nil
	}
	return []look.Hint{{Key: "←↑↓→", Does: "move"}, {Key: "enter", Does: "mark"}, {Key: "1-9", Does: "mark there"}}
}

func (b *ticTacToe) Update(msg tea.Msg, scene Scene) (games.Move, bool) {
	if !scene.Playing {
		return "", false
	}
	key := look.Key(msg)
	if dx, dy := step(key); dx != 0 || dy != 0 {
		if cell, ok := tictactoe.CellAt(b.cursor.Row()+dy, b.cursor.Col()+dx); ok {
			b.cursor = cell
		}
		return "", true
	}
	cell, chosen := msg.(tictactoe.Cell)
	if !chosen {
		cell = b.cursor
		chosen = confirms(key) || len(key) == 1 && cell.UnmarshalText([]byte(key)) == nil
	}
	if !chosen {
		return "", false
	}
	b.cursor = cell
	return tictactoe.Place(cell), true
}

// markArt returns the largest picture of a mark that leaves a row free above and below it.
func markArt(mark tictactoe.Mark, cellHeight int) []string {
	switch large := cellHeight >= 7; {
	case mark == tictactoe.X && large:
		return []string{"██▄   ▄██", " ▀██▄██▀ ", "   ███   ", " ▄██▀██▄ ", "██▀   ▀██"}
	case mark == tictactoe.X:
		return []string{"▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄"}
	case large:
		return []string{" ▄█████▄ ", "██▀   ▀██", "██     ██", "██▄   ▄██", " ▀█████▀ "}
	}
	return []string{"▄█▀▀▀█▄", "██   ██", "▀█▄▄▄█▀"}
}

func (b *ticTacToe) Draw(c term.Canvas, scene Scene) {
	view := scene.View.(tictactoe.View)
	width, height := c.Size()
	cellHeight := 5
	if height >= 23 {
		cellHeight = 7
	}
	cellWidth := 2*cellHeight + 3
	gridWidth, gridHeight := 3*cellWidth+2, 3*cellHeight+2
	grid := c.Middle(gridWidth, gridHeight)
	for i := 1; i < tictactoe.Size; i++ {
		grid.Sub(0, i*(cellHeight+1)-1, gridWidth, 1).Fill('━', look.Dim)
	}
	for i := 1; i < tictactoe.Size; i++ {
		x := i*(cellWidth+1) - 1
		grid.Sub(x, 0, 1, gridHeight).Fill('┃', look.Dim)
		grid.Set(x, cellHeight, '╋', look.Dim)
		grid.Set(x, 2*cellHeight+1, '╋', look.Dim)
	}
	for cell := range tictactoe.Cell(len(view.Cells)) {
		b.drawCell(grid.Sub(cell.Col()*(cellWidth+1), cell.Row()*(cellHeight+1), cellWidth, cellHeight), scene, view, cell)
	}
	margin := (width - gridWidth) / 2
	for i, seat := range []games.Seat{scene.Near(), scene.Near().Other()} {
		side := c.Sub(i*(width-margin), height/2-1, margin, 2)
		side.Center(0, string(tictactoe.MarkOf(seat)), scene.Color(seat).Fg()|term.Bold)
		side.Center(1, look.Clip(scene.who(seat), margin-2), scene.Color(seat).Fg())
	}
}

func (b *ticTacToe) drawCell(c term.Canvas, scene Scene, view tictactoe.View, cell tictactoe.Cell) {
	_, height := c.Size()
	c.OnClick(cell)
	mark, owner := view.Cells[cell], games.Seat(0)
	if mark == tictactoe.O {
		owner = 1
	}
	style := scene.Color(owner).Fg()
	switch {
	case slices.ContainsFunc(view.Lines, func(line tictactoe.Line) bool { return slices.Contains(line[:], cell) }):
		style |= term.Reverse
		c.Fill(' ', style)
	case scene.Due() && cell == b.cursor:
		look.Box(c, look.Gold.Fg()|term.Bold)
	case scene.Playing && cell == b.cursor:
		look.Box(c, look.Dim)
	}
	if mark == tictactoe.Empty {
		c.Center(height/2, strconv.Itoa(int(cell)+1)+" · "+cell.String(), look.Dim)
		return
	}
	for y, row := range markArt(mark, height) {
		c.Center(1+y, row, style)
	}
	if view.Last.Cell == cell && len(view.Lines) == 0 {
		c.Center(height-1, " last ", look.Dim)
	}
}
