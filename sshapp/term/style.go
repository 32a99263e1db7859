package term

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// Color is an index into a [Palette]. Zero is the terminal's own colour.
type Color uint8

// Style is a foreground, a background and attributes. Styles combine with |, as long as
// each colour is given once. The zero Style is plain text.
type Style uint16

const (
	colorBits = 6
	maxColors = 1 << colorBits

	fgMask   Style = maxColors - 1
	bgMask   Style = fgMask << colorBits
	attrMask       = ^(fgMask | bgMask)
)

// Attributes work on terminals without colour too.
const (
	Bold Style = 1 << (2*colorBits + iota)
	Faint
	Underline
	Reverse
)

// Fg is the style that writes in c.
func (c Color) Fg() Style { return Style(c) }

// Bg is the style that writes on c.
func (c Color) Bg() Style { return Style(c) << colorBits }

// showsOnSpace reports whether more than the background matters for a space.
func (s Style) showsOnSpace() bool { return s&(Underline|Reverse) != 0 }

// Ink is one colour of a palette. The nearest of 256 colours is good enough to compute;
// the nearest of 16 seldom is, so it is chosen.
type Ink struct {
	RGB   uint32
	Basic ansi.BasicColor
}

// Palette holds the escape codes of up to 63 colours for each kind of terminal. Sessions share one.
type Palette struct {
	codes map[colorprofile.Profile]*colorCodes
}

type colorCodes struct{ fg, bg [maxColors]string }

// NewPalette makes a palette in which inks[c] is the colour c. The ink at index 0 is not used.
func NewPalette(inks []Ink) *Palette {
	var full, indexed, basic colorCodes
	for i, ink := range inks {
		rgb := color.RGBA{R: uint8(ink.RGB >> 16), G: uint8(ink.RGB >> 8), B: uint8(ink.RGB), A: 255}
		triple := fmt.Sprintf("2;%d;%d;%d", rgb.R, rgb.G, rgb.B)
		full.fg[i], full.bg[i] = "38;"+triple, "48;"+triple
		index := fmt.Sprintf("5;%d", ansi.Convert256(rgb))
		indexed.fg[i], indexed.bg[i] = "38;"+index, "48;"+index
		code := 30 + int(ink.Basic%8) + 60*int(ink.Basic/8)
		basic.fg[i], basic.bg[i] = strconv.Itoa(code), strconv.Itoa(code+10)
	}
	codes := map[colorprofile.Profile]*colorCodes{
		colorprofile.TrueColor: &full, colorprofile.ANSI256: &indexed, colorprofile.ANSI: &basic,
	}
	for _, c := range codes {
		c.fg[0], c.bg[0] = "39", "49"
	}
	return &Palette{codes}
}

// Profile says how many colours the terminal with this environment has.
func Profile(environ []string) colorprofile.Profile {
	for _, variable := range environ {
		// colorprofile takes every terminal that it does not know for a colour one.
		if len(variable) > 7 && variable[:7] == "TERM=vt" && variable[7] <= '9' {
			return colorprofile.ASCII
		}
	}
	return colorprofile.Env(environ)
}
