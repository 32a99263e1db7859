package term

import (
	"image"
	"time"
)

// Canvas is a rectangle of the frame being drawn. Coordinates start at its top left corner, and
// whatever falls outside it is dropped. It is valid only during the Draw that received it.
type Canvas struct {
	sheet *sheet
	area  image.Rectangle
	clip  image.Rectangle
}

// sheet is one frame, and what its drawing asked of the program.
type sheet struct {
	cells     []cell
	width     int
	colorless bool
	clusters  clusters
	hotspots  hotspots
	redrawAt  time.Time
	ring      bool
}

// Size returns the canvas's columns and rows.
func (c Canvas) Size() (width, height int) { return c.area.Dx(), c.area.Dy() }

// Colorless reports whether the terminal shows no colour.
func (c Canvas) Colorless() bool { return c.sheet.colorless }

// Sub returns a part of the canvas.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	corner := c.area.Min.Add(image.Pt(x, y))
	area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(max(width, 0), max(height, 0)))}
	return Canvas{c.sheet, area, area.Intersect(c.clip)}
}

// Middle returns a part of the given size at the centre of the canvas.
func (c Canvas) Middle(width, height int) Canvas {
	return c.Sub((c.area.Dx()-width)/2, (c.area.Dy()-height)/2, width, height)
}

// Fill covers the canvas with r, which must be one column wide.
func (c Canvas) Fill(r rune, style Style) {
	if c.clip.Empty() {
		return
	}
	first, filler := c.row(c.clip.Min.Y), newCell(glyph(r), style)
	for i := range first {
		first[i] = filler
	}
	for y := c.clip.Min.Y + 1; y < c.clip.Max.Y; y++ {
		copy(c.row(y), first)
	}
}

func (c Canvas) row(y int) []cell {
	return c.sheet.cells[y*c.sheet.width:][c.clip.Min.X:c.clip.Max.X]
}

// Set draws one character. Here and in Text, a style without a background keeps the one that is there.
func (c Canvas) Set(x, y int, r rune, style Style) {
	if narrow(r) {
		row, shift := c.line(y)
		put(row, x+shift, glyph(r), style)
	} else {
		c.Text(x, y, string(r), style)
	}
}

// Text draws one line and returns the column after it. Control characters are left out.
func (c Canvas) Text(x, y int, s string, style Style) int {
	row, shift := c.line(y)
	for s != "" {
		if startsPlain(s) {
			put(row, x+shift, glyph(s[0]), style)
			x, s = x+1, s[1:]
			continue
		}
		cluster, r, width := nextCluster(s)
		s = s[len(cluster):]
		switch {
		case r != 0:
			put(row, x+shift, glyph(r), style)
		case width > 0:
			put(row, x+shift, c.sheet.clusters.glyph(cluster, width), style)
			for i := 1; i < width; i++ {
				put(row, x+shift+i, tail, style)
			}
		}
		x += width
	}
	return x
}

// Center draws one line in the middle of row y.
func (c Canvas) Center(y int, s string, style Style) {
	c.Text(max((c.area.Dx()-Width(s))/2, 0), y, s, style)
}

// Right draws one line so that it ends before column x, and returns the column where it starts.
func (c Canvas) Right(x, y int, s string, style Style) int {
	x -= Width(s)
	c.Text(x, y, s, style)
	return x
}

// RedrawAt asks for a [Refresh] no later than t. It holds until the next frame, so that a clock or
// an animation costs nothing once it is no longer drawn.
func (c Canvas) RedrawAt(t time.Time) {
	if c.sheet.redrawAt.IsZero() || t.Before(c.sheet.redrawAt) {
		c.sheet.redrawAt = t
	}
}

// Ring sounds the bell with this frame.
func (c Canvas) Ring() { c.sheet.ring = true }

// line returns the cells of row y that are in view, and what to add to a column to find it among them.
func (c Canvas) line(y int) (row []cell, shift int) {
	if y += c.area.Min.Y; y < c.clip.Min.Y || y >= c.clip.Max.Y {
		return nil, 0
	}
	return c.row(y), c.area.Min.X - c.clip.Min.X
}

func put(row []cell, x int, g glyph, style Style) {
	if x < 0 || x >= len(row) {
		return
	}
	if style&bgMask == 0 {
		style |= row[x].style() & bgMask
	}
	row[x] = newCell(g, style)
}
