package pitch

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/games/stadium"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const (
	// summaryGuard keeps the keys of a last attack from clearing the summary away.
	summaryGuard = 1500 * time.Millisecond
	// fewPeople is how many names a pitch has room for, unless the viewer says otherwise.
	fewPeople = 4
)

// page is one visitor at a match, and at those that follow it.
type page struct {
	app     *screen.App
	stadium *stadium.Stadium
	chat    *screen.Chat
	names   *bool // as chosen with n

	ticket     *stadium.Ticket
	pad        *Pad
	view       *stadium.View
	me         football.Place
	waiting    bool   // at the touchline
	invitation string // to a private match
	overAt     time.Time
	asking     bool // whether to leave
	rules      bool
}

func newPage(app *screen.App, s *stadium.Stadium, ticket *stadium.Ticket) *page {
	p := &page{app: app, stadium: s}
	p.chat = screen.NewChat(app, func() *hall.Room { return p.ticket.Room() })
	p.chat.Style = p.speakerStyle
	p.take(ticket)
	return p
}

// speakerStyle gives players their teams' colours, and spectators none.
func (p *page) speakerStyle(speaker store.Player) term.Style {
	if place := slices.Index(p.view.People[:], speaker); place >= 0 {
		return kit(p.view.Players[place].Team)
	}
	return 0
}

func (p *page) take(ticket *stadium.Ticket) {
	p.ticket, p.pad, p.waiting, p.overAt = ticket, NewPad(ticket), true, time.Time{}
	p.invitation = ""
	if code := ticket.Request().Code; code != "" {
		p.invitation = "Friends join with: " + p.app.Config.JoinLine(code)
	}
	p.catchUp()
}

func (p *page) Close()         { p.ticket.Leave() }
func (p *page) Hold(bool)      { p.pad.Halt() }
func (p *page) Watching() bool { return p.me == football.NoPlace && !p.over() }
func (p *page) Kept() bool     { return p.playing() && p.ticket.MayReturn() }

func (p *page) over() bool    { return p.view.Result != nil }
func (p *page) playing() bool { return p.me != football.NoPlace && !p.over() }

func (p *page) catchUp() {
	p.me, p.view = p.ticket.Place(), p.ticket.View()
	p.waiting = p.waiting && (p.me == football.NoPlace || p.ticket.Waiting())
	if p.over() && p.overAt.IsZero() {
		p.overAt, p.asking = time.Now(), false
	}
}

func (p *page) Update(msg tea.Msg) tea.Cmd {
	p.catchUp()
	if msg == (term.Refresh{}) {
		p.pad.Follow(p.view.Scene, p.me)
		return nil
	}
	key := strings.ToLower(look.Key(msg))
	switch {
	case p.rules:
		p.rules = key == ""
	case p.asking && key == "y":
		p.app.Pop()
	case p.asking:
		p.asking = key != "n" && key != "esc" && key != "enter"
	case p.chat.Update(msg), p.playing() && p.pad.Press(key):
	case p.over() && time.Since(p.overAt) < summaryGuard:
	default:
		p.press(key)
	}
	if p.chat.Typing || p.asking || p.rules {
		p.pad.Halt()
	}
	p.catchUp() // so that the frame for this key shows what it did
	return nil
}

func (p *page) press(key string) {
	visitor, free := p.app.Visitor, !p.playing() || p.waiting
	switch {
	case key == "p" && p.over(), key == "enter" && p.over():
		p.move(p.again)
	case key == "enter", key == "t":
		p.chat.Typing = true
	case key == "?":
		p.rules = true
	case key == "n":
		p.names = new(!p.showsNames())
	case key == "esc": // it always asks, because a slow line can make one out of an arrow key
		p.asking = true
	case key == "q":
		p.app.Pop()
	case key == "o" && free && p.openPitch() != nil:
		p.move(func() (*stadium.Ticket, error) { return p.stadium.WalkOn(visitor, games.Nobody) })
	case p.over():
	case key == "w" && p.emptyOpenPitch():
		p.move(func() (*stadium.Ticket, error) { return p.stadium.Watch(visitor, 0) })
	case key == "p" && !p.playing():
		p.app.Warn(p.ticket.Join(games.Nobody))
	case key == "r" && free:
		p.app.Warn(p.ticket.Join(football.Red))
	case key == "b" && free:
		p.app.Warn(p.ticket.Join(football.Blue))
	}
}

