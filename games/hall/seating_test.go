package hall

import (
	"errors"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/hangman"
	"parlor/store"
)

func TestQuickMatchPairsTwoAndTheThirdWaits(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), quick())
		f.sees(ana, Waiting)
		woken(ana.visitor)
		bo, cy := sit(f.guest(), quick()), sit(f.walkIn("cy"), quick())
		f.sees(bo, Playing)
		f.sees(cy, Waiting)
		f.equal(woken(ana.visitor), true)
		f.equal(ana.Latest().Names(), games.Names{"ana", "guest-1"})
		f.is(bo.Play("pass"), games.ErrNotTurn)
		f.is(ana.Play("fly"), errToyMove)
		f.is(cy.Play("pass"), errNotStarted)
		f.ok(ana.Play("pass"))
		f.equal([]any{bo.Latest().Due(), bo.Latest().Moves, ana.Latest().Due()}, []any{true, 1, false})
	})
}

func TestOnlyTheSameGameVariantAndPoolArePaired(t *testing.T) {
	inHall(t, func(f *fixture) {
		requests := []Request{quick(), {Game: "toy", Pool: "class"}, {Game: "hangman"}, {Game: "hangman", Variant: string(hangman.Spanish)}}
		for _, want := range []Phase{Waiting, Playing} {
			for _, request := range requests {
				f.sees(sit(f.guest(), request), want)
			}
		}
	})
}

func TestBadRequestsAreRefused(t *testing.T) {
	inHall(t, func(f *fixture) {
		v := f.guest()
		f.refused(failure(v.Sit(Request{Game: "chess"})), "no turn-based game")
		f.refused(failure(v.Sit(Request{Game: "toy", Variant: "es"})), "no variant")
		f.refused(failure(v.Sit(Request{Game: "toy", Solo: true})), "two players")
		f.refused(failure(v.Sit(Request{Game: "toy", Bot: "wise"})), "no bot of level")
		f.refused(sit(v, quick()).SeatBot(""), "no bot of level")
	})
}

func TestAPlayerHasOneSeat(t *testing.T) {
	inHall(t, func(f *fixture) {
		guest := sit(f.guest(), private()).visitor
		f.is(failure(guest.Sit(quick())), errElsewhere)
		sit(f.account("ana"), quick())
		f.is(failure(f.account("ana").Sit(quick())), errElsewhere)
	})
}

func TestNobodyIsPairedWithSomeoneWhoDroppedWhileWaiting(t *testing.T) {
	inHall(t, func(f *fixture) {
		f.equal(sit(f.account("ana"), quick()).visitor.Close(), false)
		bo := sit(f.account("bo"), quick())
		f.sees(bo, Waiting)
		bo.visitor.Dismiss(errors.New("the line is dead"))
		f.sees(sit(f.account("cy"), quick()), Waiting)
	})
}

func TestTossGivesEitherTheFirstMove(t *testing.T) {
	inHall(t, func(f *fixture) {
		var seats [2]int
		for range 20 {
			chair := sit(f.guest(), Request{Game: "tictactoe"})
			sit(f.guest(), Request{Game: "tictactoe"})
			seats[chair.Latest().Seat]++
		}
		f.equal(seats[0] > 0 && seats[1] > 0, true)
	}, seeded)
}

func greeter() Request { return Request{Game: "toy", Greets: true, Ordered: true} }

func TestGreetingAsksEachInTurnAndObeysTheAnswers(t *testing.T) {
	inHall(t, func(f *fixture) {
		a, b := sit(f.walkIn("a"), greeter()), sit(f.walkIn("b"), greeter())
		asked := <-a.Updates()
		f.equal([]any{asked.Phase, asked.Asking, asked.View}, []any{Greeting, asked.Seat, nil})
		f.is(a.Play("pass"), errNotStarted)
		f.ok(a.Greeted(Second))
		f.equal([]games.Seat{b.Latest().Seat, b.Latest().Asking}, []games.Seat{0, 0})
		f.ok(b.Greeted(First))
		f.equal(b.Latest().Due(), true)
		f.refused(a.Greeted(First), "has started")
	})
}

func TestTwoWhoOnlyMoveSecondGetOtherOpponents(t *testing.T) {
	inHall(t, func(f *fixture) {
		patient := greeter()
		patient.BotAfter = time.Second
		a, b := sit(f.walkIn("a"), greeter()), sit(f.walkIn("b"), patient)
		f.ok(errors.Join(a.Greeted(Second), b.Greeted(Second)))
		f.sees(a, Waiting)
		f.sees(b, Waiting)
		ana := sit(f.account("ana"), quick())
		wait(time.Second)
		f.equal(a.Latest().Names(), games.Names{"ana", "~a"})
		f.equal(b.Latest().Names(), games.Names{"normal bot", "~b"})
		f.equal(a.Room() == ana.Room(), true)
		for len(a.Updates()) > 0 {
			f.equal((<-a.Updates()).Result, (*Result)(nil))
		}
	})
}

func TestLeavingDuringTheGreetingSendsTheOtherBackToWait(t *testing.T) {
	inHall(t, func(f *fixture) {
		raw, ana := sit(f.walkIn("a"), greeter()), sit(f.account("ana"), quick())
		f.equal(ana.visitor.Close(), false)
		f.sees(raw, Waiting)
		f.ok(raw.Greeted(Second))
		f.equal(sit(f.account("ana"), quick()).Latest().Due(), true)
		f.equal(must(f.Store().Counts()).Matches, 0)
	})
}

