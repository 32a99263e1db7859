package screen

import (
	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// DrawRules shows a game's rules as a whole screen.
func DrawRules(c term.Canvas, info *games.Info) {
	page := look.Frame(c, info.Title+" rules", "", look.Hint{Key: "enter", Does: "back"})
	width, _ := page.Size()
	width = min(width-4, 84)
	var lines []string
	for _, paragraph := range info.Rules {
		lines = append(append(lines, ""), look.Wrap(paragraph, width)...)
	}
	text := page.Middle(width, len(lines)+1)
	text.Text(0, 0, info.Title, look.Title)
	for y, line := range lines {
		text.Text(0, 1+y, line, 0)
	}
}

// leaflet is a page to read, which any key closes.
type leaflet struct {
	app  *App
	draw func(term.Canvas)
}

func (l *leaflet) Update(msg tea.Msg) tea.Cmd {
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		l.app.Pop()
	}
	return nil
}

func (l *leaflet) Draw(c term.Canvas) { l.draw(c) }

func (a *App) showRules(info *games.Info) {
	a.Push(&leaflet{a, func(c term.Canvas) { DrawRules(c, info) }})
}

func (a *App) showHelp() {
	rows := [][2]string{
		{"IN THE LOBBY"},
		{"↑ ↓ enter", "choose a game and play whoever is waiting"},
		{"b  l", "play a bot; change its level"},
		{"p  c", "open a private table for a friend; enter a friend's code"},
		{"w  r", "watch a live match; read the game's rules"},
		{"t", "chat; start with @name to talk in private"},
		{},
		{"AT A TABLE"},
		{"arrows enter", "make your move; the mouse works too"},
		{"tab  ?", "chat; read the rules"},
		{"esc", "resign or leave, after a question"},
		{"ctrl+c", "disconnect; an account's seat is kept for " + look.Span(a.Visitor.Hall().Grace())},
		{},
		{"GOOD TO KNOW"},
		{"accounts", "your SSH key is your account; without one you are a guest"},
		{"~name", "is a course client on a raw port, not an account"},
		{"1500?", "is a rating that still rests on few matches"},
		{"commands", "ssh " + a.Config.Dial + " help"},
	}
	a.Push(&leaflet{a, func(c term.Canvas) {
		text := look.Frame(c, "Help", "", look.Hint{Key: "enter", Does: "back"}).Middle(74, len(rows))
		for y, row := range rows {
			if row[1] == "" {
				text.Text(0, y, row[0], look.Heading)
				continue
			}
			text.Text(2, y, row[0], look.Title)
			text.Text(16, y, row[1], 0)
		}
	}})
}
