package look

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"parlor/games/text"
	"parlor/sshapp/term"
)

// Field is one line of text that the player types, of at most Limit characters.
type Field struct {
	Text  string
	Limit int
}

// Update applies typing, erasing and pasting. Enter and Escape are the caller's.
func (f *Field) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		f.add(msg.Content)
	case tea.KeyPressMsg:
		switch msg.String() {
		case "backspace":
			f.Text = f.Text[:lastCluster(f.Text)]
		case "ctrl+w":
			f.Text = f.Text[:strings.LastIndexByte(strings.TrimRight(f.Text, " "), ' ')+1]
		case "ctrl+u":
			f.Text = ""
		default:
			f.add(msg.Text)
		}
	}
}

func (f *Field) add(typed string) { f.Text = text.Cut(text.Clean(f.Text+typed), f.Limit) }

// lastCluster returns where the last character starts, accents and modifiers included.
func lastCluster(s string) (start int) {
	for rest := s; rest != ""; {
		cluster, _ := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
		start, rest = len(s)-len(rest), rest[len(cluster):]
	}
	return start
}

// Draw shows a prompt and the end of the text, with a cursor, in the first row of c.
func (f *Field) Draw(c term.Canvas, prompt string) {
	width, _ := c.Size()
	x := c.Text(0, 0, prompt, Title)
	line := c.Sub(x, 0, width-x, 1)
	end := line.Text(min(width-x-1-term.Width(f.Text), 0), 0, f.Text, 0)
	cursor := term.Reverse
	if utf8.RuneCountInString(f.Text) >= f.Limit {
		cursor |= Bad.Fg()
	}
	line.Set(end, 0, ' ', cursor)
}

// Prompt draws a dialog that asks for a field's text.
func Prompt(c term.Canvas, title, advice string, field *Field) {
	Dialog(c, title, []string{advice, "", ""}, Hint{Key: "enter", Does: "confirm"}, Hint{Key: "esc", Does: "cancel"})
	field.Draw(c.Middle(28, 9).Sub(0, 5, 28, 1), "> ")
}