func TestSpectatorsSeeNoSecretsUntilTheEnd(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		secret := func(c *Chair) int { return c.Latest().View.(toyView).secret }
		cy := must(f.guest().Watch(Listing{ID: ana.Latest().ID}))
		f.equal([]int{secret(cy), ana.Latest().Watchers}, []int{0, 1})
		f.is(cy.Play("win"), errNoSeat)
		f.is(cy.Resign(), errNoSeat)
		f.ok(ana.Play("win"))
		f.sees(cy, "ana wins: said so.")
		f.equal(secret(cy), secret(ana)+secret(bo))
		f.ok(errors.Join(ana.Rematch(), bo.Rematch()))
		f.equal(secret(cy), 0)
		cy.Leave()
		f.equal(ana.Latest().Watchers, 0)
	})
}

func TestLeavingAnOldChairLeavesTheNewOneAlone(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		cy := f.guest()
		old := must(cy.Watch(Listing{ID: ana.Latest().ID}))
		must(cy.Watch(Listing{ID: ana.Latest().ID}))
		old.Leave()
		woken(cy)
		f.ok(ana.visitor.Say(ana.Room(), "hello"))
		f.equal([]any{woken(cy), ana.Latest().Watchers}, []any{true, 1})
	})
}

func TestPrivateTableNeedsItsCode(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), private())
		id, code := ana.Latest().ID, ana.Latest().Code
		f.sees(sit(f.guest(), quick()), Waiting)
		f.refused(failure(f.guest().Watch(Listing{ID: id})), "no public match")
		f.sees(must(f.guest().Watch(must(f.guest().Lookup(code)))), Waiting)
		f.sees(must(f.guest().Join(strings.ToUpper(strings.ReplaceAll(code, "-", " ")))), Playing)
		f.equal(must(f.guest().Join(code)).Latest().Seat, games.Nobody)
		f.sees(must(f.guest().Watch(f.Listings()[0])), Playing)
		wait(time.Second)
		f.equal([]int{f.Lobby()["toy"].Matches, len(f.Lobby()["toy"].Waiting), len(f.Listings())}, []int{0, 1, 2})
	})
}

func TestWrongCodesAreSlowedAndRightOnesAreNot(t *testing.T) {
	inHall(t, func(f *fixture) {
		code := sit(f.guest(), private()).Latest().Code
		v, start := f.guest(), time.Now()
		for range 5 {
			f.is(failure(v.Join("aaaa-aaaa-aaaa")), errNoTable)
		}
		f.equal(time.Since(start), 2*time.Second)
		f.is(failure(must(f.try(Arrival{Addr: abroad()})).Lookup("")), errNoTable)
		must(v.Join(code))
		f.equal(time.Since(start), 2*time.Second)
	})
}

func TestPrivateTableWaitsForAHostWhoDropped(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), private())
		f.equal(ana.visitor.Close(), true)
		wait(grace - moment)
		bo := must(f.account("bo").Join(ana.Latest().Code))
		wait(grace - moment)
		ana = must(f.account("ana").Join(ana.Latest().Code))
		f.equal(ana.Latest().Due(), true)
		f.equal(time.Until(bo.Latest().Players[0].Deadline), turnTime)
	})
}

func TestHostWhoNeverSawTheMatchDoesNotLoseIt(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), private())
		ana.visitor.Close()
		bo := must(f.account("bo").Join(ana.Latest().Code))
		wait(grace)
		f.sees(bo, "Annulled: a player did not come back.")
		f.equal(f.record(ana), store.Record{})
	})
}

func TestChallengeIsAcceptedDeclinedOrWithdrawn(t *testing.T) {
	inHall(t, func(f *fixture) {
		bo := f.account("bo")
		challenger := func() string { invitation, _ := bo.Invitation(); return invitation.From.Name }
		ana := must(f.account("ana").Challenge("BO", versusBot()))
		cy := must(f.account("cy").Challenge("bo", quick()))
		di := must(f.account("di").Challenge("bo", quick()))
		f.equal(heard(bo, nil)[0], "ana challenges you to Toy (code "+ana.Latest().Code+").")
		f.equal(challenger(), "di")
		di.Leave()
		f.equal(challenger(), "cy")
		bo.Decline()
		f.sees(cy, "Annulled: bo declined.")
		f.equal(cy.Latest().Solo(), false)
		f.refused(cy.Rematch(), "no opponent")
		invitation, _ := bo.Invitation()
		must(bo.Join(invitation.Code))
		f.sees(ana, Playing)
		f.equal(len(bo.member.invitations), 0)
	})
}

func TestWhoCannotBeChallenged(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.account("ana"), f.account("bo")
		f.walkIn("cy")
		f.refused(failure(ana.Challenge("ana", quick())), "yourself")
		f.refused(failure(ana.Challenge("cy", quick())), "nobody called")
		f.refused(failure(ana.Challenge("~cy", quick())), "raw client")
		f.ok(bo.Ignore("ana", true))
		f.sees(must(ana.Challenge("bo", quick())), Waiting)
		_, invited := bo.Invitation()
		f.equal([]any{invited, len(heard(bo, nil))}, []any{false, 0})
	})
}
