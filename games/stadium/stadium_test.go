package stadium

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
)

func TestPlayFillsAMatchBeforeStartingAnother(t *testing.T) {
	atGround(t, func(g ground) {
		first := g.play("p0", games.Nobody)
		for i := 1; i < football.Places; i++ {
			next := g.play(fmt.Sprint("p", i), games.Nobody)
			want(g, "match", next.View().ID, first.View().ID)
			want(g, "team", next.Place().Team(), games.Seat(i%2))
		}
		want(g, "title", first.match.Listing().Title, "p0 +10 v p1 +10")
		want(g, "the next one's title", g.play("late", football.Blue).match.Listing().Title, "bots v late")
	})
}

func TestPlayAvoidsLateAndOwnMatches(t *testing.T) {
	atGround(t, func(g ground) {
		g.await(g.play("ana", football.Red), "half time", func(v *View) bool { return v.Left.Duration() < length/2 })
		must(g.Play(g.guest(), Request{Bots: games.Hard}))
		private := must(g.Play(g.guest(), Request{Code: hall.NewCode()}))
		g.play("bo", football.Red)
		want(g, "matches", g.timedMatches(), 4)
		if _, err := g.Watch(g.guest(), private.View().ID); err == nil {
			t.Error("a private match was watched")
		}
		if _, err := g.Play(g.guest(), Request{Bots: "fiendish"}); err == nil {
			t.Error("a level that does not exist was played")
		}
	})
}

func TestOnlyBotsWithoutPeoplePlayAtTheChosenLevel(t *testing.T) {
	for _, c := range []struct {
		asked games.Level
		sides [2]int
		want  [2]games.Level
	}{
		{"", [2]int{0, 0}, [2]games.Level{games.Normal, games.Normal}},
		{"", [2]int{1, 0}, [2]games.Level{games.Normal, games.Easy}},
		{games.Hard, [2]int{0, 2}, [2]games.Level{games.Hard, games.Normal}},
		{games.Hard, [2]int{1, 2}, [2]games.Level{games.Normal, games.Normal}},
	} {
		if got := (&match{request: Request{Bots: c.asked}}).levels(&Crowd{Sides: c.sides}); got != c.want {
			t.Errorf("%q with %v people gives %v", c.asked, c.sides, got)
		}
	}
}

func TestTeamsChangeOnlyAtTheTouchline(t *testing.T) {
	atGround(t, func(g ground) {
		ana := must(g.Play(g.account("ana"), Request{Team: football.Red}))
		want(g, "the change", ana.Join(football.Blue), nil)
		want(g, "sides", ana.View().Sides, [2]int{0, 1})
		ana.Run(football.Direction{Y: -1})
		want(g, "the change back", ana.Join(football.Red), errWalkedOn)
	})
}

func TestMatchLastsAsLongAsSomeoneIsAtIt(t *testing.T) {
	atGround(t, func(g ground) {
		watcher := must(g.Watch(g.guest(), 0))
		ana := g.play("ana", football.Red)
		want(g, "the watched match", watcher.View().ID, ana.View().ID)
		ana.Leave()
		pass(time.Second)
		want(g, "ticks in a second", watcher.View().Tick, football.TickRate)
		watcher.visitor.Close()
		pass(moment)
		want(g, "matches", g.timedMatches(), 0)
		want(g, "the last match saved", g.hall.Store().LastMatchID(), 0)
	})
}

func TestStalledViewerSlowsNobody(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.play("ana", football.Red)
		must(g.Watch(g.guest(), 0)) // and never reads
		<-ana.visitor.Wake()
		frames, end := 0, time.After(2*time.Second+time.Millisecond)
		for {
			select {
			case <-ana.visitor.Wake():
				frames++
			case <-end:
				want(g, "frames in two seconds", frames, 2*football.TickRate)
				return
			}
		}
	})
}

func TestDroppedAccountKeepsItsPlaceForTheGrace(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.play("ana", football.Blue)
		place := ana.Place()
		ana.visitor.Close()
		pass(grace - time.Second)
		want(g, "driver", ana.View().Players[place].Driver, football.Held)

		back := g.Resume(g.account("ana"))
		want(g, "place", back.Place(), place)
		want(g, "driver", back.View().Players[place].Driver, football.Person)

		back.visitor.Close()
		pass(grace + time.Second)
		want(g, "a late return", g.Resume(g.account("ana")), nil)
		want(g, "matches", g.timedMatches(), 0)
	})
}

