package look

import (
	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/term"
)

// Key returns the name of a pressed key, such as "q", "enter" or "up", and "" for other messages.
// The mouse wheel counts as up and down.
func Key(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.String()
	case tea.MouseWheelMsg:
		if msg.Button == tea.MouseWheelUp {
			return "up"
		}
		return "down"
	}
	return ""
}

// List is a cursor in rows that scroll. A click moves the cursor to a row, and a second one chooses it.
type List struct {
	At     int
	top    int
	shown  int
	clicks []tea.Msg // a rowClick for each row in view, made once
}

type rowClick struct {
	list *List
	row  int // from the first in view
}

// Owns reports whether msg is a click on this list.
func (l *List) Owns(msg tea.Msg) bool {
	click, ok := msg.(rowClick)
	return ok && click.list == l
}

// IsListKey reports whether [List.Update] uses a key.
func IsListKey(key string) bool {
	_, known := new(List).rowAfter(key, 1)
	return known
}

// Update moves the cursor among count rows, and reports whether the row under it was chosen.
func (l *List) Update(msg tea.Msg, count int) (chosen bool) {
	if count == 0 {
		return false
	}
	l.At = min(l.At, count-1)
	if l.Owns(msg) {
		row := min(l.top+msg.(rowClick).row, count-1)
		chosen, l.At = l.At == row, row
		return chosen
	}
	key := Key(msg)
	l.At, _ = l.rowAfter(key, count)
	return key == "enter"
}

// rowAfter returns where a key takes the cursor among count rows, and whether it is one of a list's keys.
func (l *List) rowAfter(key string, count int) (row int, known bool) {
	switch key {
	case "up", "k":
		return (l.At + count - 1) % count, true
	case "down", "j":
		return (l.At + 1) % count, true
	case "pgup":
		return max(l.At-l.shown, 0), true
	case "pgdown":
		return min(l.At+l.shown, count-1), true
	case "home":
		return 0, true
	case "end":
		return count - 1, true
	}
	return l.At, key == "enter"
}

// Draw shows the rows that fit, one line each, through draw. If the list is active, the row under
// the cursor is marked and gets the style [Title]; the others get the plain one.
func (l *List) Draw(c term.Canvas, count int, active bool, draw func(row term.Canvas, i int, style term.Style)) {
	_, height := c.Size()
	l.At, l.shown = max(min(l.At, count-1), 0), height
	l.top = max(min(l.top, l.At, count-height), l.At-height+1, 0)
	for i := l.top; i < min(count, l.top+height); i++ {
		row, style := l.Row(c, i-l.top, i, active)
		draw(row, i, style)
	}
}

// Row marks line y of c as row i, for a list that lays itself out. It returns where and how to write it.
func (l *List) Row(c term.Canvas, y, i int, active bool) (term.Canvas, term.Style) {
	width, _ := c.Size()
	for len(l.clicks) <= i-l.top {
		l.clicks = append(l.clicks, rowClick{l, len(l.clicks)})
	}
	c.Sub(0, y, width, 1).OnClick(l.clicks[i-l.top])
	var style term.Style
	if active && i == l.At {
		style = Title
		c.Set(0, y, '▸', style)
	}
	return c.Sub(2, y, width-2, 1), style
}

// Tab is a click on one of [Tabs].
type Tab int

// Tabs draws count titles in the first row of c, with the one at marked.
func Tabs(c term.Canvas, count, at int, title func(i int) string) {
	x := 1
	for i := range count {
		var style term.Style
		if i == at {
			style = Selected
		}
		end := c.Text(x, 0, " "+title(i)+" ", style)
		c.Sub(x, 0, end-x, 1).OnClick(Tab(i))
		x = end
	}
}
