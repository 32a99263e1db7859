package board

import (
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// endWidth is the room kept on both sides of the chain for the labels of its ends.
const endWidth = 5

// snake is the path of a chain: left to right, then back along the row below, and so on.
type snake struct {
	tileSize
	tiles, perRow int
	left, top     int
}

// snakeFor centres a chain in the given room, with the largest tiles that leave a row free above and below.
func snakeFor(tiles, width, height int) snake {
	s := snake{tiles: tiles}
	for _, s.tileSize = range tileSizes(3) {
		s.perRow = max((width-2*endWidth)/s.lyingWidth(), 1)
		if s.depth() <= height-2 {
			break
		}
	}
	s.left = (width - min(tiles, s.perRow)*s.lyingWidth()) / 2
	s.top = (height - s.depth()) / 2
	return s
}

func (s snake) rows() int  { return (s.tiles + s.perRow - 1) / s.perRow }
func (s snake) depth() int { return s.rows()*(s.lyingHeight()+1) - 1 }

// backwards reports whether tile i lies in a row that runs right to left.
func (s snake) backwards(i int) bool { return i/s.perRow%2 == 1 }

// at returns the top left corner of tile i.
func (s snake) at(i int) (x, y int) {
	col := i % s.perRow
	if s.backwards(i) {
		col = s.perRow - 1 - col
	}
	return s.left + col*s.lyingWidth(), s.top + i/s.perRow*(s.lyingHeight()+1)
}

// drawBends joins the last tile of each row to the first of the next, round the outside.
func (s snake) drawBends(c term.Canvas) {
	for i := s.perRow; i < s.tiles; i += s.perRow {
		x, y := s.at(i)
		side, upper, lower := x-1, '╭', '╰'
		if s.backwards(i) {
			side, upper, lower = x+s.lyingWidth(), '╮', '╯'
		}
		bottom := y + s.lyingHeight()/2
		top := bottom - s.lyingHeight() - 1
		c.Sub(side, top, 1, bottom-top).Fill('│', look.Ivory.Fg()|look.Felt.Bg())
		c.Set(side, top, upper, look.Ivory.Fg())
		c.Set(side, bottom, lower, look.Ivory.Fg())
	}
}

// beyond returns three rows beside tile i, on its left or its right.
func (s snake) beyond(c term.Canvas, i int, left bool) term.Canvas {
	x, y := s.at(i)
	if left {
		x -= endWidth
	} else {
		x += s.lyingWidth()
	}
	return c.Sub(x, y+s.lyingHeight()/2-1, endWidth, 3)
}

// point marks tile i as the one just laid, from the free row beside it.
func (s snake) point(c term.Canvas, i int) {
	x, y := s.at(i)
	label := "▾ last"
	if i < s.perRow {
		label, y = "▴ last", y+s.lyingHeight()+1
	}
	c.Sub(x, y-1, s.lyingWidth(), 1).Center(0, label, look.White.Fg()|term.Bold)
}
