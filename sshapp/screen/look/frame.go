package look

import (
	"fmt"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/term"
)

// Every screen works in a window of this size.
const (
	MinWidth  = 80
	MinHeight = 24
)

// Hint names a key and what it does. A click on it presses the key.
type Hint struct{ Key, Does string }

// press returns the message for the hint's key, or nil if it names several.
func (h Hint) press() tea.Msg {
	switch h.Key {
	case "enter":
		return term.Key(tea.KeyEnter)
	case "esc":
		return term.Key(tea.KeyEscape)
	case "tab":
		return term.Key(tea.KeyTab)
	case "space":
		return term.Key(tea.KeySpace)
	}
	if len(h.Key) == 1 {
		return term.Key(h.Key[0])
	}
	return nil
}

func hintsWidth(hints []Hint) int {
	width := -3
	for _, hint := range hints {
		width += utf8.RuneCountInString(hint.Key) + 1 + term.Width(hint.Does) + 3
	}
	return width
}

// Hints draws hints in a row from column x, and returns the column after them.
func Hints(c term.Canvas, x, y int, hints ...Hint) int {
	for i, hint := range hints {
		if i > 0 {
			x = c.Text(x, y, " · ", Dim)
		}
		start := x
		x = c.Text(x, y, hint.Key, Title)
		x = c.Text(c.Text(x, y, " ", 0), y, hint.Does, 0)
		if press := hint.press(); press != nil {
			c.Sub(start, y, x-start, 1).OnClick(press)
		}
	}
	return x
}

// CenterHints draws hints in the middle of row y.
func CenterHints(c term.Canvas, y int, hints ...Hint) {
	width, _ := c.Size()
	Hints(c, (width-hintsWidth(hints))/2, y, hints...)
}

// Box draws a border along the edge of c, and returns the inside.
func Box(c term.Canvas, style term.Style) term.Canvas {
	width, height := c.Size()
	c.Sub(1, 0, width-2, 1).Fill('─', style)
	c.Sub(1, height-1, width-2, 1).Fill('─', style)
	c.Sub(0, 1, 1, height-2).Fill('│', style)
	c.Sub(width-1, 1, 1, height-2).Fill('│', style)
	c.Set(0, 0, '╭', style)
	c.Set(width-1, 0, '╮', style)
	c.Set(0, height-1, '╰', style)
	c.Set(width-1, height-1, '╯', style)
	return c.Sub(1, 1, width-2, height-2)
}

// Frame draws the border of a screen, with a title and a note in the top and hints in the bottom,
// and returns the inside. Hints that do not fit are dropped from the middle, since the last says how to leave.
func Frame(c term.Canvas, title, note string, hints ...Hint) term.Canvas {
	width, height := c.Size()
	inside := Box(c, Dim)
	x := c.Text(2, 0, " parlor ", Title)
	if title != "" {
		x = c.Text(c.Text(c.Text(x, 0, "· ", Dim), 0, title, term.Bold), 0, " ", 0)
	}
	if note != "" {
		c.Set(width-3, 0, ' ', 0)
		c.Set(c.Right(width-3, 0, Clip(note, width-x-6), 0)-1, 0, ' ', 0)
	}
	for len(hints) > 1 && hintsWidth(hints) > width-6 {
		hints = append(hints[:len(hints)-2:len(hints)-2], hints[len(hints)-1])
	}
	if len(hints) > 0 {
		c.Set(2, height-1, ' ', 0)
		c.Set(Hints(c, 3, height-1, hints...), height-1, ' ', 0)
	}
	return inside
}

// Rule draws a line across a whole frame, at row y of its inside.
func Rule(frame term.Canvas, y int) {
	width, _ := frame.Size()
	frame.Sub(0, y+1, width, 1).Fill('─', Dim)
	frame.Set(0, y+1, '├', Dim)
	frame.Set(width-1, y+1, '┤', Dim)
}

// Column draws a line down the whole of c at column x.
func Column(c term.Canvas, x int) {
	_, height := c.Size()
	c.Sub(x, 0, 1, height).Fill('│', Dim)
}

// Dialog draws a box with a title and centred lines over the middle of c. Only its hints can be clicked.
func Dialog(c term.Canvas, title string, lines []string, hints ...Hint) {
	width := max(term.Width(title), hintsWidth(hints))
	for _, line := range lines {
		width = max(width, term.Width(line))
	}
	full, _ := c.Size()
	c.OnClick(nil)
	box := c.Middle(min(width+8, full), len(lines)+6)
	box.Fill(' ', 0)
	inside := Box(box, Accent.Fg())
	inside.Center(0, title, Title)
	for i, line := range lines {
		inside.Center(2+i, line, 0)
	}
	CenterHints(inside, len(lines)+3, hints...)
}

// TooSmall reports whether a window of this size is too small to play in.
func TooSmall(width, height int) bool { return width < MinWidth || height < MinHeight }

// AskForRoom draws the notice for a window that is too small.
func AskForRoom(c term.Canvas) {
	width, height := c.Size()
	lines := Wrap(fmt.Sprintf("Parlor needs %dx%d, and this window is %dx%d. Make it larger, or press ctrl+c to leave.",
		MinWidth, MinHeight, width, height), width)
	for i, line := range lines {
		c.Center(max(height-len(lines), 0)/2+i, line, 0)
	}
}
