package term

import (
	"image"
	"io"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// The modes are ones that every terminal in use has, or ignores. Wrapping is off so that a
// character which a terminal thinks wider than we do cannot scroll the screen.
const (
	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeBracketedPaste + ansi.SetModeMouseNormal + ansi.SetModeMouseExtSgr
	clearScreen = ansi.ResetStyle + ansi.CursorHomePosition + ansi.EraseEntireScreen
	leaveModes  = clearScreen + ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseNormal + ansi.ResetModeBracketedPaste +
		ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

// painter remembers the last frame sent and writes only the cells that differ from it.
type painter struct {
	out    io.Writer
	codes  *colorCodes // nil without colour
	size   image.Point
	sheet  sheet
	last   []cell      // nil when the screen is to be cleared
	cursor image.Point // X is -1 when unknown
	pen    Style
	prefix string // sent ahead of the next frame
	buf    []byte
}

// scratch is the memory that a frame needs only while it is drawn and sent.
type scratch struct {
	cells []cell
	buf   []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newPainter(out io.Writer, codes *colorCodes) painter {
	return painter{out: out, codes: codes, prefix: enterModes, sheet: sheet{colorless: codes == nil}}
}

// resize makes the next frame a whole one, since terminals disagree on what survives a resize.
func (p *painter) resize(size image.Point) { p.size, p.last = size, nil }

// paint draws a frame and sends what changed, in one write or none.
func (p *painter) paint(draw func(Canvas)) error {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if p.sheet.clusters.full() {
		p.sheet.clusters, p.last = clusters{}, nil
	}
	count := p.size.X * p.size.Y
	s.cells = slices.Grow(s.cells[:0], count)[:count]
	clear(s.cells)
	p.sheet = sheet{
		cells: s.cells, width: p.size.X,
		colorless: p.sheet.colorless, clusters: p.sheet.clusters, hotspots: p.sheet.hotspots[:0],
	}
	whole := image.Rectangle{Max: p.size}
	draw(Canvas{&p.sheet, whole, whole})

	p.buf = s.buf[:0]
	p.buf, p.prefix = append(p.buf, p.prefix...), ""
	if p.sheet.ring {
		p.buf = append(p.buf, ansi.BEL)
	}
	if p.last == nil {
		p.buf = append(p.buf, clearScreen...)
		p.last, p.cursor, p.pen = make([]cell, count), image.Point{}, 0
	}
	for y := range p.size.Y {
		was, now := p.last[y*p.size.X:][:p.size.X], s.cells[y*p.size.X:][:p.size.X]
		if sameCells(was, now) {
			continue
		}
		if len(p.sheet.clusters.list) > 0 && (hasCluster(was) || hasCluster(now)) {
			p.rewriteRow(y, now)
		} else {
			p.patchRow(y, was, now)
		}
		copy(was, now)
	}
	s.buf, p.buf, p.sheet.cells = p.buf, nil, nil
	if len(s.buf) == 0 {
		return nil
	}
	_, err := p.out.Write(s.buf)
	return err
}

// restore gives the terminal back as it was found.
func (p *painter) restore() error {
	_, err := io.WriteString(p.out, leaveModes)
	return err
}

func hasCluster(row []cell) bool {
	return slices.ContainsFunc(row, func(c cell) bool { return c.glyph().isCluster() })
}

func (p *painter) patchRow(y int, was, now []cell) {
	for x, c := range now {
		if c == was[x] {
			continue
		}
		// Over a short gap, saying the same again is shorter than moving the cursor.
		if p.cursor.Y == y && p.cursor.X >= 0 && p.cursor.X < x && x-p.cursor.X <= 3 {
			for p.cursor.X < x && now[p.cursor.X].glyph() < utf8.RuneSelf && p.penFor(now[p.cursor.X]) == p.pen {
				p.write(now[p.cursor.X])
			}
		}
		p.moveTo(x, y)
		p.write(c)
	}
}

// rewriteRow sends a whole row. Terminals disagree on the width of clusters, so the cursor is
// placed anew after each one: whatever the terminal does with it, nothing else moves.
func (p *painter) rewriteRow(y int, row []cell) {
	p.moveTo(0, y)
	p.setPen(0)
	p.buf = append(p.buf, ansi.EraseLineRight...)
	for x := 0; x < len(row); x++ {
		c := row[x]
		p.moveTo(x, y)
		if !c.glyph().isCluster() {
			p.write(c)
			continue
		}
		cluster := p.sheet.clusters.list[c.glyph()-firstCluster]
		if !isWhole(row[x:], cluster.width) {
			p.write(newCell(' ', c.style()))
			continue
		}
		x += cluster.width - 1
		p.setPen(p.penFor(c))
		p.buf, p.cursor.X = append(p.buf, cluster.text...), -1
	}
}

// isWhole reports whether no column of the cluster that starts row was drawn over or clipped.
func isWhole(row []cell, width int) bool {
	return len(row) >= width && !slices.ContainsFunc(row[1:width], func(c cell) bool { return c.glyph() != tail })
}

func (p *painter) write(c cell) {
	p.setPen(p.penFor(c))
	p.buf = utf8.AppendRune(p.buf, max(rune(c.glyph()), ' '))
	if p.cursor.X++; p.cursor.X == p.size.X {
		p.cursor.X = -1
	}
}

func (p *painter) moveTo(x, y int) {
	switch from := p.cursor; {
	case from.Y == y && from.X == x:
		return
	case from.Y == y && from.X >= 0 && from.X < x:
		p.buf = append(strconv.AppendInt(append(p.buf, "\x1b["...), int64(x-from.X), 10), 'C')
	default:
		p.buf = append(strconv.AppendInt(append(p.buf, "\x1b["...), int64(y+1), 10), ';')
		p.buf = append(strconv.AppendInt(p.buf, int64(x+1), 10), 'H')
	}
	p.cursor = image.Pt(x, y)
}

// penFor returns the pen nearest to the present one that writes c correctly.
func (p *painter) penFor(c cell) Style {
	style := c.style()
	if p.codes == nil {
		style &= attrMask
	}
	if c.glyph() == space && !style.showsOnSpace() && !p.pen.showsOnSpace() {
		style |= p.pen &^ bgMask
	}
	return style
}

func (p *painter) setPen(pen Style) {
	if pen == p.pen {
		return
	}
	p.buf = append(p.buf, "\x1b["...)
	if p.pen&attrMask&^pen != 0 || pen == 0 {
		p.buf, p.pen = append(p.buf, "0;"...), 0
	}
	for i, code := range [...]byte{'1', '2', '4', '7'} {
		if pen&^p.pen&(Bold<<i) != 0 {
			p.buf = append(p.buf, code, ';')
		}
	}
	if pen&fgMask != p.pen&fgMask {
		p.buf = append(append(p.buf, p.codes.fg[pen&fgMask]...), ';')
	}
	if pen&bgMask != p.pen&bgMask {
		p.buf = append(append(p.buf, p.codes.bg[pen&bgMask>>colorBits]...), ';')
	}
	p.buf[len(p.buf)-1], p.pen = 'm', pen
}
