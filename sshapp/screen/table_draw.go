package screen

import (
	"fmt"
	"strconv"
	"time"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const (
	sideChatWidth  = 34
	openChatHeight = 6
	hurry          = 15 * time.Second
)

func (t *table) Draw(c term.Canvas) {
	if t.rules {
		DrawRules(c, &t.game.Info)
		return
	}
	page := look.Frame(c, t.game.Info.Title, t.note(), t.hints()...)
	width, height := page.Size()
	chatHeight, beside := 2+max(height-28, 0)/4, width >= 140
	main := page.Sub(0, 0, width, height-chatHeight-1)
	if beside {
		main = page.Sub(0, 0, width-sideChatWidth-3, height)
	}
	mainWidth, mainHeight := main.Size()
	if t.update.View == nil {
		t.drawWaiting(main)
	} else {
		t.drawPlayers(main.Sub(1, 0, mainWidth-2, 1))
		t.board.Draw(main.Sub(0, 1, mainWidth, mainHeight-2), t.scene())
		t.drawNews(main.Sub(1, mainHeight-1, mainWidth-2, 1))
	}
	chat := page.Sub(mainWidth+2, 0, sideChatWidth, height)
	if beside {
		look.Column(page, mainWidth)
	} else {
		if t.chat.Typing { // it opens over the board, to have room for reading
			chatHeight = max(chatHeight, openChatHeight)
			page.Sub(0, height-chatHeight, width, chatHeight).Fill(' ', 0)
		}
		look.Rule(c, height-chatHeight-1)
		chat = page.Sub(1, height-chatHeight, width-2, chatHeight)
	}
	t.chat.Draw(chat, "Press tab to chat.")
	if t.asking {
		t.drawQuestion(c)
	}
}

func (t *table) note() string {
	u := t.update
	note := "match " + strconv.FormatUint(uint64(u.ID), 10)
	if u.Variant != "" {
		note += " · " + u.Variant
	}
	if u.Code != "" {
		note += " · private"
	} else if u.Rated {
		note += " · rated"
	}
	if u.Watchers > 0 {
		note += " · " + strconv.Itoa(u.Watchers) + " watching"
	}
	return note
}

func (t *table) drawWaiting(c term.Canvas) {
	u := t.update
	width, _ := c.Size()
	c = c.Middle(width, 13)
	t.game.drawEmblem(c, width/2-7, 0)
	switch {
	case u.Phase == hall.Over:
		c.Center(6, "No match: "+u.Result.Reason+".", term.Bold)
		look.CenterHints(c, 8, look.Hint{Key: "q", Does: "back to the lobby"})
		return
	case u.Phase == hall.Greeting:
		c.Center(6, "An opponent is sitting down…", look.Title)
		return
	case !u.Seat.Seated():
		c.Center(6, u.Players[0].Label()+" is waiting for an opponent…", look.Title)
		return
	case u.Invited != "":
		c.Center(6, "Waiting for "+u.Invited+" to accept your challenge…", look.Title)
		c.Center(8, t.chair.Distraction(), look.Gold.Fg())
		c.RedrawAt(time.Now().Add(time.Second))
	case u.Code != "":
		c.Center(5, "Waiting for your friend, who can join with this line:", look.Title)
		line := t.app.Config.JoinLine(u.Code)
		for i, part := range look.Wrap(line, width-2) {
			c.Center(7+i, part, term.Bold)
		}
		c.Center(9, "Hold shift to select it. In the lobby, c takes it too.", look.Dim)
	default:
		c.Center(6, "Waiting for an opponent…", look.Title)
		c.Center(8, "The match starts as soon as someone else picks "+t.game.Info.Title+".", 0)
	}
	hints := []look.Hint{{Key: "b", Does: "play the " + string(t.app.lobby.level) + " bot instead"}, {Key: "l", Does: "level"}}
	if t.game.Info.Solo {
		hints = append(hints, look.Hint{Key: "a", Does: "play alone"})
	}
	look.CenterHints(c, 11, hints...)
}

// drawPlayers puts the near seat on the left, the far one on the right and whose turn it is between them.
func (t *table) drawPlayers(c term.Canvas) {
	width, _ := c.Size()
	u, scene := t.update, t.scene()
	for side, seat := range [...]games.Seat{scene.Near(), scene.Near().Other()} {
		player := u.Players[seat]
		if player.Kind == "" {
			continue
		}
		clock, clockStyle := "", term.Style(0)
		if !player.Deadline.IsZero() {
			if clock = " " + look.Countdown(c, player.Deadline); time.Until(player.Deadline) < hurry {
				clockStyle = look.Bad.Fg() | term.Bold
			}
		}
		rating := RatingText(player.Rating)
		if rating != "" {
			rating = " " + rating
		}
		name := look.Clip(player.Label(), width/2-9-len(rating)-len(clock))
		x := side * (width - term.Width(name) - len(rating) - len(clock))
		x = c.Text(x, 0, name, scene.Color(seat).Fg()|term.Bold)
		c.Text(c.Text(x, 0, rating, look.Dim), 0, clock, clockStyle)
	}
	switch status := u.View.Status(); {
	case u.Phase == hall.Over:
		c.Center(0, "GAME OVER", look.Heading)
	case u.Due():
		c.Center(0, " YOUR TURN ", look.Good.Fg()|term.Bold|term.Reverse)
	case u.Seat.Seated():
		c.Center(0, "their turn ▸", look.Dim)
	case status.Due[0] && status.Due[1]:
		c.Center(0, "◂ both play ▸", look.Dim)
	case status.Due[0]:
		c.Center(0, "◂ to move", look.Dim)
	default:
		c.Center(0, "to move ▸", look.Dim)
	}
}

// drawNews says what just happened, or how the match ended.
func (t *table) drawNews(c term.Canvas) {
	width, _ := c.Size()
	u := t.update
	if u.Phase == hall.Over {
		t.drawResult(c)
		return
	}
	for _, player := range u.Players {
		if !player.AwayUntil.IsZero() {
			news := fmt.Sprintf(" %s is away, and has %s to come back ", player.Label(), look.Countdown(c, player.AwayUntil))
			c.Center(0, news, look.Gold.Fg()|term.Bold|term.Reverse)
			return
		}
	}
	c.Center(0, look.Clip(u.View.Tell(u.Names()), width), 0)
}

func (t *table) drawResult(c term.Canvas) {
	width, _ := c.Size()
	u, opponent := t.update, t.opponent()
	var more string
	if u.Seat.Seated() && u.Result.After[u.Seat].Matches > 0 {
		more = " Rating " + RatingChange(u.Result.Before[u.Seat], u.Result.After[u.Seat]) + "."
	}
	switch {
	case u.Result.Unsaved:
		more = " The result could not be saved."
	case !u.Seat.Seated():
	case opponent.Left && opponent.Kind != store.KindWalkIn && !u.Result.Early:
		more += " They have left."
	case opponent.Rematch:
		more += " They want a rematch."
	case u.Players[u.Seat].Rematch && !opponent.Left:
		more += " Rematch offered…"
	}
	verdict := " " + look.Clip(u.Result.Tell(u.Names(), u.Seat), width-2-term.Width(more)) + " "
	x := c.Text((width-term.Width(verdict)-term.Width(more))/2, 0, verdict, resultStyle(u.Result, u.Seat))
	c.Text(x, 0, more, term.Bold)
}

func (t *table) drawQuestion(c term.Canvas) {
	if t.playing() {
		cost := "It counts as a loss."
		if kind := t.opponent().Kind; kind == store.KindBot || kind == "" {
			cost = "It counts only in your practice record."
		}
		look.Dialog(c, "Resign this match?", []string{cost},
			look.Hint{Key: "y", Does: "resign"}, look.Hint{Key: "n", Does: "play on"})
		return
	}
	look.Dialog(c, "Leave this table?", []string{"You go back to the lobby."},
		look.Hint{Key: "y", Does: "leave"}, look.Hint{Key: "n", Does: "stay"})
}
