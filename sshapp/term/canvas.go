package term

import (
	"image"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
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
	hotspots  []hotspot
	redrawAt  time.Time
	ring      bool
}

type hotspot struct {
	area image.Rectangle
	msg  tea.Msg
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
		c.put(x, y, glyph(r), style)
	} else {
		c.Text(x, y, string(r), style)
	}
}

// Text draws one line and returns the column after it. Control characters are left out.
func (c Canvas) Text(x, y int, s string, style Style) int {
	for s != "" {
		cluster, r, width := nextCluster(s)
		s = s[len(cluster):]
		switch {
		case r != 0:
			c.put(x, y, glyph(r), style)
		case width > 0:
			c.put(x, y, c.sheet.clusters.glyph(cluster, width), style)
			for i := 1; i < width; i++ {
				c.put(x+i, y, tail, style)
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

// OnClick makes a click on this canvas arrive as msg. Where areas overlap, the later one wins;
// a nil message hides the earlier ones.
func (c Canvas) OnClick(msg tea.Msg) {
	c.sheet.hotspots = append(c.sheet.hotspots, hotspot{c.clip, msg})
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

func (c Canvas) put(x, y int, g glyph, style Style) {
	at := c.area.Min.Add(image.Pt(x, y))
	if !at.In(c.clip) {
		return
	}
	target := &c.sheet.cells[at.Y*c.sheet.width+at.X]
	if style&bgMask == 0 {
		style |= target.style() & bgMask
	}
	*target = newCell(g, style)
}

// Width returns the columns that [Canvas.Text] takes for s.
func Width(s string) int {
	total := 0
	for s != "" {
		cluster, _, width := nextCluster(s)
		s, total = s[len(cluster):], total+width
	}
	return total
}

// nextCluster splits off what a reader sees as one character. The rune is set if the cluster
// fits in a cell by itself; the width is 0 for what must not be sent.
func nextCluster(s string) (cluster string, r rune, width int) {
	r, size := utf8.DecodeRuneInString(s)
	if narrow(r) {
		if next, _ := utf8.DecodeRuneInString(s[size:]); size == len(s) || narrow(next) {
			return s[:size], r, 1
		}
	}
	if r == utf8.RuneError {
		return s[:size], r, 1
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return s[:size], 0, 0
	}
	cluster, width = ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	if !utf8.ValidString(cluster) {
		return s[:size], utf8.RuneError, 1
	}
	if len(cluster) == size && width == 1 && utf16.RuneLen(r) == 1 {
		return cluster, r, 1
	}
	if unicode.IsLetter(r) && width == 1 {
		width = spacing(cluster)
	}
	return cluster, 0, width
}

// spacing counts the characters of a cluster that most terminals give a column each. In Indic
// scripts that is more than the one which Unicode's tables give a whole syllable.
func spacing(cluster string) (count int) {
	for _, r := range cluster {
		if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			count++
		}
	}
	return count
}

// Fit returns the longest start of s that takes at most width columns.
func Fit(s string, width int) string {
	for rest := s; rest != ""; {
		cluster, _, columns := nextCluster(rest)
		if width -= columns; width < 0 {
			return s[:len(s)-len(rest)]
		}
		rest = rest[len(cluster):]
	}
	return s
}

// narrow spares the width tables for what screens mostly draw: Latin letters, arrows, boxes and shapes.
func narrow(r rune) bool {
	return r >= ' ' && r < 0x7f || r >= 0xaf && r < 0x300 || r >= 0x2190 && r < 0x2300 || r >= 0x2500 && r < 0x25fd
}
