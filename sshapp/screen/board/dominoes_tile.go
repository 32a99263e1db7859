package board

import (
	"parlor/games/dominoes"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// tileSize is the columns and rows of half a tile. A half of one row shows a digit instead of pips.
type tileSize struct {
	width, height int
	rim           int // 1 for half a row of blank face above and below
	bar           int // 1 if the line across an upright tile has a row to itself
}

// tileSizes lists the sizes from the largest down. Only the last one differs between hand and chain.
func tileSizes(digitWidth int) [4]tileSize {
	return [...]tileSize{{7, 3, 1, 1}, {5, 3, 0, 0}, {3, 3, 0, 0}, {digitWidth, 1, 0, 0}}
}

func (s tileSize) uprightWidth() int  { return s.width + 2 }
func (s tileSize) uprightHeight() int { return 2*(s.height+s.rim) + s.bar }
func (s tileSize) lyingWidth() int    { return 2*s.width + 3 }
func (s tileSize) lyingHeight() int   { return s.height + 2*s.rim }

// rack is a hand standing in a row.
type rack struct {
	tileSize
	left int
}

// rackFor centres a hand in the given room, with the largest tiles that leave a margin on each side.
func rackFor(tiles, width, margin, height int) rack {
	var r rack
	for _, r.tileSize = range tileSizes(1) {
		if tiles*r.uprightWidth() <= width-2*margin && r.uprightHeight() <= height {
			break
		}
	}
	if r.uprightHeight() < height {
		r.bar = 1
	}
	r.left = (width - tiles*r.uprightWidth()) / 2
	return r
}

func (r rack) at(i int) (x int) { return r.left + i*r.uprightWidth() }

// shownTile is a tile and how to paint it.
type shownTile struct {
	dominoes.Tile
	face term.Color
	open [2]bool // the halves that show a value open at an end of the chain
}

func plainTile(tile dominoes.Tile, face term.Color) shownTile {
	return shownTile{Tile: tile, face: face}
}

func (t shownTile) ink(half int) term.Style {
	if t.open[half] {
		return solid(t.face, look.Fire)
	}
	return solid(t.face, look.Black)
}

// drawBlank draws the face of a tile over all of c. The half columns at its sides keep neighbours apart.
func (s tileSize) drawBlank(c term.Canvas, face term.Color) {
	width, height := c.Size()
	if s.rim > 0 {
		c.Sub(1, 0, width-2, 1).Fill('▄', face.Fg()|look.Felt.Bg())
		c.Sub(1, height-1, width-2, 1).Fill('▀', face.Fg()|look.Felt.Bg())
	}
	height -= 2 * s.rim
	c.Sub(0, s.rim, 1, height).Fill('▐', face.Fg()|look.Felt.Bg())
	c.Sub(1, s.rim, width-2, height).Fill(' ', solid(face, look.Black))
	c.Sub(width-1, s.rim, 1, height).Fill('▌', face.Fg()|look.Felt.Bg())
}

func (s tileSize) drawBack(c term.Canvas, x, y int) {
	c = c.Sub(x, y, s.uprightWidth(), s.uprightHeight())
	if s.height == 1 {
		c.Text(0, 0, "██", look.Wood.Fg())
		c.Text(0, 1, "▀▀", look.Wood.Fg())
		return
	}
	s.drawBlank(c, look.Wood)
	c.Set(s.uprightWidth()/2, s.uprightHeight()/2, '◊', solid(look.Wood, look.Wreck))
}

func (s tileSize) drawUpright(c term.Canvas, x, y int, tile shownTile) {
	c = c.Sub(x, y, s.uprightWidth(), s.uprightHeight())
	s.drawBlank(c, tile.face)
	// Where no row is free for the line between the halves, the upper one is underlined.
	var line term.Style
	if s.bar > 0 {
		c.Sub(1, s.rim+s.height, s.width, 1).Fill('─', solid(tile.face, look.Muted))
	} else {
		line = term.Underline
		c.Sub(1, s.height-1, s.width, 1).Fill(' ', tile.ink(0)|line)
	}
	s.drawHalf(c, 1, s.rim, tile.Tile[0], true, tile.ink(0), line)
	s.drawHalf(c, 1, s.rim+s.height+s.bar, tile.Tile[1], true, tile.ink(1), 0)
}

func (s tileSize) drawLying(c term.Canvas, x, y int, tile shownTile) {
	c = c.Sub(x, y, s.lyingWidth(), s.lyingHeight())
	s.drawBlank(c, tile.face)
	c.Sub(1+s.width, s.rim, 1, s.height).Fill('│', solid(tile.face, look.Muted))
	s.drawHalf(c, 1, s.rim, tile.Tile[0], false, tile.ink(0), 0)
	s.drawHalf(c, 2+s.width, s.rim, tile.Tile[1], false, tile.ink(1), 0)
}

// drawHalf draws a value with its top left corner at x, y. The bottom row gets the attributes in line too.
func (s tileSize) drawHalf(c term.Canvas, x, y, value int, upright bool, ink, line term.Style) {
	x += s.width / 2
	if s.height == 1 {
		c.Set(x, y, '0'+rune(value), ink|line)
		return
	}
	// The places of each value's pips, numbered as on a telephone.
	places := [...]string{"", "5", "37", "357", "1379", "13579", "123789"}[value]
	spacing := min(s.width/2, 2)
	for _, place := range []byte(places) {
		row, col := int(place-'1')/3, int(place-'1')%3
		if upright {
			row, col = col, row
		}
		style := ink
		if row == 2 {
			style |= line
		}
		c.Set(x+(col-1)*spacing, y+row, '●', style)
	}
}
