package board

import (
	"strconv"

	"parlor/games"
	"parlor/games/hangman"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// The capitals, five dots square, thirteen to a band.
const (
	fontDots    = 5
	fontAdvance = fontDots + 1
	fontBand    = letters / 2
	font        = "" +
		" ###  ####   #### ####  ##### #####  #### #   #  ###    ### #   # #     #   # " +
		"#   # #   # #     #   # #     #     #     #   #   #      #  #  #  #     ## ## " +
		"##### ####  #     #   # ####  ####  #  ## #####   #      #  ###   #     # # # " +
		"#   # #   # #     #   # #     #     #   # #   #   #   #  #  #  #  #     #   # " +
		"#   # ####   #### ####  ##### #      ###  #   #  ###   ##   #   # ##### #   # " +
		"#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### " +
		"##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  " +
		"# # # #   # ####  # # # ####   ###    #   #   # #   # # # #   #     #     #   " +
		"#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #    " +
		"#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### "
)

func (l letter) dot(x, y int) bool {
	return y < fontDots && font[((int(l)/fontBand*fontDots+y)*fontBand+int(l)%fontBand)*fontAdvance+x] == '#'
}

// drawLarge draws the capital with each dot a square of scale columns.
func (l letter) drawLarge(c term.Canvas, scale int, style term.Style) {
	for y := range (fontDots*scale + 1) / 2 {
		for x := range fontDots * scale {
			setDots(c, x, y, l.dot(x/scale, 2*y/scale), l.dot(x/scale, (2*y+1)/scale), style)
		}
	}
}

// setDots fills the upper and lower halves of a cell, which are about square.
func setDots(c term.Canvas, x, y int, upper, lower bool, style term.Style) {
	switch {
	case upper && lower:
		c.Set(x, y, '█', style)
	case upper:
		c.Set(x, y, '▀', style)
	case lower:
		c.Set(x, y, '▄', style)
	}
}

// shownWord is the word as far as the viewer knows it.
type shownWord struct {
	length int
	mask   string // what the near seat has found; empty for a spectator
	answer string // empty while it is secret
	fresh  byte   // the letter just found
	solved bool
}

func wordOf(view *hangman.View, seat games.Seat) shownWord {
	near := view.Players[seat]
	word := shownWord{length: view.Length, mask: near.Mask, answer: view.Word, solved: near.Found == view.Length}
	if last := view.Last; last.Seat == seat && last.Outcome == hangman.Hit && last.Guess != "" {
		word.fresh = last.Guess[0]
	}
	return word
}

// place returns the letter at a place and its style, if it is known, and whether the near seat found it.
func (w shownWord) place(i int) (l letter, style term.Style, known, found bool) {
	switch {
	case w.mask != "" && w.mask[i] != hangman.Hidden:
		if w.solved || w.mask[i] == w.fresh {
			style = look.Good.Fg()
		}
		return letter(w.mask[i] - 'a'), style, true, true
	case w.answer != "":
		return letter(w.answer[i] - 'a'), look.Dim, true, false
	}
	return 0, 0, false, false
}

// rows returns how many rows the word takes on a board of this size.
func (w shownWord) rows(width, height int) int {
	if height >= 23 && w.length*2*fontAdvance <= width {
		return 7
	}
	return 4
}

func (w shownWord) draw(c term.Canvas) {
	width, height := c.Size()
	scale := height / 3
	advance := scale * fontAdvance
	if w.length*advance-scale > width {
		w.drawSmall(c)
		return
	}
	left := (width - w.length*advance + scale) / 2
	for i := range w.length {
		slot := c.Sub(left+i*advance, 0, scale*fontDots, height)
		l, style, known, found := w.place(i)
		if known {
			l.drawLarge(slot, scale, style)
		}
		line := slot.Sub(0, height-1, scale*fontDots, 1)
		if found {
			line.Fill('─', look.Dim)
		} else {
			line.Fill('▀', look.Gold.Fg())
		}
	}
}

// drawSmall writes a word that is too long for large letters: spaced if it can be, and cut if it must be.
// Letters that the near seat did not find are in lower case.
func (w shownWord) drawSmall(c term.Canvas) {
	width, height := c.Size()
	width = max(width-2, 2)
	advance, shown := 2, w.length
	if w.length > width/2*height {
		advance = 1
	}
	perRow := width / advance
	if shown > perRow*height {
		shown = perRow * (height - 1)
		c.Center(height-1, "and "+strconv.Itoa(w.length-shown)+" more", look.Dim)
	}
	left, top := 1+(width-min(shown, perRow)*advance+advance-1)/2, (height-(shown+perRow-1)/perRow)/2
	for i := range shown {
		mark := rune(hangman.Hidden)
		l, style, known, found := w.place(i)
		switch {
		case found:
			mark, style = l.capital(), style|term.Bold
		case known:
			mark = 'a' + rune(l)
		default:
			style = look.Gold.Fg() | term.Bold
		}
		c.Set(left+i%perRow*advance, top+i/perRow, mark, style)
	}
}
