// Package screen is the full-screen face of the hall: the lobby, the table and the pages around
// them. It knows nothing of SSH.
//
// An [App] is the model of one session. It holds a stack of [Page]s with the lobby at the bottom,
// and gives each message to the top one. Pages keep little state: they read the hall as they draw.
package screen

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const toastTime = 5 * time.Second

// Config is what all sessions share.
type Config struct {
	Games    []Game
	Dial     string        // how others reach this server, after "ssh -t": "-p 2222 games.example.org"
	IdleTime time.Duration // without a key press, unless the session watches a match
}

// Page is one screen. It may also have any of these methods:
//
//	Close()         // the player has left it, by choice
//	Hold(bool)      // the window has become too small for it, or large enough again
//	Watching() bool // the player is rightly pressing no keys
//	Kept() bool     // its arena would hold the player's place if the session ended now
type Page = term.Model

// App is the model of one session.
type App struct {
	Visitor *hall.Visitor
	Config  *Config

	pages    []Page
	lobby    *lobby
	small    bool
	ring     bool
	activeAt time.Time
	toast    toast
	noticed  uint64 // the last line of chat that was looked at for notices
}

type toast struct {
	text  string
	style term.Style
	until time.Time
}

// New returns a session that stands in the lobby.
func New(visitor *hall.Visitor, config *Config) *App {
	app := &App{Visitor: visitor, Config: config, activeAt: time.Now(), noticed: visitor.Hall().ChatSeq()}
	app.lobby = newLobby(app)
	app.Push(app.lobby)
	visitor.TellMissed()
	return app
}

// Push opens a page over the present one.
func (a *App) Push(page Page) {
	a.pages = append(a.pages, page)
	a.Visitor.FollowLobby(page == Page(a.lobby))
}

// Pop closes the present page.
func (a *App) Pop() {
	if page, ok := a.top().(interface{ Close() }); ok {
		page.Close()
	}
	a.pages[len(a.pages)-1] = nil
	a.pages = a.pages[:len(a.pages)-1]
	a.Visitor.FollowLobby(a.top() == Page(a.lobby))
}

func (a *App) top() Page { return a.pages[len(a.pages)-1] }

// PlaceKept reports whether an [Arena] holds the player's place after this session.
func (a *App) PlaceKept() bool {
	page, ok := a.top().(interface{ Kept() bool })
	return ok && page.Kept()
}

// Tell shows a line over the page for a few seconds, or until the next key.
func (a *App) Tell(text string) {
	a.toast = toast{text, look.Good.Fg(), time.Now().Add(toastTime)}
}

// Warn is Tell for an error, and does nothing for nil.
func (a *App) Warn(err error) {
	if err != nil {
		a.toast = toast{Sentence(err), look.Bad.Fg(), time.Now().Add(toastTime)}
	}
}

// Sentence words an error for a player.
func Sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}

// bell rings with the next frame, unless the player has turned it off.
func (a *App) bell() { a.ring = !a.Visitor.Profile().Account.Quiet }

// Update makes App a term.Model.
func (a *App) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if small := look.TooSmall(msg.Width, msg.Height); small != a.small {
			a.small = small
			for _, page := range a.pages {
				if page, ok := page.(interface{ Hold(bool) }); ok {
					page.Hold(small)
				}
			}
		}
	case term.Flood:
		a.Warn(errors.New("keys are coming too fast, and some were dropped"))
	case term.Refresh:
		a.showNotices()
		if page, ok := a.top().(interface{ Watching() bool }); ok && page.Watching() {
			a.activeAt = time.Now()
		}
		if time.Since(a.activeAt) >= a.Config.IdleTime {
			return term.Exit(fmt.Errorf("you pressed no key for %s", look.Span(a.Config.IdleTime)))
		}
	default:
		a.activeAt, a.toast = time.Now(), toast{}
		if look.Key(msg) == "ctrl+c" {
			return tea.Quit
		}
		if a.small {
			return nil
		}
	}
	page := a.top()
	cmd := page.Update(msg)
	if a.top() != page { // it has missed whatever happened while it was not on top
		cmd = tea.Batch(cmd, a.top().Update(term.Refresh{}))
	}
	return cmd
}

// showNotices puts the server's notices over any page but the lobby, whose chat shows them.
func (a *App) showNotices() {
	for _, line := range a.Visitor.ChatSince(nil, a.noticed) {
		if a.noticed = line.Seq; line.Notice() && a.top() != Page(a.lobby) {
			a.toast = toast{line.Text, look.Gold.Fg(), time.Now().Add(2 * toastTime)}
		}
	}
}

// Draw makes App a term.Model.
func (a *App) Draw(c term.Canvas) {
	c.RedrawAt(a.activeAt.Add(a.Config.IdleTime))
	if a.ring {
		c.Ring()
		a.ring = false
	}
	if a.small {
		look.AskForRoom(c)
		return
	}
	a.top().Draw(c)
	if time.Now().Before(a.toast.until) {
		width, height := c.Size()
		lines := look.Wrap(a.toast.text, width-6)
		c.Sub(1, height-1, width-2, 1).Fill('─', look.Dim) // it stands in for the hints
		for i, line := range lines {
			c.Center(height-len(lines)+i, " "+line+" ", a.toast.style|term.Reverse|term.Bold)
		}
		c.RedrawAt(a.toast.until)
	}
}
