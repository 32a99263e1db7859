// Package look is the one palette, frame and set of small parts that all screens share.
package look

import (
	"github.com/charmbracelet/x/ansi"

	"parlor/sshapp/term"
)

// Text colours are mid-tones, which read on light and dark terminals alike. The others are for
// boards, which paint their own background. Colour is never the only signal.
const (
	_ term.Color = iota
	Accent
	Muted
	Good
	Bad
	Gold
	Mine
	Theirs

	White
	Black
	Cursor

	Sea
	Wave
	Hull
	Wreck
	Fire

	Felt
	Ivory
	Bone
	Wood

	Grass
	Chalk
	Red
	Blue

	colors
)

// Styles that mean the same on every screen.
const (
	Dim      = term.Style(Muted)
	Heading  = term.Style(Muted) | term.Bold
	Title    = term.Style(Accent) | term.Bold
	Selected = term.Style(Accent) | term.Bold | term.Reverse
)

// Palette returns the colours above, ready for any terminal.
func Palette() *term.Palette {
	inks := [colors]term.Ink{
		Accent: {RGB: 0xaf5fd7, Basic: ansi.BrightMagenta},
		Muted:  {RGB: 0x808080, Basic: ansi.BrightBlack},
		Good:   {RGB: 0x00af5f, Basic: ansi.Green},
		Bad:    {RGB: 0xd75f5f, Basic: ansi.BrightRed},
		Gold:   {RGB: 0xd78700, Basic: ansi.Yellow},
		Mine:   {RGB: 0x0087d7, Basic: ansi.Cyan},
		Theirs: {RGB: 0xd75f00, Basic: ansi.BrightRed},

		White:  {RGB: 0xffffff, Basic: ansi.BrightWhite},
		Black:  {RGB: 0x1c1c1c, Basic: ansi.Black},
		Cursor: {RGB: 0xffd75f, Basic: ansi.BrightYellow},

		Sea:   {RGB: 0x005f87, Basic: ansi.Blue},
		Wave:  {RGB: 0x5fafd7, Basic: ansi.Cyan},
		Hull:  {RGB: 0xbcbcbc, Basic: ansi.White},
		Wreck: {RGB: 0x5f0000, Basic: ansi.Black},
		Fire:  {RGB: 0xd70000, Basic: ansi.Red},

		Felt:  {RGB: 0x005f5f, Basic: ansi.Green},
		Ivory: {RGB: 0xffffd7, Basic: ansi.BrightWhite},
		Bone:  {RGB: 0xafaf87, Basic: ansi.White},
		Wood:  {RGB: 0xaf875f, Basic: ansi.Yellow},

		// Nothing reads on the green of 16 colours, so there the pitch is dark with green lines.
		Grass: {RGB: 0x005f00, Basic: ansi.Black},
		Chalk: {RGB: 0x87af87, Basic: ansi.Green},
		Red:   {RGB: 0xff8787, Basic: ansi.BrightRed},
		Blue:  {RGB: 0x87d7ff, Basic: ansi.BrightCyan},
	}
	return term.NewPalette(inks[:])
}
