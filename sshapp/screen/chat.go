package screen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// Chat is the pane that shows a room and takes what the player says in it.
type Chat struct {
	Typing bool // it has the keyboard
	Stays  bool // it keeps the keyboard after a line is sent
	Style  func(speaker store.Player) term.Style

	app      *App
	room     func() *hall.Room
	field    look.Field
	since    uint64 // notices up to this line belong to earlier pages
	scrolled int    // rows hidden below the pane
}

// NewChat returns a pane for the room that the function names.
func NewChat(app *App, room func() *hall.Room) *Chat {
	style := func(speaker store.Player) term.Style {
		if speaker == app.Visitor.Player() {
			return look.Mine.Fg()
		}
		return look.Theirs.Fg()
	}
	return &Chat{app: app, room: room, Style: style, since: app.Visitor.Hall().ChatSeq(), field: look.Field{Limit: hall.MaxChat}}
}

// Start gives the pane the keyboard, with the beginning of a line.
func (c *Chat) Start(text string) { c.Typing, c.field.Text = true, text }

// Hints names the keys that work while the player is typing.
func (c *Chat) Hints() []look.Hint {
	return []look.Hint{
		{Key: "enter", Does: "send"}, {Key: "↑↓", Does: "scroll"}, {Key: "@name", Does: "in private"},
		{Key: "/ignore", Does: "name"}, {Key: "esc", Does: "close"},
	}
}

// Update reports whether msg was the pane's. While Typing, all keys are.
func (c *Chat) Update(msg tea.Msg) bool {
	key := look.Key(msg)
	_, pasted := msg.(tea.PasteMsg)
	switch {
	case key == "pgup", key == "up" && c.Typing:
		c.Typing = true
		c.scrolled++
	case (key == "pgdown" || key == "down") && c.Typing:
		c.scrolled = max(c.scrolled-1, 0)
	case !c.Typing && key == "tab":
		c.Typing = true
	case !c.Typing, key == "" && !pasted:
		return false
	case key == "esc":
		c.Typing, c.scrolled, c.field.Text = false, 0, ""
	case key == "tab":
		c.Typing, c.scrolled = false, 0
	case key == "enter":
		err := c.send(c.field.Text)
		if c.app.Warn(err); err == nil {
			c.Typing, c.field.Text, c.scrolled = c.Stays && c.field.Text != "", "", 0
		}
	default:
		c.field.Update(msg)
	}
	return true
}

func (c *Chat) send(line string) (err error) {
	visitor := c.app.Visitor
	command, name, _ := strings.Cut(strings.TrimSpace(line), " ")
	name = strings.TrimPrefix(strings.TrimSpace(name), "@")
	var done string
	switch {
	case command == "/ignore" && name == "":
		done = "You ignore nobody. Type /ignore and a name to start."
		if ignored := visitor.Ignored(); len(ignored) > 0 {
			done = "You ignore " + strings.Join(ignored, ", ") + "."
		}
	case command == "/ignore":
		done, err = fmt.Sprintf("You no longer see %s. Undo it with /unignore %[1]s.", name), visitor.Ignore(name, true)
	case command == "/unignore" && name != "":
		done, err = fmt.Sprintf("You see %s again.", name), visitor.Ignore(name, false)
	case command == "/bell":
		on := visitor.Profile().Account.Quiet
		done, err = "The bell is off.", visitor.SetBell(on)
		if on {
			done = "The bell is on."
		}
	case strings.HasPrefix(command, "/"):
		return errors.New("the commands are /ignore NAME, /unignore NAME and /bell")
	default:
		return visitor.Say(c.room(), line)
	}
	c.app.Tell(done)
	return err
}

// Draw shows the newest lines at the bottom of the canvas. With none, it shows the invitation.
func (c *Chat) Draw(canvas term.Canvas, invitation string) {
	width, height := canvas.Size()
	canvas.OnClick(term.Key(tea.KeyTab))
	if c.Typing {
		height--
		c.field.Draw(canvas.Sub(0, height, width, 1), "> ")
	}
	pane, y := canvas.Sub(0, 0, width, height), height+c.scrolled
	for line := range c.app.Visitor.Chat(c.room()) {
		if y <= 0 {
			return
		}
		if line.Notice() && line.Seq <= c.since {
			continue
		}
		name, mark, style := c.speaker(line)
		if len(name)+len(mark)+len(line.Text) < width-2 { // most lines fit, and need no memory to be drawn
			y--
			x := pane.Text(pane.Text(0, y, name, style|term.Bold), y, mark, style|term.Bold)
			pane.Text(x+1, y, line.Text, 0)
			continue
		}
		who := name + mark
		rows := look.Wrap(who+" "+line.Text, width-2)
		if y == height && len(rows) > height && !c.Typing { // of a newest line that does not fit, the start matters
			rows = rows[:height]
			rows[height-1] = look.Clip(rows[height-1], width-14) + " [tab: more]"
		}
		// Rows after the first are indented, so that nobody can start one with another's name.
		for i, row := range slices.Backward(rows) {
			y--
			if rest, named := strings.CutPrefix(row, who); i == 0 && named {
				pane.Text(pane.Text(0, y, who, style|term.Bold), y, rest, 0)
			} else {
				pane.Text(2*min(i, 1), y, row, 0)
			}
		}
	}
	switch {
	case y > 0 && c.scrolled > 0: // it has scrolled past the oldest row
		c.scrolled = max(c.scrolled-y, 0)
		pane.Fill(' ', 0)
		c.Draw(canvas, invitation)
	case y == height && !c.Typing:
		pane.Text(0, y-1, invitation, look.Dim)
	}
}

func (c *Chat) speaker(line hall.Line) (name, mark string, _ term.Style) {
	switch {
	case line.Notice():
		return "", "★", look.Gold.Fg()
	case line.Private():
		return line.From.Label() + " → " + line.To.Label(), " (private):", look.Accent.Fg()
	}
	return line.From.Label(), ":", c.Style(line.From)
}
