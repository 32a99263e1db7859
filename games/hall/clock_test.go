package hall

import (
	"testing"
	"time"

	"parlor/games"
	"parlor/store"
)

func TestEachMoveHasItsOwnTime(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		wait(turnTime - moment)
		f.ok(ana.Play("pass"))
		wait(turnTime - moment)
		f.is(bo.Play("fly"), errToyMove)
		wait(moment)
		f.sees(ana, "You win: bo ran out of time.")
	})
}

func TestNoClockRunsForALonePlayer(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), Request{Game: "hangman", Solo: true})
		wait(time.Hour)
		f.equal([]bool{ana.Latest().Solo(), ana.Latest().Due()}, []bool{true, true})
	})
}

func TestRaceInWhichNeitherMovesIsAnnulled(t *testing.T) {
	inHall(t, func(f *fixture) {
		a := sit(f.guest(), Request{Game: "hangman"})
		sit(f.guest(), Request{Game: "hangman"})
		wait(turnTime)
		f.sees(a, "Annulled: neither player moved.")
	})
}

func TestDroppedAccountKeepsItsSeatAndItsTime(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		wait(10 * time.Second)
		f.equal(ana.visitor.Close(), true)
		f.equal(time.Until(bo.Latest().Players[0].AwayUntil), grace)
		wait(grace - moment)
		f.equal(f.guest().Resume(), (*Chair)(nil))
		ana = f.account("ana").Resume()
		f.equal(time.Until(ana.Latest().Players[0].Deadline), turnTime-10*time.Second)
		f.equal(bo.Latest().Players[0].AwayUntil.IsZero(), true)
		f.ok(ana.Play("pass"))
	})
}

func TestAccountThatStaysAwayLoses(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		ana.visitor.Close()
		wait(grace)
		f.sees(bo, "You win: ana did not come back.")
		f.equal(f.account("ana").Resume(), (*Chair)(nil))
	})
}

func TestMatchThatBothDropCountsForNeither(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		ana.visitor.Close()
		wait(time.Second)
		bo.visitor.Close()
		wait(grace)
		f.equal(must(f.Store().Match(1)).Reason, "neither player came back")
		f.equal(f.record(ana), store.Record{})
	})
}

func TestNewSessionTakesOverFromOneThatHangs(t *testing.T) {
	inHall(t, func(f *fixture) {
		old, bo := f.duel()
		ana := f.account("ana").Resume()
		f.is(dismissal(old.visitor), ErrReplaced)
		f.is(old.Play("win"), errNoSeat)
		old.Leave()
		f.equal(old.visitor.Close(), false)
		f.ok(ana.Play("pass"))
		f.equal(bo.Latest().Due(), true)
	})
}

func TestComingBackForAMomentCannotStallAMatchForEver(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		for range awayLimit {
			ana.visitor.Close()
			wait(grace - time.Second)
			ana = f.account("ana").Resume()
		}
		ana.visitor.Close()
		wait(awayLimit*time.Second - moment)
		f.sees(bo, Playing)
		wait(moment)
		f.sees(bo, "You win: ana did not come back.")
	})
}

func TestBotDoesNotRaceSomeoneWhoIsAway(t *testing.T) {
	for _, pause := range []time.Duration{botPause, 0} {
		inHall(t, func(f *fixture) {
			ana := sit(f.account("ana"), Request{Game: "hangman"})
			ana.Hold(true)
			f.ok(ana.SeatBot(games.Hard))
			ana.visitor.Close()
			wait(grace - moment)
			ana = f.account("ana").Resume()
			f.equal(ana.Latest().Moves, 0)
			wait(turnTime / 2)
			f.equal(ana.Latest().Moves > 0, true)
		}, func(c *Config) { c.BotPause = pause })
	}
}

func TestHoldStopsTheClocksForAGraceAtMost(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		ana.Hold(true)
		wait(time.Second)
		ana.Hold(false)
		f.equal(time.Until(bo.Latest().Players[0].Deadline), turnTime)
		ana.Hold(true)
		wait(grace)
		ana.Hold(true)
		wait(turnTime - moment)
		f.sees(bo, Playing)
		wait(moment)
		f.sees(bo, "You win: ana ran out of time.")
	})
}
