package term

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// cell is a glyph and a style in four bytes, which makes a 100x30 frame 12 KB. Zero is a plain space.
type cell uint32

// glyph is a one-column rune of the Basic Multilingual Plane, or one of the values below.
type glyph uint16

const (
	space glyph = 0
	tail  glyph = 1 // a further column of a wide cluster

	// UTF-16's surrogates are no characters, so they are free to number the clusters.
	firstCluster glyph = 0xd800
)

const maxClusters = 0x800

func newCell(g glyph, style Style) cell {
	if g == ' ' {
		g = space
		if !style.showsOnSpace() {
			style &= bgMask
		}
	}
	return cell(g)<<16 | cell(style)
}

// sameCells is slices.Equal at the speed of the processor's vector unit. Most rows of most frames only meet this.
func sameCells(a, b []cell) bool {
	bytesOf := func(row []cell) string {
		return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(row))), len(row)*int(unsafe.Sizeof(cell(0))))
	}
	return bytesOf(a) == bytesOf(b)
}

func (c cell) glyph() glyph { return glyph(c >> 16) }
func (c cell) style() Style { return Style(c) }

func (g glyph) isCluster() bool { return g >= firstCluster && g < firstCluster+maxClusters }

// clusters numbers the characters of one session that do not fit in a cell: wide ones,
// emoji and letters with combining marks.
type clusters struct {
	list  []cluster
	index map[string]glyph
}

type cluster struct {
	text  string
	width int
}

func (c *clusters) full() bool { return len(c.list) == maxClusters }

func (c *clusters) glyph(text string, width int) glyph {
	if g, ok := c.index[text]; ok {
		return g
	}
	if c.full() {
		return utf8.RuneError
	}
	if c.index == nil {
		c.index = map[string]glyph{}
	}
	g, text := firstCluster+glyph(len(c.list)), strings.Clone(text)
	c.list, c.index[text] = append(c.list, cluster{text, width}), g
	return g
}
