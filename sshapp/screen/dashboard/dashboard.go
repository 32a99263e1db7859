// Package dashboard is the admins' live page: the server's load above, and below it a tab each
// for the matches, the people online and every game's records.
package dashboard

import (
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/census"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const (
	liveFresh = time.Second // how long what comes from the hall stands still
	maxSearch = 40
)

type dashboard struct {
	app    *screen.App
	opened time.Time
	hour   *census.Hour

	now     census.Census
	stored  store.Counts
	staleAt time.Time

	tabs    []tab
	at      int
	sheet   anySheet
	ctx     context.Context // of the sheet's reading
	discard context.CancelFunc
	search  look.Field // kept from tab to tab, so that one player can be followed through the games
	finding bool
}

type tab struct {
	title string
	open  func() anySheet
}

// New returns the dashboard of a server that opened at the given time. Leaving it ends the program.
func New(app *screen.App, opened time.Time, hour *census.Hour) screen.Page {
	d := &dashboard{app: app, opened: opened, hour: hour, search: look.Field{Limit: maxSearch}}
	d.tabs = []tab{
		{"Matches", func() anySheet { return matches(app) }},
		{"People", func() anySheet { return people(app) }},
	}
	for _, game := range app.Config.Games {
		d.tabs = append(d.tabs, tab{game.Info.Title, func() anySheet { return records(app, game.Info) }})
	}
	d.turnTo(0)
	return d
}

// turnTo opens a tab, and lets go of the last one's rows and reading.
func (d *dashboard) turnTo(at int) {
	if d.discard != nil {
		d.discard()
	}
	d.ctx, d.discard = context.WithCancel(d.app.Visitor.Context())
	d.at = (at + len(d.tabs)) % len(d.tabs)
	d.sheet = d.tabs[d.at].open()
}

// Watching keeps a dashboard that is left on a wall from timing out.
func (d *dashboard) Watching() bool { return true }

func (d *dashboard) Update(msg tea.Msg) tea.Cmd {
	clicked, isClick := msg.(look.Tab)
	switch key := look.Key(msg); {
	case isClick:
		d.turnTo(int(clicked))
	case key == "left", key == "shift+tab":
		d.turnTo(d.at - 1)
	case key == "right", key == "tab":
		d.turnTo(d.at + 1)
	case key == "esc":
		d.finding, d.search.Text = false, ""
	case d.finding && key == "enter":
		d.finding = false
	case d.finding && typed(msg):
		d.search.Update(msg)
	case key == "/":
		d.finding = true
	case key == "q":
		return tea.Quit
	default:
		d.app.Warn(d.sheet.update(msg))
	}
	if !time.Now().Before(d.staleAt) {
		d.count()
	}
	return d.sheet.catchUp(d.ctx, d.search.Text)
}

func typed(msg tea.Msg) bool {
	_, pasted := msg.(tea.PasteMsg)
	key := look.Key(msg)
	return pasted || key != "" && key != "up" && key != "down"
}

func (d *dashboard) count() {
	hall := d.app.Visitor.Hall()
	var err error
	d.stored, err = hall.Store().Counts()
	d.app.Warn(err)
	d.now, d.staleAt = census.Take(hall), time.Now().Add(liveFresh)
}

func (d *dashboard) hints() []look.Hint {
	if d.finding {
		return []look.Hint{{Key: "enter", Does: "done"}, {Key: "esc", Does: "show all"}}
	}
	return append(d.sheet.hints(), look.Hint{Key: "←→", Does: "tab"}, look.Hint{Key: "s", Does: "sort"},
		look.Hint{Key: "r", Does: "reverse"}, look.Hint{Key: "/", Does: "find"}, look.Hint{Key: "q", Does: "quit"})
}

func (d *dashboard) Draw(c term.Canvas) {
	c.RedrawAt(d.staleAt)
	note := fmt.Sprintf("accounts %d · matches played %d · up %s", d.stored.Accounts, d.stored.Matches, age(d.opened))
	page := look.Frame(c, "Admin", note, d.hints()...)
	width, height := page.Size()
	top, left := min(max(height*2/5, 8), 16), min(max(width/4, 25), 40)

	d.drawNow(page.Sub(1, 0, left-2, top))
	d.drawHour(page.Sub(left+2, 0, width-left-3, top))
	look.Column(page.Sub(0, 0, width, top), left)
	look.Rule(c, top)
	page.Set(left, top, '┴', look.Dim)

	look.Tabs(page.Sub(0, top+1, width, 1), len(d.tabs), d.at, func(i int) string { return d.tabs[i].title })
	d.sheet.draw(page.Sub(0, top+3, width-1, height-top-3))
	if d.finding {
		d.search.Draw(page.Sub(2, height-1, maxSearch+8, 1), "find: ")
	} else if d.search.Text != "" {
		x := page.Text(page.Text(2, height-1, "find: ", look.Dim), height-1, d.search.Text, term.Bold)
		look.Hints(page, x+2, height-1, look.Hint{Key: "esc", Does: "show all"})
	}
}

// age says how long ago a moment was, in at most two units.
func age(since time.Time) string {
	switch minutes := int(time.Since(since).Minutes()); {
	case minutes < 1:
		return fmt.Sprintf("%ds", int(time.Since(since).Seconds()))
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 24*60:
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dd %dh", minutes/(24*60), minutes/60%24)
	}
}
