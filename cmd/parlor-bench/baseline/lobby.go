package baseline

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"
)

// guestbook counts the sessions. It tells nobody of a change, which spares the stock lobby work that Parlor does.
type guestbook struct{ online atomic.Int64 }

// lobby has the parts of Parlor's: a menu, a pane about the chosen game, chat and hints.
type lobby struct {
	guests        *guestbook
	name          string
	width, height int
	cursor        int
}

type game struct{ title, blurb string }

func games() []game {
	return []game{
		{"Battleship", "Sink five ships on a 9x9 sea."},
		{"Dominoes", "Be the first to lay all your tiles."},
		{"Hangman", "Guess the word before your rival does."},
		{"Tic-tac-toe", "Three in a row."},
		{"Football", "Eleven a side, live."},
	}
}

func (g *guestbook) newLobby(session ssh.Session) (tea.Model, []tea.ProgramOption) {
	g.online.Add(1)
	context.AfterFunc(session.Context(), func() { g.online.Add(-1) })
	pty, _, _ := session.Pty()
	return lobby{guests: g, name: session.User(), width: pty.Window.Width, height: pty.Window.Height}, nil
}

func (l lobby) Init() tea.Cmd { return nil }

func (l lobby) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		l.width, l.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		switch msg.String() {
		case "up":
			l.cursor = max(l.cursor-1, 0)
		case "down":
			l.cursor = min(l.cursor+1, len(games())-1)
		case "q":
			return l, tea.Quit
		}
	}
	return l, nil
}

func (l lobby) View() tea.View {
	const menuWidth, chatHeight = 28, 7
	title := lipgloss.NewStyle().Foreground(lipgloss.Color("134")).Bold(true)
	dim := lipgloss.NewStyle().Foreground(lipgloss.Color("244"))
	box := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.Color("244")).Padding(0, 1)

	menu := []string{dim.Render("PLAY")}
	for i, game := range games() {
		if i == l.cursor {
			menu = append(menu, title.Render("▸ "+game.title))
		} else {
			menu = append(menu, "  "+game.title)
		}
	}
	chosen := games()[l.cursor]
	pane := []string{
		title.Render(chosen.title), chosen.blurb, "", "enter quick match · b bot · p private table", "",
		dim.Render("LIVE"), "no match is on", "", dim.Render("TOP"), "nobody is rated",
	}
	upper := box.Height(l.height - chatHeight - 2)
	view := tea.NewView(strings.Join([]string{
		title.Render(" parlor ") + fmt.Sprintf("%s · %d online", l.name, l.guests.online.Load()),
		lipgloss.JoinHorizontal(lipgloss.Top,
			upper.Width(menuWidth).Render(strings.Join(menu, "\n")),
			upper.Width(l.width-menuWidth).Render(strings.Join(pane, "\n"))),
		box.Width(l.width).Height(chatHeight).Render("Nobody has said anything yet."),
		dim.Render(" ↑↓ choose · enter play · q quit"),
	}, "\n"))
	view.AltScreen = true
	return view
}