func TestNoPlaceIsKeptForGuestsOrTheKicked(t *testing.T) {
	atGround(t, func(g ground) {
		ana, guest := g.play("ana", football.Red), must(g.Play(g.guest(), Request{}))
		g.play("bo", football.Blue)
		guest.visitor.Close()
		g.hall.Kick("ana", "")
		pass(moment)
		want(g, "sides", ana.View().Sides, [2]int{0, 1})
	})
}

func TestAccountHasOnePlace(t *testing.T) {
	atGround(t, func(g ground) {
		old := g.play("ana", football.Red)
		place := old.Place()
		old.Run(football.Direction{X: 1})
		for _, listing := range []hall.Listing{old.match.Listing(), g.open.Load().Listing()} {
			if err := must(g.Watch(g.account("ana"), listing.ID)).Join(football.Blue); err == nil {
				t.Errorf("ana got a second place in %s", listing.Title)
			}
		}
		fresh := must(g.Play(g.account("ana"), Request{Team: football.Blue}))
		want(g, "place", fresh.Place(), place)
		want(g, "the old session's end", context.Cause(old.visitor.Context()), hall.ErrReplaced)

		at := fresh.View().Players[place].At
		old.Run(football.Direction{Y: -1})
		old.Leave()
		pass(time.Second)
		want(g, "driver", fresh.View().Players[place].Driver, football.Person)
		want(g, "position", fresh.View().Players[place].At, at)
	})
}

func TestPanicEndsOneMatch(t *testing.T) {
	atGround(t, func(g ground) {
		ana, bo := g.play("ana", football.Red), must(g.Play(g.guest(), Request{Bots: games.Easy}))
		_ = ana.match.do(func() error {
			ana.match.game = nil
			return nil
		})
		pass(time.Second)
		want(g, "annulled", ana.View().Result.Annulled, true)
		want(g, "logged", strings.Contains(g.log.String(), "msg=panic"), true)
		want(g, "the other match's ticks", bo.View().Tick, football.TickRate)
		want(g, "matches", g.timedMatches(), 1)
	})
}

func TestOpenPitchTicksOnlyWhileSomeoneIsThere(t *testing.T) {
	atGround(t, func(g ground) {
		for range 2 {
			pass(time.Minute)
			want(g, "ticks while empty", g.OpenPitch().Tick, 0)
			want(g, "the listing", g.hall.Lobby()[Game].Live[0].Progress, "empty")
			raw := must(g.WalkOn(g.walkIn("raw"), football.Red))
			pass(time.Second)
			want(g, "ticks", raw.View().Tick, football.TickRate)
			want(g, "nudges for a walk-in", len(raw.visitor.Wake()), 0)
			want(g, "the listing", g.hall.Lobby()[Game].Live[0].Progress, "1 on, 0-0")
			watcher := must(g.Watch(g.guest(), 0))
			want(g, "a watcher is sent there", watcher.View().Open, true)
			watcher.Leave()
			raw.Leave()
		}
	})
}

func TestOpenPitchNamesAreDistinctOnTheWire(t *testing.T) {
	atGround(t, func(g ground) {
		var names []string
		for _, v := range []*hall.Visitor{g.walkIn("ana"), g.account("ana"), g.account("김민수김민수하나"), g.account("김민수김민수둘")} {
			ticket := must(g.WalkOn(v, games.Nobody))
			names = append(names, WireName(ticket.View().Players[ticket.Place()].Name))
		}
		want(g, "names", strings.Join(names, " "), "ana ana2 김민수김민수 김민수김민수2")
		for _, name := range []string{"ana", "ana2"} {
			_, err := g.WalkOn(g.walkIn(name), football.Blue)
			want(g, "a second "+name, err, ErrNameTaken)
		}
	})
}

func TestEndedOpenPitchIsLaidAgain(t *testing.T) {
	atGround(t, func(g ground) {
		raw := must(g.WalkOn(g.walkIn("raw"), football.Red))
		want(g, "the end", g.hall.End(raw.View().ID, "an admin ended it"), nil)
		want(g, "reason", raw.View().Result.Reason, "an admin ended it")
		want(g, "the next login's result", must(g.WalkOn(g.walkIn("raw"), football.Red)).View().Result, nil)
	})
}

func TestClosedStadiumRefuses(t *testing.T) {
	atGround(t, func(g ground) {
		g.Close()
		if _, err := g.Play(g.guest(), Request{}); !errors.Is(err, hall.ErrClosing) {
			t.Errorf("Play gave %v", err)
		}
		if _, err := g.WalkOn(g.guest(), football.Red); !errors.Is(err, hall.ErrClosing) {
			t.Errorf("WalkOn gave %v", err)
		}
	})
}
