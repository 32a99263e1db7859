package screen

import (
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"parlor/games/hall"
	"parlor/games/text"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// account is the page of settings: name, bell, keys and deleting the account.
type account struct {
	app      *App
	list     look.List
	question *question
}

// question is a dialog. With a field it is answered by Enter, and without by y.
type question struct {
	title  string
	lines  []string
	field  *look.Field
	answer func(typed string) error // nil if there is only something to read
}

type setting struct {
	title, value string
	choose       func()
}

func newAccount(app *App) *account { return &account{app: app} }

func (a *account) settings() []setting {
	visitor := a.app.Visitor
	me := visitor.Profile()
	bell := setting{"Bell", "on: it rings when an opponent arrives or has moved", func() { a.app.Warn(visitor.SetBell(me.Account.Quiet)) }}
	if me.Account.Quiet {
		bell.value = "off"
	}
	if me.Player.Kind != store.KindAccount {
		return []setting{bell}
	}
	settings := []setting{{"Name", me.Player.Name, a.askName}, bell, {"Link a key", "use this account from another computer", a.showLink}}
	for _, key := range me.Account.Keys {
		title := "Key"
		if key == visitor.Key() {
			title = "Key in use"
		}
		settings = append(settings, setting{title, key, func() { a.askRemove(key) }})
	}
	return append(settings, setting{"Delete", "the account with its records and ratings", a.askDelete})
}

func (a *account) askName() {
	a.question = &question{
		title: "Your new name", lines: []string{"Letters and digits of one script, and - _ ."},
		field: &look.Field{Limit: text.MaxName}, answer: a.app.Visitor.Rename,
	}
}

func (a *account) showLink() {
	code, err := a.app.Visitor.LinkCode()
	if a.app.Warn(err); err == nil {
		a.question = &question{title: "Link a key", lines: []string{
			fmt.Sprintf("Within %.0f minutes, run this with the other key:", hall.LinkTime.Minutes()), "",
			"ssh " + a.app.Config.Dial + " link " + code, "", "Whoever has this code gets your account.",
		}}
	}
}

func (a *account) askRemove(key string) {
	if key == a.app.Visitor.Key() {
		a.app.Tell("You are connected with this key, so only another one can remove it.")
		return
	}
	a.question = &question{
		title: "Remove this key?", lines: []string{key},
		answer: func(string) error { return a.app.Visitor.RemoveKey(key) },
	}
}

func (a *account) askDelete() {
	name := a.app.Visitor.Player().Name
	a.question = &question{
		title: "Delete your account?", lines: []string{"This cannot be undone. To go ahead, type " + name + "."},
		field: &look.Field{Limit: text.MaxName},
		answer: func(typed string) error {
			if text.Fold(typed) != text.Fold(name) {
				return errors.New("that is not your name, so nothing was deleted")
			}
			return a.app.Visitor.DeleteAccount()
		},
	}
}

func (a *account) Update(msg tea.Msg) tea.Cmd {
	key, q := look.Key(msg), a.question
	switch {
	case q == nil && (key == "q" || key == "esc"):
		a.app.Pop()
	case q == nil:
		if settings := a.settings(); a.list.Update(msg, len(settings)) {
			settings[a.list.At].choose()
		}
	case q.field != nil && key == "enter":
		err := q.answer(q.field.Text)
		if a.app.Warn(err); err == nil {
			a.question = nil
		}
	case q.field != nil && key != "esc":
		q.field.Update(msg)
	case key == "y" && q.answer != nil:
		a.app.Warn(q.answer(""))
		a.question = nil
	case key != "":
		a.question = nil
	}
	return nil
}

func (a *account) Draw(c term.Canvas) {
	page := look.Frame(c, "My account", a.app.Visitor.Player().Name,
		look.Hint{Key: "↑↓", Does: "choose"}, look.Hint{Key: "enter", Does: "change"}, look.Hint{Key: "q", Does: "back"})
	_, height := page.Size()
	settings := a.settings()
	a.list.Draw(page.Middle(70, height-2), len(settings), true, func(row term.Canvas, i int, style term.Style) {
		row.Text(0, 0, settings[i].title, style|term.Bold)
		row.Text(13, 0, settings[i].value, 0)
	})
	switch q := a.question; {
	case q == nil:
	case q.field != nil:
		look.Prompt(c, q.title, q.lines[0], q.field)
	case q.answer != nil:
		look.Dialog(c, q.title, q.lines, look.Hint{Key: "y", Does: "yes"}, look.Hint{Key: "n", Does: "no"})
	default:
		look.Dialog(c, q.title, q.lines, look.Hint{Key: "enter", Does: "close"})
	}
}