// move leaves this match for another, or for the lobby if that fails.
func (p *page) move(next func() (*stadium.Ticket, error)) {
	p.ticket.Leave()
	ticket, err := next()
	if err != nil {
		p.app.Pop()
		p.app.Warn(err)
		return
	}
	p.take(ticket)
}

// again keeps a player's team, so that people who play on together meet as they did.
func (p *page) again() (*stadium.Ticket, error) {
	if p.me == football.NoPlace {
		return p.stadium.Watch(p.app.Visitor, 0)
	}
	request := p.ticket.Request()
	request.Team = p.me.Team()
	return p.stadium.Play(p.app.Visitor, request)
}

func people(view *stadium.View) int { return view.Sides[football.Red] + view.Sides[football.Blue] }

func (p *page) emptyOpenPitch() bool { return p.view.Open && people(p.view) == 0 }

func (p *page) showsNames() bool {
	if p.names != nil {
		return *p.names
	}
	return people(p.view) <= fewPeople
}

// openPitch returns the open pitch, if people are on it and the visitor is not there.
func (p *page) openPitch() *stadium.View {
	if open := p.stadium.OpenPitch(); open != nil && open.ID != p.view.ID && people(open) > 0 {
		return open
	}
	return nil
}

func (p *page) Draw(c term.Canvas) {
	if p.rules {
		screen.DrawRules(c, new(Info()))
		return
	}
	width, height := c.Size()
	picture := Picture{Scene: p.view.Scene, Me: p.me, Pad: p.pad, Names: p.showsNames()}
	picture.Note, picture.Keys = p.note()
	below := picture.Draw(c.Sub(0, 0, width, height-1))
	p.chat.Draw(below, p.invitation)
	var hints [10]look.Hint
	look.CenterHints(c, height-1, p.hints(hints[:0], width)...)
	switch {
	case p.asking:
		p.drawQuestion(c)
	case p.over() && !p.chat.Typing:
		drawSummary(c, p.view, p.me)
	}
}

// note says what someone who is not in the thick of it can do.
func (p *page) note() (string, []look.Hint) {
	if p.playing() && !p.waiting {
		return "", nil
	}
	open := p.openPitch()
	switch {
	case open != nil && (p.over() || p.playing()):
		return strconv.Itoa(people(open)) + " on the open pitch.", []look.Hint{{Key: "o", Does: "join them"}}
	case p.playing():
		return "Press w or ↑ to walk on.", nil
	case p.emptyOpenPitch() && !p.over():
		return "Nobody is on the open pitch.", []look.Hint{{Key: "w", Does: "watch a match"}}
	}
	return "", nil
}

// hints appends the keys that work now, as many as a window of this width has room for.
func (p *page) hints(hints []look.Hint, width int) []look.Hint {
	chat, names := look.Hint{Key: "enter", Does: "chat"}, look.Hint{Key: "n", Does: "names"}
	red, blue := look.Hint{Key: "r", Does: "join red"}, look.Hint{Key: "b", Does: "join blue"}
	rules, back := look.Hint{Key: "?", Does: "rules"}, look.Hint{Key: "q", Does: "lobby"}
	switch {
	case p.chat.Typing:
		return p.chat.Hints()
	case p.over():
		return append(hints, look.Hint{Key: "tab", Does: "chat"}, back)
	case !p.playing():
		return append(hints, look.Hint{Key: "p", Does: "play"}, red, blue, names, chat, rules, back)
	case p.waiting:
		hints = append(hints, p.pad.Hints()[0], [...]look.Hint{football.Red: blue, football.Blue: red}[p.me.Team()], names, chat)
	case width < 100:
		hints = append(append(hints, p.pad.Hints()...), look.Hint{Key: "x", Does: "halt"})
	default:
		hints = append(append(hints, p.pad.Hints()...), look.Hint{Key: "x", Does: "halt"}, names, chat)
	}
	return append(hints, rules, look.Hint{Key: "esc", Does: "leave"})
}

func (p *page) drawQuestion(c term.Canvas) {
	var lines []string
	switch {
	case !p.playing() || p.view.Open:
	case p.ticket.Forfeits():
		lines = []string{"Your team is behind, so this counts as a loss."}
	default:
		lines = []string{"A bot takes your place, and you get no result."}
	}
	look.Dialog(c, "Leave the pitch?", lines, look.Hint{Key: "y", Does: "leave"}, look.Hint{Key: "n", Does: "stay"})
}
