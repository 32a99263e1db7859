package screen

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// overrun is how long someone may go on typing letters after a match has ended. For that long,
// they do not clear the result away.
const overrun = time.Second

// table is the page around every turn-based board: players, clocks, chat, resigning and rematch.
type table struct {
	app      *App
	game     *Game
	chair    *hall.Chair
	chat     *Chat
	update   *hall.Update
	board    board.Board
	letterAt time.Time // when the board last took a letter
	asking   bool      // whether to resign or leave
	rules    bool
}

func newTable(app *App, game *Game, chair *hall.Chair) *table {
	t := &table{app: app, game: game, chair: chair, chat: NewChat(app, chair.Room), update: chair.Latest(), board: game.NewBoard()}
	t.chat.Style = t.speakerStyle
	return t
}

// speakerStyle gives players their colours from the board, and spectators none.
func (t *table) speakerStyle(speaker store.Player) term.Style {
	for seat, sitter := range t.update.Players {
		if sitter.Player == speaker {
			return t.scene().Color(games.Seat(seat)).Fg()
		}
	}
	return 0
}

func (t *table) Close()         { t.chair.Leave() }
func (t *table) Hold(hold bool) { t.chair.Hold(hold) }

func (t *table) Watching() bool { return !t.update.Seat.Seated() && t.update.Phase != hall.Over }

func (t *table) playing() bool { return t.update.Seat.Seated() && t.update.Phase == hall.Playing }

func (t *table) scene() board.Scene {
	return board.Scene{View: t.update.View, Seat: t.update.Seat, Names: t.update.Names(), Playing: t.playing()}
}

func (t *table) opponent() hall.Sitter { return t.update.Players[max(t.update.Seat, 0).Other()] }

func (t *table) canRematch() bool {
	opponent := t.opponent()
	return t.update.Phase == hall.Over && t.update.Seat.Seated() && t.update.View != nil &&
		!opponent.Left && opponent.Kind != store.KindWalkIn
}

func (t *table) Update(msg tea.Msg) tea.Cmd {
	t.catchUp()
	key := look.Key(msg)
	switch {
	case t.rules:
		t.rules = key == ""
	case t.asking:
		t.answer(key)
	case t.chat.Update(msg), t.useBoard(msg):
	case t.update.Phase == hall.Over && isLetter(key) && time.Since(t.letterAt) < overrun:
	case key == "t":
		t.chat.Typing = true
	case key == "?":
		t.rules = true
	// Escape always asks, because a slow line can make one out of an arrow key.
	case key == "esc", key == "q" && t.playing():
		t.asking = true
	case key == "q":
		t.app.Pop()
		return nil
	case t.update.Phase == hall.Waiting && t.update.Seat.Seated():
		t.wait(key)
	case t.canRematch() && key == "r":
		t.app.Warn(t.chair.Rematch())
	}
	t.catchUp() // so that the frame for this key shows what it did
	return nil
}

// catchUp takes the newest update, and rings the bell if a person has arrived or moved.
func (t *table) catchUp() {
	was, now := t.update, t.chair.Latest()
	t.update = now
	if now.ID != was.ID {
		t.board = t.game.NewBoard()
	}
	if now.Phase != was.Phase {
		t.asking = false
	}
	started := now.Phase == hall.Playing && was.Phase != hall.Playing
	if kind := t.opponent().Kind; t.playing() && kind != store.KindBot && kind != "" && (started || now.Due() && !was.Due()) {
		t.app.bell()
	}
}

func (t *table) useBoard(msg tea.Msg) bool {
	if t.update.View == nil {
		return false
	}
	move, used := t.board.Update(msg, t.scene())
	if move != "" {
		t.app.Warn(t.chair.Play(move))
	}
	if used && isLetter(look.Key(msg)) {
		t.letterAt = time.Now()
	}
	return used
}

func isLetter(key string) bool { return len(key) == 1 && key >= "a" && key <= "z" }

func (t *table) answer(key string) {
	switch key {
	case "y", "Y":
		t.asking = false
		if t.playing() {
			t.app.Warn(t.chair.Resign())
		} else {
			t.app.Pop()
		}
	case "n", "N", "esc", "enter":
		t.asking = false
	}
}

func (t *table) wait(key string) {
	switch {
	case key == "b", key == "enter" && t.update.Code == "":
		t.app.Warn(t.chair.SeatBot(t.app.lobby.level))
	case key == "l":
		t.app.lobby.browse(key, t.game)
	case key == "a" && t.game.Info.Solo:
		t.app.Pop()
		t.app.Warn(t.app.Play(hall.Request{Game: t.game.Info.Name, Variant: t.update.Variant, Solo: true, Private: t.update.Code != ""}))
	}
}

func (t *table) hints() []look.Hint {
	if t.chat.Typing {
		return t.chat.Hints()
	}
	var hints []look.Hint
	if t.update.View != nil {
		hints = t.board.Hints(t.scene())
	}
	if t.canRematch() {
		hints = append(hints, look.Hint{Key: "r", Does: "rematch"})
	}
	leave := look.Hint{Key: "q", Does: "back to the lobby"}
	if t.playing() {
		leave = look.Hint{Key: "esc", Does: "resign"}
	}
	return append(hints, look.Hint{Key: "tab", Does: "chat"}, look.Hint{Key: "?", Does: "rules"}, leave)
}

// resultStyle returns how to show a result to the player in seat.
func resultStyle(result *hall.Result, seat games.Seat) term.Style {
	color := look.Gold
	switch {
	case !seat.Seated() || !result.Winner.Seated():
	case result.Winner == seat:
		color = look.Good
	default:
		color = look.Bad
	}
	return color.Fg() | term.Bold | term.Reverse
}
