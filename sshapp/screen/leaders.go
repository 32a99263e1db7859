package screen

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// leaders is the leaderboard of each rated game.
type leaders struct {
	app   *App
	games []*Game
	at    int
	rows  []store.Ranked
	list  look.List
}

func newLeaders(app *App, first *Game) *leaders {
	l := &leaders{app: app}
	for i := range app.Config.Games {
		if game := &app.Config.Games[i]; game.Arena == nil {
			l.games = append(l.games, game)
		}
	}
	l.show(max(slices.Index(l.games, first), 0))
	return l
}

func (l *leaders) show(at int) {
	l.at, l.list.At = (at+len(l.games))%len(l.games), 0
	rows, err := l.app.Visitor.Hall().Leaders(l.games[l.at].Info.Name)
	l.rows = rows
	l.app.Warn(err)
}

func (l *leaders) Update(msg tea.Msg) tea.Cmd {
	if tab, ok := msg.(look.Tab); ok {
		l.show(int(tab))
	}
	switch look.Key(msg) {
	case "q", "esc":
		l.app.Pop()
	case "left":
		l.show(l.at - 1)
	case "right", "tab":
		l.show(l.at + 1)
	default:
		l.list.Update(msg, len(l.rows))
	}
	return nil
}

func (l *leaders) Draw(c term.Canvas) {
	page := look.Frame(c, "Leaderboards", "",
		look.Hint{Key: "←→", Does: "game"}, look.Hint{Key: "↑↓", Does: "scroll"}, look.Hint{Key: "q", Does: "back"})
	_, height := page.Size()
	page = page.Middle(72, height-2)
	look.Tabs(page, len(l.games), l.at, func(i int) string { return l.games[i].Info.Title })
	page.Text(2, 2, "  #  NAME                RATING  RECORD", look.Heading)
	if len(l.rows) == 0 {
		page.Text(2, 4, "Nobody is rated yet. Quick matches between two accounts are rated.", 0)
	}
	me := l.app.Visitor.Player().ID
	l.list.Draw(page.Sub(0, 3, 72, height-7), len(l.rows), true, func(row term.Canvas, i int, style term.Style) {
		leader := l.rows[i]
		row.Right(3, 0, strconv.Itoa(i+1), look.Dim)
		row.Text(5, 0, look.Clip(leader.Player.Name, 19), style)
		row.Text(25, 0, RatingText(leader.Standing.Rating), look.Gold.Fg()|term.Bold)
		x := row.Text(33, 0, RecordText(leader.Standing.People), 0)
		if leader.Player.ID == me {
			row.Text(x, 0, " ◂ you", look.Mine.Fg()|term.Bold)
		}
	})
	page.Text(2, height-3, "A rating with ? still rests on few matches.", look.Dim)
}
