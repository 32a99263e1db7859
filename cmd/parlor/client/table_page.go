package client

import (
	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// tablePage is the frame around a turn-based board.
type tablePage struct {
	info    games.Info
	board   board.Board
	server  address
	example string     // of a raw message
	box     look.Field // in which one is typed

	table    *table
	answered *poster // each takes one move at most
	refusal  string  // until the next key
	typing   bool
	rules    bool
	leaving  question
}

func (p *tablePage) Update(msg tea.Msg) tea.Cmd {
	now, key := p.table.posted.Load(), look.Key(msg)
	if key != "" || now.due {
		p.refusal = ""
	}
	switch {
	case p.rules:
		p.rules = key == ""
	case p.leaving.open:
		return p.leaving.answer(key)
	case p.typing:
		p.typeRaw(msg)
	case p.useBoard(msg, now):
	case key == "?":
		p.rules = true
	case key == "m" && p.takesRaw(now):
		p.typing = true
	case key == "esc", key == "q" && now.Playing && now.state != disconnected:
		p.leaving.open = true
	case key == "q":
		return term.Exit(nil)
	}
	return nil
}

func (p *tablePage) useBoard(msg tea.Msg, now *poster) bool {
	if now.View == nil {
		return false
	}
	move, used := p.board.Update(msg, now.Scene)
	switch {
	case move == "":
	case !now.due:
		p.refusal = screen.Sentence(games.ErrNotTurn)
	case now != p.answered:
		p.answered = now
		offer(p.table.moves, move)
	}
	return used
}

func (p *tablePage) takesRaw(now *poster) bool { return p.table.raw != nil && now.Playing }

func (p *tablePage) typeRaw(msg tea.Msg) {
	switch look.Key(msg) {
	case "enter":
		if p.box.Text != "" {
			offer(p.table.raw, p.box.Text)
		}
		p.typing, p.box.Text = false, ""
	case "esc":
		p.typing = false
	case "tab":
		p.box.Text = p.example
	default:
		p.box.Update(msg)
	}
}

func (p *tablePage) hints(now *poster) (hints []look.Hint) {
	if p.typing {
		return []look.Hint{{Key: "enter", Does: "send"}, {Key: "tab", Does: "example"}, {Key: "ctrl+u", Does: "clear"}, {Key: "esc", Does: "close"}}
	}
	if now.View != nil {
		hints = p.board.Hints(now.Scene)
	}
	if p.takesRaw(now) {
		hints = append(hints, look.Hint{Key: "m", Does: "raw message"})
	}
	return append(hints, look.Hint{Key: "?", Does: "rules"}, look.Hint{Key: "q", Does: "quit"})
}

func (p *tablePage) Draw(c term.Canvas) {
	if p.rules {
		screen.DrawRules(c, &p.info)
		return
	}
	now := p.table.posted.Load()
	page := look.Frame(c, p.info.Title, string(p.server), p.hints(now)...)
	width, height := page.Size()
	height -= len(now.footer) + 1
	if p.typing || now.footer != [2]string{} {
		look.Rule(c, height)
	}
	p.drawFooter(page.Sub(1, height+1, width-2, len(now.footer)), now)
	if now.View == nil {
		page.Center(height/2, now.state, look.Title)
	} else {
		drawPlayers(page.Sub(1, 0, width-2, 1), now)
		p.board.Draw(page.Sub(0, 1, width, height-2), now.Scene)
		p.drawNews(page.Sub(1, height-1, width-2, 1), now)
	}
	p.leaving.draw(c, "A match under way is given up.")
}

// drawPlayers puts the player on the left, the opponent on the right and the state between them.
func drawPlayers(c term.Canvas, now *poster) {
	width, _ := c.Size()
	state, style := " "+now.state+" ", look.Heading
	if now.state == yourTurn {
		style = look.Good.Fg() | term.Bold | term.Reverse
	}
	c.Center(0, state, style)
	room := (width-term.Width(state))/2 - 1
	c.Text(0, 0, look.Clip(now.Names[now.Seat], room), look.Mine.Fg()|term.Bold)
	c.Right(width, 0, look.Clip(now.Names[now.Seat.Other()], room), look.Theirs.Fg()|term.Bold)
}

func (p *tablePage) drawNews(c term.Canvas, now *poster) {
	width, _ := c.Size()
	news, style := now.news, term.Style(0)
	switch {
	case now.verdict != "":
		color := map[games.Seat]term.Color{now.Seat: look.Good, now.Seat.Other(): look.Bad, games.Nobody: look.Gold}[now.winner]
		news, style = " "+now.verdict+" ", color.Fg()|term.Bold|term.Reverse
	case p.refusal != "":
		news, style = p.refusal, look.Bad.Fg()
	case news == "":
		news = now.View.Tell(now.Names)
	}
	c.Center(0, look.Clip(news, width), style)
}

func (p *tablePage) drawFooter(c term.Canvas, now *poster) {
	width, _ := c.Size()
	if p.typing {
		c.Text(0, 0, `This is sent as you type it, but for \r\n, which becomes CR LF.`, look.Dim)
		p.box.Draw(c.Sub(0, 1, width, 1), "> ")
		return
	}
	for y, line := range now.footer {
		c.Text(0, y, look.Clip(line, width), 0)
	}
}
