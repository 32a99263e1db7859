package dashboard

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"

	"parlor/games"
	"parlor/games/hall"
	"parlor/games/tictactoe"
	"parlor/sshapp/census"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
	"parlor/store"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newApp returns an admin's session in an empty hall, which has tic-tac-toe.
func newApp(tb testing.TB) *screen.App {
	db, err := store.Open(filepath.Join(tb.TempDir(), "parlor.db"))
	must(tb, err)
	tb.Cleanup(func() { must(tb, db.Close()) })
	h, err := hall.New(hall.Config{Store: db, Games: []games.Game{tictactoe.Game{}}, Log: slog.New(slog.DiscardHandler), TurnTime: time.Hour, SignUps: 1000})
	must(tb, err)
	tb.Cleanup(h.Close)
	config := &screen.Config{IdleTime: time.Hour, Games: []screen.Game{{Info: tictactoe.Game{}.Info(), NewBoard: board.NewTicTacToe}}}
	return screen.New(enter(tb, h, "root"), config)
}

func enter(tb testing.TB, h *hall.Hall, name string) *hall.Visitor {
	visitor, err := h.Enter(context.Background(), hall.Arrival{Transport: census.SSH, Addr: netip.MustParseAddr("192.0.2.1"), Key: name, Wish: name})
	must(tb, err)
	return visitor
}

func show(t *testing.T, app *screen.App, width, height int) *termtest.Screen {
	app.Push(New(app, time.Now().Add(-26*time.Hour), new(census.Hour)))
	return termtest.Start(t, width, height, look.Palette(), app.Visitor.Wake(), app)
}

// results stores a match for each pair, which the first of the two won.
func results(tb testing.TB, h *hall.Hall, pairs ...[2]store.Player) {
	var saving sync.WaitGroup
	for _, pair := range pairs {
		saving.Add(1)
		match := store.Match{ID: h.NextID(), Game: "tictactoe", Players: []store.Entrant{{Player: pair[0]}, {Player: pair[1], Side: 1}}}
		h.Store().Finish(match, func(_ store.Match, err error) {
			defer saving.Done()
			if err != nil {
				tb.Error(err)
			}
		})
	}
	saving.Wait()
}

func walkIn(name string) store.Player {
	return store.Player{ID: store.WalkInID("tictactoe", name), Kind: store.KindWalkIn, Name: name}
}

func wantRows(s *termtest.Screen, names ...string) {
	rows := regexp.MustCompile(`(?m)^│. (~\w+)`)
	s.Until(fmt.Sprint("the rows ", names), func(text string) bool {
		var got []string
		for _, row := range rows.FindAllStringSubmatch(text, -1) {
			got = append(got, row[1])
		}
		return fmt.Sprint(got) == fmt.Sprint(names)
	})
}

func TestRecordsSortAndSearch(t *testing.T) {
	app := newApp(t)
	ana, bo, cy := walkIn("ana"), walkIn("Bo"), walkIn("quincy")
	results(t, app.Visitor.Hall(), [][2]store.Player{{cy, ana}, {cy, ana}, {cy, bo}, {bo, ana}}...)
	s := show(t, app, 80, 24)
	s.Press(termtest.Left)
	wantRows(s, "~quincy", "~Bo", "~ana")
	s.Wait("WON▾", "100.0", "50.0", "up 1d 2h", "matches played 4")
	s.Press("s")
	s.Wait("LOST▾")
	wantRows(s, "~ana", "~Bo", "~quincy")
	s.Press("r")
	wantRows(s, "~quincy", "~Bo", "~ana")
	s.Click("NAME")
	wantRows(s, "~ana", "~Bo", "~quincy")
	s.Press("/", "Q", termtest.Backspace, "q")
	wantRows(s, "~quincy")
	s.Press("x", termtest.Enter)
	s.Wait("Nothing here has that text", "q quit")
	s.Click("esc show all")
	wantRows(s, "~ana", "~Bo", "~quincy")
}

func TestTheCursorStaysOnItsMatchAsOthersEnd(t *testing.T) {
	app := newApp(t)
	h := app.Visitor.Hall()
	for _, name := range []string{"ana", "bo", "cy"} {
		_, err := enter(t, h, name).Sit(hall.Request{Game: "tictactoe", Bot: games.Easy})
		must(t, err)
	}
	s := show(t, app, 80, 24)
	s.Wait("1 of 3")
	s.Press(termtest.Down)
	s.Wait("2 of 3")
	must(t, h.End(1, "over"))
	s.Wait("1 of 2")
	s.Press(termtest.Enter)
	if text := s.WaitGone("PLAYERS"); !regexp.MustCompile(`\bbo\b`).MatchString(text) {
		t.Errorf("this is not bo's match:\n%s", text)
	}
}

func TestPeopleFitAnyWindow(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		app := newApp(t)
		for i := range 70 {
			enter(t, app.Visitor.Hall(), fmt.Sprint(strings.Repeat("김", 14), i))
		}
		s := show(t, app, size[0], size[1])
		s.Click("People")
		s.Wait("1 of 71", "192.0.2.1", "71 ┤")
		s.Look(func(e *vt.Emulator) {
			for y := 1; y < size[1]-1; y++ {
				if edge := e.CellAt(size[0]-1, y).Content; edge != "│" && edge != "┤" {
					t.Fatalf("row %d ends in %q:\n%s", y, edge, e.String())
				}
			}
		})
	}
}

func TestKeysNeverWaitForAReading(t *testing.T) {
	readings := 0
	s := &sheet[string]{
		columns: []column[string]{{text: strings.Clone}}, fresh: time.Hour, words: strings.Clone,
		read: func(context.Context) ([]string, error) { readings++; return []string{"bo", "ana", "bob"}, nil },
	}
	work := s.catchUp(t.Context(), "")
	for _, search := range []string{"b", "bo", "bob"} {
		if s.catchUp(t.Context(), search) != nil || readings > 0 {
			t.Fatal("a key read the rows, or started a second command")
		}
	}
	for ; work != nil; work = s.catchUp(t.Context(), "bob") {
		work()
	}
	if len(s.shown.found) != 1 || readings != 1 {
		t.Errorf("%d rows after %d readings, want 1 after 1", len(s.shown.found), readings)
	}
}

// BenchmarkRecords has 100,000 players. Only key is on the path of a key press.
func BenchmarkRecords(b *testing.B) {
	app := newApp(b)
	pairs := make([][2]store.Player, 50_000)
	for i := range pairs {
		pairs[i] = [2]store.Player{walkIn(fmt.Sprint("winner", i)), walkIn(fmt.Sprint("loser", i))}
	}
	results(b, app.Visitor.Hall(), pairs...)
	d := New(app, time.Now(), new(census.Hour)).(*dashboard)
	d.Update(look.Tab(2))()
	d.Update(term.Refresh{})
	s := d.sheet.(*sheet[*record])
	s.shown.staleAt = time.Now().Add(time.Hour)
	for name, step := range map[string]func(){
		"key":    func() { d.Update(tea.KeyPressMsg{Code: tea.KeyDown}) },
		"read":   func() { s.arrange(b.Context(), arrangement[*record]{}, s.wanted) },
		"sort":   func() { s.arrange(b.Context(), s.shown, query{by: 4, reversed: true}) },
		"search": func() { s.arrange(b.Context(), s.shown, query{by: 1, search: "er12"}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				step()
			}
		})
	}
}
