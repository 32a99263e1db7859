package pitch

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/games/stadium"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term/termtest"
	"parlor/store"
)

// ground is a hall with a stadium whose matches last twelve seconds.
type ground struct {
	*testing.T
	hall    *hall.Hall
	stadium *stadium.Stadium
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openHall(tb testing.TB) *hall.Hall {
	db := must(store.Open(filepath.Join(tb.TempDir(), "parlor.db")))
	h := must(hall.New(hall.Config{Store: db, Log: slog.New(slog.DiscardHandler), Grace: time.Minute, Seed: new(uint64(1)), SignUps: 100}))
	tb.Cleanup(func() {
		h.Close()
		_ = db.Close()
	})
	return h
}

func atGround(t *testing.T, test func(ground)) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t)
		s := must(stadium.New(h, stadium.Config{Length: 12 * time.Second, Open: true}))
		t.Cleanup(s.Close)
		test(ground{t, h, s})
	})
}

// session is an account at an 80x24 terminal.
type session struct {
	*termtest.Screen
	visitor *hall.Visitor
}

func (g ground) connect(name string, open func(*screen.App) error) session {
	v := must(g.hall.Enter(context.Background(), hall.Arrival{Key: "SHA256:" + name, Wish: name}))
	app := screen.New(v, &screen.Config{Games: []screen.Game{Game(g.stadium)}, IdleTime: time.Hour})
	if err := open(app); err != nil {
		g.Fatal(err)
	}
	return session{termtest.Start(g, 80, 24, look.Palette(), v.Wake(), app), v}
}

func play(app *screen.App) error { return app.Play(hall.Request{Game: stadium.Game}) }
func idle(*screen.App) error     { return nil }

// find returns the column and row of the first r on the pitch, or -1, -1.
func (s session) find(r rune) (x, y int) {
	synctest.Wait()
	for y, row := range strings.Split(s.Text(), "\n") {
		if before, _, found := strings.Cut(row, string(r)); found && y > 0 {
			return len([]rune(before)), y
		}
	}
	return -1, -1
}

func TestPlayerPicksATeamAndWalksOn(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.connect("ana", play)
		ana.Wait("you  attack >>", "RED  0 - 0  BLUE", "0:12", "walk on", "b join blue", "kicks off in 3")
		ana.Press("b")
		ana.Wait("<< attack  you", "r join red")
		x, y := ana.find('@')

		ana.Press("wa")
		if nowX, nowY := ana.find('↖'); nowX != x || nowY != y {
			t.Fatalf("the keys did not show before the next tick:\n%s", ana.Text())
		}
		time.Sleep(2 * time.Second)
		if nowX, nowY := ana.find('↖'); nowX < 0 || nowX > x-8 || nowY > y-4 {
			t.Fatalf("two seconds took ana from %d,%d to %d,%d", x, y, nowX, nowY)
		}
		ana.Press("rx")
		ana.Wait("@", "<< attack  you", "k pass", "esc leave")
	})
}

func TestSummaryLeadsToTheNextMatch(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.connect("ana", play)
		ana.Press("bwx")
		time.Sleep(14 * time.Second)
		ana.Wait("Full time", "play again")
		if played := ana.visitor.Profile().Standings[stadium.Game].Practice.Played(); played != 1 {
			t.Errorf("the summary shows with %d results saved", played)
		}
		ana.Press("q", termtest.Enter)
		time.Sleep(summaryGuard)
		ana.Wait("Full time")
		ana.Press(termtest.Enter)
		ana.Wait("kicks off in 3", "<< attack  you")
	})
}

func TestChatHaltsTheRunnerAndCanBePrivate(t *testing.T) {
	atGround(t, func(g ground) {
		ana, bo, cy := g.connect("ana", play), g.connect("bo", play), g.connect("cy", play)
		ana.Press("d")
		ana.Wait("→")
		ana.Press(termtest.Enter, "@bo was good", termtest.Enter, termtest.Enter, "hello", termtest.Enter)
		bo.Wait("ana → bo (private): was good", "ana: hello")
		if text := cy.Wait("ana: hello"); strings.Contains(text, "was good") {
			t.Errorf("cy read a private line:\n%s", text)
		}
		if x, _ := ana.find('@'); x < 0 {
			t.Errorf("ana runs on while typing:\n%s", ana.Text())
		}
	})
}

func TestEscapeAsksBeforeLeaving(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.connect("ana", play)
		ana.Press("?")
		rules := Info().Rules
		ana.Wait(rules[0][:30], "is a loss.")
		ana.Press(termtest.Enter, termtest.Escape)
		time.Sleep(80 * time.Millisecond)
		ana.Press("[A")
		ana.Wait("Leave the pitch?")
		ana.Press("n")
		ana.WaitGone("Leave the pitch?")
		ana.Press(termtest.Escape)
		ana.Wait("Leave the pitch?")
		ana.Press("y")
		ana.Wait("PLAY", "The open pitch")
	})
}

func TestOpenPitchIsOneKeyAway(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.connect("ana", idle)
		ana.Wait("The open pitch")
		ana.Press(termtest.Right, termtest.Enter)
		ana.Wait("Nobody is on the open pitch")
		raw := must(g.hall.Enter(context.Background(), hall.Arrival{WalkIn: store.Player{Kind: store.KindWalkIn, Name: "raw"}}))
		must(g.stadium.WalkOn(raw, football.Red))
		ana.Wait("watching", "~raw")
		ana.Press("n")
		ana.WaitGone("~raw")
		ana.Press("p")
		ana.Wait("<< attack  you")

		bo := g.connect("bo", play)
		bo.Wait("2 on the open pitch")
		bo.Press("o")
		bo.Wait("open   X RED", "ana")
	})
}

func TestDroppedPlayerComesBackToThePitch(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.connect("ana", play)
		ana.Press("bw")
		ana.Wait("k pass")
		ana.visitor.Close()
		time.Sleep(5 * time.Second)
		back := g.connect("ana", func(app *screen.App) error {
			if !app.Resume() {
				t.Error("no place was held")
			}
			return nil
		})
		back.Wait("<< attack  you", "k pass", "0:10")
	})
}

func TestSummarySaysWhatDidNotCount(t *testing.T) {
	goals := []football.Goal{
		{Team: football.Red, Name: "ana", Time: 300}, {Team: football.Blue, Name: "bot 2", Own: true, Time: 900},
		{Team: football.Red, Name: "bo", Time: 1800}, {Team: football.Red, Name: "ana", Time: 2100},
	}
	for want, result := range map[string]stadium.Result{
		"The result could not be saved.": {Result: hall.Result{Unsaved: true}, Counts: [football.Places]bool{true}},
		"not on for long enough":         {},
		"for nobody: an admin ended it.": {Result: hall.Result{Annulled: true, Winner: games.Nobody, Reason: "an admin ended it"}},
	} {
		view := &stadium.View{Scene: &football.Scene{Score: [2]int{3, 1}, Goals: goals}, Result: &result}
		show(t, 80, 24, func(c canvas) { drawSummary(c, view, 0) }).
			Wait(want, "RED 3 - 1 BLUE", "red: ana at 0:10, 1:10; bo at 1:00", "blue: bot 2 (own goal) at 0:30")
	}
}
