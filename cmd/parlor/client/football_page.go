package client

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/hall"
	"parlor/games/legacy/football"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/screen/pitch"
	"parlor/sshapp/term"
)

// pitchPage shows an outing, and gives it the player's keys.
type pitchPage struct {
	*outing
	field    look.Field
	typing   bool
	nameless bool
	helping  bool
	leaving  question
}

func newPitchPage(o *outing) *pitchPage {
	return &pitchPage{outing: o, field: look.Field{Limit: hall.MaxChat}}
}

func (p *pitchPage) Update(msg tea.Msg) tea.Cmd {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch key := strings.ToLower(look.Key(msg)); {
	case p.helping:
		p.helping = key == ""
	case p.leaving.open:
		return p.leaving.answer(key)
	case p.typing && key == "enter":
		if said := strings.TrimSpace(p.field.Text); said != "" {
			p.send(football.Frame{Kind: football.Msg, Text: said})
		}
		p.typing, p.field.Text = false, ""
	case p.typing:
		p.typing = key != "esc"
		p.field.Update(msg)
	case key == "", p.pad.Press(key):
	case key == "n":
		p.nameless = !p.nameless
	default:
		p.typing, p.helping, p.leaving.open = key == "enter", key == "?", key == "esc"
	}
	if p.typing || p.helping || p.leaving.open {
		p.pad.Halt()
	}
	return nil
}

// courseRules differs from the rules over SSH, because the protocol does not say which way a player faces.
func courseRules() *games.Info {
	return &games.Info{Title: pitch.Info().Title, Rules: []string{
		"You are the bright block. Red is X and blue is O. On Parlor, red attacks to the right.",
		"Tap w a s d or an arrow, and you run until you turn or press x. Two keys together make a diagonal, and so do q e z c.",
		"Close to the ball, l carries it, j stops it and k kicks it. Space starts the strength bar, and space or k kicks: " +
			"3 is a shot. A kick follows the line from you to the ball.",
		"n shows or hides names. Enter opens the chat; start with @name to talk in private.",
	}}
}

func (p *pitchPage) Draw(c term.Canvas) {
	if p.helping {
		screen.DrawRules(c, courseRules())
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	width, height := c.Size()
	c.RedrawAt(time.Now().Add(time.Second / rules.TickRate)) // the strength bar moves faster than scenes come
	picture := pitch.Picture{Scene: &p.scene, Me: p.me, Pad: p.pad, Names: !p.nameless, Note: p.note()}
	p.drawChat(picture.Draw(c.Sub(0, 0, width, height-1)))
	look.CenterHints(c, height-1, p.hints()...)
	p.leaving.draw(c, "Your place on the pitch is given up.")
}

func (p *pitchPage) note() string {
	switch {
	case !p.peer.IsValid():
		return "Logging in at " + string(p.server) + "…"
	case !p.sighted:
		return "Logged in. The server has sent no scene yet."
	case p.me == rules.NoPlace:
		return "The server's scene has no " + p.login.Name + " in " + rules.TeamName(p.login.Team) + "."
	case p.scene.Players[p.me].Cell.Y >= p.pitch.Height:
		return "Press w or ↑ to walk on."
	}
	return ""
}

func (p *pitchPage) hints() []look.Hint {
	if p.typing {
		return []look.Hint{{Key: "enter", Does: "send"}, {Key: "@name", Does: "in private"}, {Key: "esc", Does: "close"}}
	}
	return []look.Hint{
		{Key: "wasd", Does: "run"}, {Key: "x", Does: "halt"}, {Key: "l", Does: "carry"}, {Key: "k", Does: "kick"},
		{Key: "enter", Does: "chat"}, {Key: "?", Does: "keys"}, {Key: "esc", Does: "leave"},
	}
}

// drawChat shows the newest lines. Rows after a line's first are indented, so that none can pass for another's.
func (p *pitchPage) drawChat(c term.Canvas) {
	width, y := c.Size()
	if p.typing {
		y--
		p.field.Draw(c.Sub(0, y, width, 1), "> ")
	}
	for _, line := range slices.Backward(p.chat) {
		if y <= 0 {
			return
		}
		rows := []string{line.who + " " + line.text}
		if term.Width(rows[0]) > width {
			rows = look.Wrap(rows[0], width-2)
		}
		for i, row := range slices.Backward(rows) {
			y--
			c.Text(2*min(i, 1), y, row, 0)
			if i == 0 {
				c.Text(0, y, line.who, line.color.Fg()|term.Bold)
			}
		}
	}
}
