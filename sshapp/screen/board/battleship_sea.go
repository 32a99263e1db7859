package board

import (
	"unicode"

	"parlor/games/battleship"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// seaScale is the columns and rows from one cell of a sea to the next.
type seaScale struct{ across, down int }

// seaScaleFor returns the largest scale at which two boxed seas fit, with two rows of roster below.
func seaScaleFor(width, height int) seaScale {
	for _, scale := range [...]seaScale{{6, 3}, {4, 2}} {
		if w, h := scale.size(); 2*(w+2)+2 <= width && h+4 <= height {
			return scale
		}
	}
	return seaScale{3, 1}
}

// centre returns where a cell's mark goes. Coordinates take the top row and the left columns.
func (s seaScale) centre(cell battleship.Cell) (x, y int) {
	return 3 + s.across/2 + cell.Col()*s.across, (s.down+1)/2 + cell.Row()*s.down
}

func (s seaScale) size() (width, height int) {
	x, y := s.centre(battleship.Size*battleship.Size - 1)
	return x + s.across/2 + 2, y + 2
}

// thick reports whether there is room for ships of twice the beam.
func (s seaScale) thick() bool { return s.down > 2 }

// chart is a sea on a canvas.
type chart struct {
	term.Canvas
	seaScale
}

func (c chart) draw(ships []battleship.Ship, grid *battleship.Grid) {
	c.Fill(' ', look.Sea.Bg())
	for i := range battleship.Cell(battleship.Size) {
		c.label(i*(battleship.Size+1), look.Wave.Fg())
	}
	var covered [len(grid)]bool
	for _, ship := range ships {
		c.hull(ship, grid[ship.Bow].Sunk)
		stride := 1
		if ship.Down {
			stride = battleship.Size
		}
		for i := range ship.Kind.Length() {
			cell := ship.Bow + battleship.Cell(i*stride)
			c.deck(ship, i, cell, grid[cell])
			covered[cell] = true
		}
	}
	for i, square := range grid {
		switch x, y := c.centre(battleship.Cell(i)); {
		case covered[i]:
		case square.Sunk:
			c.blaze(x, y, '×', look.Wreck, look.Hull)
		case square.Kind != battleship.NoKind:
			c.blaze(x, y, unicode.ToUpper(rune(square.Kind.String()[0])), look.Fire, look.White)
		case square.Shot:
			c.Set(x, y, '○', look.Hull.Fg())
		default:
			c.Set(x, y, '·', look.Wave.Fg())
		}
	}
}

// label writes a cell's column letter and row number in the margins.
func (c chart) label(cell battleship.Cell, style term.Style) {
	x, y := c.centre(cell)
	c.Set(x, 0, 'a'+rune(cell.Col()), style)
	c.Set(1, y, '1'+rune(cell.Row()), style)
}

// hull draws a ship, with a line from bow to stern that tells apart ships that touch.
func (c chart) hull(ship battleship.Ship, sunk bool) {
	color := look.Hull
	if sunk {
		color = look.Wreck
	}
	x, y := c.centre(ship.Bow)
	edge, keel, span := color.Fg()|look.Sea.Bg(), solid(color, look.Muted), ship.Kind.Length()-1
	if ship.Down {
		length := span*c.down + 1
		if c.thick() {
			c.slab(x-1, y, 3, length, color)
			c.Text(x-1, y-1, "▄█▄", edge)
			c.Text(x-1, y+length, "▀█▀", edge)
		} else {
			c.slab(x, y, 1, length, color)
		}
		c.Sub(x, y, 1, length).Fill('│', keel)
		return
	}
	length := span*c.across + 1
	if c.thick() {
		c.Sub(x-1, y-1, length+2, 1).Fill('▄', edge)
		c.Sub(x-1, y+1, length+2, 1).Fill('▀', edge)
		c.Sub(x-2, y, length+4, 1).Fill(' ', keel)
	} else {
		c.slab(x, y, length, 1, color)
	}
	c.Sub(x, y, length, 1).Fill('─', keel)
}

// deck marks the cell that is i from a ship's bow.
func (c chart) deck(ship battleship.Ship, i int, cell battleship.Cell, square battleship.Square) {
	x, y := c.centre(cell)
	bow, stern, sound := '◄', '►', solid(look.Hull, look.Black)
	if ship.Down {
		bow, stern = '▲', '▼'
	}
	switch {
	case square.Sunk:
		c.Set(x, y, '×', solid(look.Wreck, look.Hull))
	case square.Shot && ship.Down && !c.thick():
		c.blaze(x, y, '●', look.Fire, look.White)
	case square.Shot:
		c.Text(x-1, y, " ● ", solid(look.Fire, look.White))
	case i == 0:
		c.Set(x, y, bow, sound)
	case i == ship.Kind.Length()-1:
		c.Set(x, y, stern, sound)
	default:
		c.Set(x, y, '■', sound)
	}
}

// slab draws a block with half a column more on each side.
func (c chart) slab(x, y, width, height int, color term.Color) {
	c.Sub(x-1, y, 1, height).Fill('▐', color.Fg()|look.Sea.Bg())
	c.Sub(x, y, width, height).Fill(' ', solid(color, look.Black))
	c.Sub(x+width, y, 1, height).Fill('▌', color.Fg()|look.Sea.Bg())
}

// blaze marks a hit on a ship whose place is not known.
func (c chart) blaze(x, y int, mark rune, color, ink term.Color) {
	if c.thick() {
		c.Text(x-1, y-1, "▄▄▄", color.Fg())
		c.Text(x-1, y+1, "▀▀▀", color.Fg())
		c.slab(x-1, y, 3, 1, color)
	} else {
		c.slab(x, y, 1, 1, color)
	}
	c.Set(x, y, mark, solid(color, ink))
}

func (c chart) bracket(cell battleship.Cell, left, right rune, style term.Style) {
	x, y := c.centre(cell)
	c.Set(x-1, y, left, style)
	c.Set(x+1, y, right, style)
}

// ring marks the latest shot.
func (c chart) ring(cell battleship.Cell, square battleship.Square) {
	style := look.Cursor.Fg() | look.Black.Bg() | term.Bold
	if x, y := c.centre(cell); square.Shot && square.Kind == battleship.NoKind {
		c.Set(x, y, '○', style)
	}
	c.bracket(cell, '(', ')', style)
}

// aim draws the sights, bright if the viewer may fire, and makes every cell a target for the mouse.
func (c chart) aim(cursor battleship.Cell, spent, firing bool) {
	for cell := range battleship.Cell(battleship.Size * battleship.Size) {
		x, y := c.centre(cell)
		c.Sub(x-c.across/2, y-c.down/2, c.across, c.down).OnClick(cell)
	}
	if !firing {
		c.bracket(cursor, '[', ']', look.White.Fg()|look.Sea.Bg())
		return
	}
	sights := solid(look.Cursor, look.Black)
	c.label(cursor, look.Cursor.Fg()|term.Bold|term.Underline)
	c.bracket(cursor, '[', ']', sights)
	x, y := c.centre(cursor)
	if !spent {
		c.Set(x, y, '+', sights)
	}
	if reach := c.across / 2; c.down > 1 {
		corner := look.Cursor.Fg() | look.Sea.Bg() | term.Bold
		c.Set(x-reach, y-1, '┌', corner)
		c.Set(x+reach, y-1, '┐', corner)
		c.Set(x-reach, y+1, '└', corner)
		c.Set(x+reach, y+1, '┘', corner)
	}
}
