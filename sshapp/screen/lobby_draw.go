package screen

import (
	"strconv"
	"strings"

	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const (
	menuWidth   = 26
	maxPaneSize = 84
)

func (l *lobby) Draw(c term.Canvas) {
	visitor := l.app.Visitor
	var hints [6]look.Hint
	page := look.Frame(c, "", visitor.Player().Name+" · "+strconv.Itoa(visitor.Hall().Online())+" online", l.hints(hints[:0])...)
	width, height := page.Size()
	chatHeight := 5 + (height-22)/3
	top := page.Sub(0, 0, width, height-chatHeight-1)
	_, topHeight := top.Size()
	look.Rule(c, topHeight)
	look.Column(top, menuWidth)
	c.Set(menuWidth+1, 0, '┬', look.Dim)
	page.Set(menuWidth, topHeight, '┴', look.Dim)

	l.drawMenu(top.Sub(1, 1, menuWidth-2, topHeight-1))
	paneWidth := min(width-menuWidth-4, maxPaneSize)
	margined := top.Sub(menuWidth+1, 1, paneWidth+2, topHeight-1) // with two columns for a cursor
	pane := margined.Sub(2, 0, paneWidth, topHeight-1)
	if l.onGame() {
		l.drawGame(pane)
		l.drawLists(margined.Sub(0, 9, paneWidth+2, topHeight-10))
	} else {
		door := doors()[l.menu.At-len(l.app.Config.Games)]
		pane.Text(0, 0, door.title, look.Title)
		pane.Text(0, 1, door.blurb, 0)
		look.Hints(pane, 0, 3, look.Hint{Key: "enter", Does: "open"})
	}
	l.chat.Draw(page.Sub(1, topHeight+1, width-2, chatHeight), "Nobody has said anything yet. Press t to say hello.")

	if invitation, ok := visitor.Invitation(); ok {
		x := page.Text(2, topHeight, " "+invitation.From.Name+" challenges you to "+invitation.Game.Title+" ", look.Gold.Fg()|term.Reverse|term.Bold)
		x = look.Hints(page, page.Text(x, topHeight, " ", 0), topHeight, look.Hint{Key: "y", Does: "accept"}, look.Hint{Key: "n", Does: "decline"})
		page.Set(x, topHeight, ' ', 0)
	}
	if l.code != nil {
		look.Prompt(c, "Join a private table", "Type the code that your friend sent.", l.code)
	}
}

// hints appends the keys that work now.
func (l *lobby) hints(hints []look.Hint) []look.Hint {
	choose, quit := look.Hint{Key: "↑↓", Does: "choose"}, look.Hint{Key: "q", Does: "quit"}
	switch {
	case l.chat.Typing:
		return l.chat.Hints()
	case l.inLive:
		return append(hints, choose, look.Hint{Key: "enter", Does: "watch"}, look.Hint{Key: "esc", Does: "back"}, quit)
	}
	return append(hints, choose, look.Hint{Key: "enter", Does: "play"}, look.Hint{Key: "t", Does: "chat"},
		look.Hint{Key: "c", Does: "join by code"}, look.Hint{Key: "?", Does: "help"}, quit)
}

func (l *lobby) drawMenu(c term.Canvas) {
	_, height := c.Size()
	lobby, y := l.app.Visitor.Hall().Lobby(), 0
	if height >= 18 {
		for _, row := range [...]string{"┏━┓┏━┓┏━┓╻  ┏━┓┏━┓", "┣━┛┣━┫┣┳┛┃  ┃ ┃┣┳┛", "╹  ╹ ╹╹┗╸┗━╸┗━┛╹┗╸", ""} {
			c.Text(2, y, row, look.Accent.Fg())
			y++
		}
	}
	c.Text(2, y, "PLAY", look.Heading)
	for i := range l.app.Config.Games {
		y++
		info := &l.app.Config.Games[i].Info
		row, style := l.menu.Row(c, y, i, !l.inLive)
		row.Text(0, 0, info.Title, style)
		if news := lobby[info.Name]; len(news.Waiting) > 0 {
			row.Right(menuWidth-4, 0, strconv.Itoa(len(news.Waiting))+" waiting", look.Good.Fg()|term.Bold)
		} else if news.Playing > 0 {
			row.Right(menuWidth-4, 0, strconv.Itoa(news.Playing)+" on", look.Dim)
		}
	}
	y += 2
	c.Text(2, y, "MORE", look.Heading)
	for i, door := range doors() {
		y++
		row, style := l.menu.Row(c, y, len(l.app.Config.Games)+i, !l.inLive)
		row.Text(0, 0, door.title, style)
		row.Right(menuWidth-4, 0, door.key, look.Dim)
	}
	if l.app.Visitor.Player().Kind == store.KindGuest {
		c.Text(2, y+2, "Come with an SSH key", look.Dim)
		c.Text(2, y+3, "to keep your record.", look.Dim)
	}
}

func (l *lobby) drawGame(c term.Canvas) {
	width, height := c.Size()
	game, news := l.game(), l.news()
	c.Text(0, 0, game.Info.Title, look.Title)
	c.Text(0, 1, game.Info.Blurb, 0)
	if width >= 66 {
		game.drawEmblem(c, width-16, 0)
	} else if len(news.Live)+len(news.Waiting) == 0 { // a narrow pane has room for it only while nothing is on
		game.drawEmblem(c, (width-15)/2, height-4)
	}
	l.drawChoices(c.Sub(0, 3, width, 3), game)

	standing := l.app.Visitor.Profile().Standings[game.Info.Name]
	x := c.Text(c.Text(0, 6, "MY RECORD  ", look.Heading), 6, RecordText(standing.People), 0)
	if rating := RatingText(standing.Rating); rating != "" {
		c.Text(c.Text(x, 6, " · ", look.Dim), 6, rating, term.Bold)
	}
	if standing.Practice.Played() > 0 {
		c.Text(c.Text(0, 7, "practice   ", look.Dim), 7, RecordText(standing.Practice), look.Dim)
	}
}

// drawLists puts the chosen game's matches beside its leaders.
func (l *lobby) drawLists(c term.Canvas) {
	width, height := c.Size()
	game, news := l.game(), l.news()
	leadersWidth := min((width-2)*3/8, 26)
	l.drawLive(c.Sub(0, 0, width-2-leadersWidth, height), news, game)
	if game.Arena == nil { // team games are not rated
		drawLeaders(c.Sub(width-leadersWidth, 0, leadersWidth, height), news.Leaders)
	}
}

func (l *lobby) drawChoices(c term.Canvas, game *Game) {
	first := []look.Hint{{Key: "enter", Does: "quick match"}, {Key: "b", Does: string(l.level) + " bot"}, {Key: "l", Does: "level"}}
	second := []look.Hint{{Key: "p", Does: "private table"}, {Key: "w", Does: "watch"}, {Key: "r", Does: "rules"}}
	if game.Arena != nil {
		first[0].Does, first[1].Does, second[0].Does = "play now", string(l.level)+" bots", "private match"
	}
	if game.Info.Solo {
		first = append(first, look.Hint{Key: "a", Does: "alone"})
		first[0].Does = "race"
	}
	if l.inLive { // where Enter watches
		first = first[1:]
	}
	if variant := l.request().Variant; variant != "" {
		second = append(second, look.Hint{Key: "v", Does: variant})
	}
	look.Hints(c, 0, 0, first...)
	look.Hints(c, 0, 1, second...)
}

// drawLive lists who waits and who plays. The first two columns of c are for the cursor.
func (l *lobby) drawLive(c term.Canvas, news hall.GameNews, game *Game) {
	width, height := c.Size()
	y := 0
	if len(news.Waiting) > 0 {
		var names []string
		for _, waiting := range news.Waiting[:min(len(news.Waiting), 3)] {
			name := waiting.Name()
			if len(game.Info.Variants) > 1 {
				name += " (" + waiting.Variant + ")"
			}
			names = append(names, name)
		}
		c.Text(c.Text(2, 0, "WAITING  ", look.Heading), 0, look.Clip(strings.Join(names, ", "), width-11), look.Good.Fg()|term.Bold)
		y++
	}
	c.Text(2, y, "LIVE", look.Heading)
	live := l.liveMatches()
	if len(live) == 0 {
		c.Text(2, y+1, "no match is on", look.Dim)
	}
	l.live.Draw(c.Sub(0, y+1, width, height-y-1), len(live), l.inLive, func(row term.Canvas, i int, style term.Style) {
		x := row.Right(width-2, 0, look.Clip(live[i].Progress, width/3), look.Dim)
		row.Text(0, 0, look.Clip(live[i].Name(), x-1), style)
	})
}

func drawLeaders(c term.Canvas, leaders []store.Ranked) {
	width, height := c.Size()
	c.Text(1, 0, "TOP", look.Heading)
	if len(leaders) == 0 {
		c.Text(1, 1, "nobody is rated", look.Dim)
	}
	for i, leader := range leaders[:min(len(leaders), height-1)] {
		c.Right(2, 1+i, strconv.Itoa(i+1), look.Dim)
		c.Text(3, 1+i, look.Clip(leader.Player.Name, width-9), 0)
		c.Text(width-5, 1+i, RatingText(leader.Standing.Rating), look.Gold.Fg())
	}
}
