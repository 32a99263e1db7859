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

// peopleFresh is how long the list stands still. Sorting a full hall takes milliseconds, so it is
// read again on a timer and never for a key press.
const peopleFresh = 3 * time.Second

// people is the list of who is online, from which one of them can be challenged.
type people struct {
	app     *App
	chat    *Chat // the lobby's
	request hall.Request
	all     []person
	shown   []person
	staleAt time.Time
	list    look.List
	search  look.Field
	finding bool
}

type person struct {
	store.Player
	doing string
	key   string
}

func newPeople(app *App, request hall.Request, chat *Chat) *people {
	p := &people{app: app, chat: chat, request: request, search: look.Field{Limit: text.MaxName}}
	if game, err := app.Config.Game(request.Game); err != nil || game.Arena != nil {
		p.nextGame(1)
	}
	p.read()
	return p
}

func (p *people) read() {
	me := p.app.Visitor.Player()
	p.all = p.all[:0]
	for _, presence := range p.app.Visitor.Hall().People() {
		if presence.Player != me {
			p.all = append(p.all, person{presence.Player, presence.Doing, strings.ToLower(presence.Player.Label())})
		}
	}
	slices.SortFunc(p.all, func(a, b person) int { return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(b.doing, a.doing)) })
	p.all = slices.CompactFunc(p.all, func(a, b person) bool { return a.Player == b.Player })
	p.staleAt = time.Now().Add(peopleFresh)
	p.filter()
}

// filter narrows the list to the search, and keeps the cursor on its person.
func (p *people) filter() {
	chosen, _ := p.chosen()
	wanted := strings.ToLower(p.search.Text)
	p.shown = p.shown[:0]
	for _, person := range p.all {
		if strings.Contains(person.key, wanted) {
			p.shown = append(p.shown, person)
		}
	}
	p.list.At = max(slices.IndexFunc(p.shown, func(other person) bool { return other.Player == chosen.Player }), 0)
}

func (p *people) chosen() (person, bool) {
	if p.list.At < len(p.shown) {
		return p.shown[p.list.At], true
	}
	return person{}, false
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
		p.filter()
	case key == "/":
		p.finding = true
	case key == "q", key == "esc":
		p.app.Pop()
	case key == "left":
		p.nextGame(-1)
	case key == "right":
		p.nextGame(1)
	case key == "i" && found:
		p.app.Warn(p.app.Visitor.Ignore(someone.Label(), !p.app.Visitor.Profile().Ignores(someone.Player)))
	case key == "t" && found && someone.Kind == store.KindWalkIn:
		p.app.Warn(errors.New("a raw client cannot be reached from the lobby"))
	case key == "t" && found:
		p.app.Pop()
		p.chat.Start("@" + someone.Name + " ")
	case p.list.Update(msg, len(p.shown)):
		chair, err := p.app.Visitor.Challenge(p.shown[p.list.At].Label(), p.request)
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
	page := look.Frame(c, "Who is online", strconv.Itoa(len(p.all))+" besides you", hints...)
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
	if len(p.all) == 0 {
		page.Text(2, 4, "Nobody else is here. A private table gives you a line to send", 0)
		page.Text(2, 5, "to a friend, and the bots are always in.", 0)
	}
	profile := p.app.Visitor.Profile()
	p.list.Draw(page.Sub(0, 3, 66, height-5), len(p.shown), true, func(row term.Canvas, i int, style term.Style) {
		row.Text(0, 0, look.Clip(p.shown[i].Label(), 22), style)
		row.Text(24, 0, cmp.Or(p.shown[i].doing, "in the lobby"), look.Dim)
		if profile.Ignores(p.shown[i].Player) {
			row.Text(52, 0, "ignored", look.Bad.Fg())
		}
	})
}
