package screen

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const replayPace = 700 * time.Millisecond

// replay steps through a finished match on the board of live play.
type replay struct {
	*hall.Replay
	app    *App
	game   *Game
	board  board.Board
	at     int
	nextAt time.Time // set while it plays by itself
}

// seek is a click on the progress bar, at that move.
type seek int

// Replay shows a finished match. A private one needs its code, unless the visitor played in it.
func (a *App) Replay(id store.MatchID, code string) error {
	record, err := a.Visitor.Replay(id, code)
	if err != nil {
		return err
	}
	game, err := a.Config.Game(record.Match.Game)
	if err != nil {
		return err
	}
	a.Push(&replay{Replay: record, app: a, game: game, board: game.NewBoard()})
	return nil
}

func (r *replay) Update(msg tea.Msg) tea.Cmd {
	last, running := len(r.Views)-1, !r.nextAt.IsZero()
	if msg == (term.Refresh{}) && running && !time.Now().Before(r.nextAt) {
		r.at, r.nextAt = r.at+1, time.Now().Add(replayPace)
	}
	if move, ok := msg.(seek); ok {
		r.at = int(move)
	}
	key := look.Key(msg)
	if key != "" {
		r.nextAt = time.Time{}
	}
	switch key {
	case "q", "esc":
		r.app.Pop()
	case "right", "down", "enter", "l":
		r.at++
	case "left", "up", "h":
		r.at--
	case "home", "g":
		r.at = 0
	case "end", "G":
		r.at = last
	case "space":
		if !running {
			r.at, r.nextAt = (r.at+1)%len(r.Views), time.Now().Add(replayPace)
		}
	}
	if r.at = min(max(r.at, 0), last); r.at == last {
		r.nextAt = time.Time{}
	}
	return nil
}

func (r *replay) Draw(c term.Canvas) {
	play := look.Hint{Key: "space", Does: "play"}
	if !r.nextAt.IsZero() {
		play.Does = "pause"
		c.RedrawAt(r.nextAt)
	}
	note := fmt.Sprintf("match %d · %s", r.Match.ID, r.Match.Ended.UTC().Format("2 Jan 2006"))
	page := look.Frame(c, r.game.Info.Title+" replay", note,
		look.Hint{Key: "←→", Does: "step"}, play, look.Hint{Key: "home end", Does: "jump"}, look.Hint{Key: "q", Does: "back"})
	width, height := page.Size()
	last := len(r.Views) - 1
	scene := board.Scene{View: r.Views[r.at], Seat: r.Seat, Names: r.Names}
	name := func(seat games.Seat) (string, term.Style) {
		return look.Clip(r.Names[seat], width/2-10), scene.Color(seat).Fg() | term.Bold
	}
	near, style := name(scene.Near())
	page.Text(1, 0, near, style)
	far, style := name(scene.Near().Other())
	page.Right(width-1, 0, far, style)
	page.Center(0, fmt.Sprintf("move %d of %d", r.at, last), look.Dim)
	r.board.Draw(page.Sub(0, 1, width, height-4), scene)
	page.Center(height-3, look.Clip(scene.View.Tell(r.Names), width-2), 0)
	if r.at == last {
		page.Center(height-2, " "+r.Result.Tell(r.Names, r.Seat)+" ", resultStyle(&r.Result, r.Seat))
	}
	page.Sub(2, height-1, width-4, 1).Fill('─', look.Dim)
	page.Sub(2, height-1, (width-4)*r.at/max(last, 1), 1).Fill('━', look.Accent.Fg())
	for x := range width - 4 {
		page.Sub(2+x, height-1, 1, 1).OnClick(seek(x * (last + 1) / (width - 4)))
	}
}
