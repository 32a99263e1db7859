package screen

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games/hall"
	"parlor/games/text"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// peopleFresh is how long the list stands still.
const peopleFresh = 3 * time.Second

// people is the list of who is online, from which one of them can be challenged.
type people struct {
	app     *App
	chat    *Chat // the lobby's
	request hall.Request
	all     []hall.RollEntry
	shown   []int32 // of all
	staleAt time.Time
	list    look.List
	search  look.Field
	finding bool
}

func newPeople(app *App, request hall.Request, chat *Chat) *people {
	p := &people{app: app, chat: chat, request: request, search: look.Field{Limit: text.MaxName}}
	if game, err := app.Config.Game(request.Game); err != nil || game.Arena != nil {
		p.nextGame(1)
	}
	p.read()
	return p
}

// read takes the roll, narrowed to the search, and keeps the cursor on its person.
func (p *people) read() {
	chosen, _ := p.chosen()
	me, wanted := p.app.Visitor.Player(), strings.ToLower(p.search.Text)
	p.all, p.shown, p.list.At = p.app.Visitor.Hall().Roll(), p.shown[:0], 0
	for i := range p.all {
		if person := &p.all[i]; person.Player != me && strings.Contains(person.Lower, wanted) {
			if person.Player == chosen {
				p.list.At = len(p.shown)
			}
			p.shown = append(p.shown, int32(i))
		}
	}
	p.staleAt = time.Now().Add(peopleFresh)
}

func (p *people) chosen() (store.Player, bool) {
	if p.list.At < len(p.shown) {
		return p.all[p.shown[p.list.At]].Player, true
	}
	return store.Player{}, false
}

// nextGame steps to another game that is played at a table.
func (p *people) nextGame(step int) {
	all := p.app.Config.Games
	i := slices.IndexFunc(all, func(game Game) bool { return game.Info.Name == p.request.Game })
	for range all {
		if i = (i + step + len(all)) % len(all); all[i].Arena == nil {
			p.request = hall.Request{Game: all[i].Info.Name}
			return
		}
	}
}

func (p *people) Update(msg tea.Msg) tea.Cmd {
	key := look.Key(msg)
	someone, found := p.chosen()
	switch {
	case msg == term.Refresh{}:
		if !time.Now().Before(p.staleAt) {
			p.read()
		}
	case p.finding && (key == "enter" || key == "esc"):
		p.finding = false
	case p.finding && key != "up" && key != "down":
		p.search.Update(msg)
		p.read()
	case key == "/":
		p.finding = true
	case key == "q", key == "esc":
		p.app.Pop()
	case key == "left":
		p.nextGame(-1)
	case key == "right":
		p.nextGame(1)
	case key == "i" && found:
		p.app.Warn(p.app.Visitor.Ignore(someone.Label(), !p.app.Visitor.Profile().Ignores(someone)))
	case key == "t" && found && someone.Kind == store.KindWalkIn:
		p.app.Warn(errors.New("a raw client cannot be reached from the lobby"))
	case key == "t" && found:
		p.app.Pop()
		p.chat.Start("@" + someone.Name + " ")
	case p.list.Update(msg, len(p.shown)):
		rival, _ := p.chosen()
		chair, err := p.app.Visitor.Challenge(rival.Label(), p.request)
		if err == nil {
			p.app.Pop()
		}
		p.app.Warn(p.app.Seat(chair, err))
	}
	return nil
}

func (p *people) Draw(c term.Canvas) {
	c.RedrawAt(p.staleAt)
	hints := []look.Hint{
		{Key: "enter", Does: "challenge"}, {Key: "←→", Does: "game"}, {Key: "t", Does: "write"},
		{Key: "i", Does: "ignore"}, {Key: "/", Does: "find"}, {Key: "q", Does: "back"},
	}
	if p.finding {
		hints = []look.Hint{{Key: "enter", Does: "done"}}
	}
	page := look.Frame(c, "Who is online", strconv.Itoa(max(len(p.all)-1, 0))+" besides you", hints...)
	_, height := page.Size()
	page = page.Middle(66, height-2)
	if game, err := p.app.Config.Game(p.request.Game); err == nil {
		page.Text(page.Text(2, 0, "Challenge to ", 0), 0, "◂ "+game.Info.Title+" ▸", look.Title)
	}
	if p.finding {
		p.search.Draw(page.Sub(40, 0, 26, 1), "find: ")
	} else if p.search.Text != "" {
		page.Text(40, 0, "find: "+p.search.Text, look.Dim)
	}
	page.Text(2, 2, "NAME                    DOING", look.Heading)
	if len(p.all) <= 1 {
		page.Text(2, 4, "Nobody else is here. A private table gives you a line to send", 0)
		page.Text(2, 5, "to a friend, and the bots are always in.", 0)
	}
	profile := p.app.Visitor.Profile()
	p.list.Draw(page.Sub(0, 3, 66, height-5), len(p.shown), true, func(row term.Canvas, i int, style term.Style) {
		person := p.all[p.shown[i]]
		row.Text(0, 0, look.Clip(person.Label(), 22), style)
		row.Text(24, 0, cmp.Or(person.Doing, "in the lobby"), look.Dim)
		if profile.Ignores(person.Player) {
			row.Text(52, 0, "ignored", look.Bad.Fg())
		}
	})
}
