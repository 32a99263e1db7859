package hall

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	"parlor/games/hangman"
	"parlor/store"
)

func TestHowAMatchBetweenPeopleEnds(t *testing.T) {
	for verdict, c := range map[Phase]struct {
		end  func(ana *Chair) error
		want store.Record
	}{
		"You lose: said so.":           {func(ana *Chair) error { return ana.Play("win") }, store.Record{Lost: 1}},
		"A draw: agreed.":              {func(ana *Chair) error { return ana.Play("draw") }, store.Record{Drawn: 1}},
		"You win: ana resigned.":       {(*Chair).Resign, store.Record{Won: 1}},
		"You win: ana left the table.": {func(ana *Chair) error { ana.Leave(); return nil }, store.Record{Won: 1}},
		"Annulled: an admin ended it.": {func(ana *Chair) error { return ana.visitor.hall.End(1, "an admin ended it") }, store.Record{}},
	} {
		inHall(t, func(f *fixture) {
			ana, bo := f.duel()
			f.ok(c.end(ana))
			f.is(bo.Resign(), games.ErrOver)
			f.sees(bo, verdict)
			f.refused(f.End(1, "again"), "no match 1")
			ana.Leave()
			bo.Leave()
			f.equal(f.record(bo), c.want)
			f.equal(bo.visitor.Profile().Standings["toy"].People, c.want)
		})
	}
}

func TestLeavingAnnulsOnlyIfBothAgreeOrAgainstABot(t *testing.T) {
	inHall(t, func(f *fixture) {
		annuls := Request{Game: "toy", Annuls: true}
		for verdict, request := range map[Phase]Request{"Annulled: a player left the table.": annuls, "You win: ~a left the table.": quick()} {
			a, b := sit(f.walkIn("a"), annuls), sit(f.walkIn("b"), request)
			f.equal(a.visitor.Close(), false)
			f.sees(b, verdict)
		}
		ana := sit(f.account("ana"), versusBot())
		ana.Leave()
		synctest.Wait()
		f.equal(must(f.Store().Match(ana.Latest().ID)).Annulled, true)
	})
}

func TestGuestsKeepARecordForTheirVisit(t *testing.T) {
	inHall(t, func(f *fixture) {
		a, b := sit(f.guest(), quick()), sit(f.guest(), quick())
		f.ok(a.Play("win"))
		synctest.Wait()
		f.ok(sit(a.visitor, versusBot()).Resign())
		synctest.Wait()
		f.equal(a.visitor.Profile().Standings["toy"], store.Standing{People: store.Record{Won: 1}, Practice: store.Record{Lost: 1}})
		f.equal(b.visitor.Profile().Standings["toy"], store.Standing{People: store.Record{Lost: 1}})
	})
}

func TestEndlessMatchIsAnnulled(t *testing.T) {
	inHall(t, func(f *fixture) {
		chairs := []*Chair{sit(f.guest(), quick()), sit(f.guest(), quick())}
		for i := range maxMoves {
			f.ok(chairs[i%2].Play("pass"))
		}
		f.sees(chairs[0], "Annulled: it went on too long.")
	})
}

func TestResultAndLastMoveAreHeldUntilSaved(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		resume := f.stallStore(ana.visitor.Player().ID)
		f.ok(ana.Play("win"))
		cy := must(f.guest().Watch(Listing{ID: 1}))
		wait(2 * turnTime)
		for _, chair := range []*Chair{ana, bo, cy} {
			update := chair.Latest()
			f.equal([]any{update.Phase, update.Moves, update.View.Status().Over}, []any{Playing, 0, false})
		}
		f.equal(f.Listings()[0].Progress, "0")
		ana.Leave()
		resume()
		f.sees(bo, "You lose: said so.")
		f.equal([]any{bo.Latest().Moves, bo.Latest().Moved, f.record(bo)}, []any{1, true, store.Record{Lost: 1}})
	})
}

func TestResultThatCannotBeSavedSaysSo(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		f.ok(f.Store().Close())
		f.ok(ana.Play("win"))
		f.wantLog("result not saved")
		f.equal(*ana.Latest().Result, Result{Winner: 0, Reason: "said so", Unsaved: true})
		f.equal(len(ana.visitor.Profile().Standings), 0)
		f.restart()
	})
}

func TestOnlyPublicUnseededMatchesBetweenAccountsAreRated(t *testing.T) {
	rated := func(f *fixture, ana *Chair) bool {
		f.ok(ana.Play("win"))
		wait(time.Second)
		result := ana.Latest().Result
		rose := result.After[0].Value > result.Before[0].Value
		f.equal([]bool{ana.Latest().Rated, len(f.Lobby()["toy"].Leaders) == 2}, []bool{rose, rose})
		f.equal(ana.Latest().Players[0].Rating, result.After[0])
		return rose
	}
	inHall(t, func(f *fixture) {
		ana := f.account("ana")
		f.equal(rated(f, sit(ana, versusBot())), false)
		for _, other := range []*Visitor{f.guest(), f.walkIn("bo")} {
			chair := sit(ana, quick())
			sit(other, quick())
			f.equal(rated(f, chair), false)
		}
		chair := sit(ana, private())
		must(f.account("bo").Join(chair.Latest().Code))
		f.equal(rated(f, chair), false)
		chair, _ = f.duel()
		f.equal(rated(f, chair), true)
	})
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		f.equal(rated(f, ana), false)
	}, seeded)
}

func TestRematchNeedsBothAndChangesSeats(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		f.refused(ana.Rematch(), "not over")
		f.ok(ana.Play("win"))
		synctest.Wait()
		f.ok(ana.Rematch())
		f.equal([]any{bo.Latest().Phase, bo.Latest().Players[0].Rematch}, []any{Over, true})
		f.ok(bo.Rematch())
		f.equal([]any{bo.Latest().ID, bo.Latest().Due(), bo.Latest().Moves}, []any{store.MatchID(2), true, 0})
		f.is(failure(f.account("ana").Sit(quick())), errElsewhere)
		f.ok(bo.Play("win"))
		f.equal(f.record(ana), store.Record{Won: 1, Lost: 1})
	})
}

func TestNoRematchWithAnOpponentWhoIsElsewhereOrGone(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		f.ok(ana.Play("win"))
		synctest.Wait()
		f.ok(ana.Rematch())
		elsewhere := sit(f.account("ana"), versusBot())
		f.refused(bo.Rematch(), "at another table")
		f.is(ana.Rematch(), errElsewhere)
		elsewhere.Leave()
		f.ok(bo.Rematch())
		ana.visitor.Close()
		f.ok(bo.Resign())
		synctest.Wait()
		f.refused(bo.Rematch(), "has gone")
	})
}

func TestBotSitsDownWhenAskedOrAfterTheWait(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), quick())
		f.ok(ana.SeatBot(games.Hard))
		f.refused(ana.SeatBot(games.Hard), "already have")
		f.ok(ana.Play("pass"))
		raw := sit(f.walkIn("a"), Request{Game: "toy", BotAfter: botPause})
		wait(botPause - moment)
		f.equal([]any{ana.Latest().Due(), raw.Latest().Phase}, []any{false, Waiting})
		wait(moment)
		f.equal([]any{ana.Latest().Due(), raw.Latest().Phase}, []any{true, Playing})
		f.ok(ana.Resign())
		synctest.Wait()
		f.ok(ana.Rematch())
		f.equal(ana.Latest().Names(), games.Names{"hard bot", "ana"})
	})
}

func TestSeedRepeatsDealsAndBotsWhateverTheTiming(t *testing.T) {
	run := func(thought time.Duration, tune ...func(*Config)) (played [][]games.Step) {
		inHall(t, func(f *fixture) {
			for range 6 {
				if thought > botPause {
					sit(f.guest(), versusBot()) // traffic in another game
				}
				chair := sit(f.guest(), Request{Game: "tictactoe", Bot: games.Easy})
				for ; chair.Latest().Phase != Over; wait(thought) {
					if update := chair.Latest(); update.Due() {
						f.ok(chair.Play(update.View.Moves()[0]))
					}
				}
				played = append(played, must(f.Store().Match(chair.Latest().ID)).Steps)
			}
		}, tune...)
		return played
	}
	first := run(botPause/3, seeded)
	if again := run(3*botPause, seeded); !slices.EqualFunc(first, again, slices.Equal) {
		t.Errorf("one seed gave\n%v\n%v", first, again)
	}
	if slices.EqualFunc(first, run(botPause), slices.Equal) {
		t.Error("no seed gave the same matches")
	}
}

func TestHangmanDealsNoWordAgainSoonEvenOnAnotherVisit(t *testing.T) {
	inHall(t, func(f *fixture) {
		dealt := map[string]bool{}
		for range 4 {
			ana := f.account("ana")
			for range 25 {
				chair := sit(ana, Request{Game: "hangman", Solo: true})
				f.ok(chair.Resign())
				synctest.Wait()
				dealt[chair.Latest().View.(hangman.View).Word] = true
			}
			f.equal(len(ana.member.dealtLately("hangman")), len(dealt))
			ana.Close()
		}
		f.equal(len(dealt), 100)
	})
}

func TestPrivateReplayIsForItsPlayersOrItsCode(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, stranger := sit(f.account("ana"), private()), f.guest()
		code := ana.Latest().Code
		guest := must(f.guest().Join(code))
		f.ok(ana.Play("pass"))
		f.refused(failure(stranger.Replay(1, code)), "no finished match")
		f.ok(guest.Resign())
		synctest.Wait()
		f.refused(failure(stranger.Replay(1, "")), "no finished match")
		f.refused(failure(stranger.Replay(1, "aaaa-aaaa-aaaa")), "no finished match")
		own, shared := must(ana.visitor.Replay(1, "")), must(stranger.Replay(1, strings.ToUpper(code)))
		f.equal([]any{own.Seat, shared.Seat, len(own.Views)}, []any{games.Seat(0), games.Nobody, 2})
		f.equal(own.Result, *ana.Latest().Result)
		f.equal(shared.Views[0].(toyView).secret > 0, true)

		f.ok(sit(ana.visitor, versusBot()).Play("win"))
		synctest.Wait()
		f.equal(must(stranger.Replay(2, "")).Names, games.Names{"ana", "easy bot"})
	})
}

func TestPanicInAGameEndsOnlyItsTable(t *testing.T) {
	const failed = "Annulled: the table failed."
	inHall(t, func(f *fixture) {
		other, cy := sit(f.guest(), quick()), f.account("cy")
		sit(f.guest(), quick())
		for _, move := range []games.Move{"crash", "blur"} {
			ana, bo := f.duel()
			f.is(ana.Play(move), errTableFailed)
			f.sees(bo, failed)
			f.wantLog("value=" + string(move))
		}

		f.is(failure(cy.Sit(Request{Game: "bad deal", Bot: games.Easy})), errTableFailed)
		a, b := sit(cy, Request{Game: "bad deal"}), sit(f.guest(), Request{Game: "bad deal"})
		f.sees(a, failed)
		f.is(errors.Join(a.Rematch(), b.Rematch()), errTableFailed)
		f.sees(a, failed)
		f.wantLog("no deal")

		chair := sit(f.account("cy"), Request{Game: "bad bot", Bot: games.Easy})
		f.ok(chair.Play("pass"))
		wait(botPause)
		f.sees(chair, "Annulled: the bot failed.")
		f.wantLog("no idea")
		f.ok(other.Play("pass"))
	})
}

func TestSavedResultStandsThoughItsLastViewPanics(t *testing.T) {
	inHall(t, func(f *fixture) {
		chair := sit(f.guest(), Request{Game: "bad end", Bot: games.Easy})
		f.ok(chair.Play("win"))
		f.sees(chair, "You win: said so.")
		f.wantLog("blur")
	})
}

func TestGivenSetupStandsInForTheDeal(t *testing.T) {
	inHall(t, func(f *fixture) {
		chair := sit(f.walkIn("a"), Request{Game: "hangman", Solo: true, Setup: must(hangman.SoloSetup("zzz", 1))})
		f.ok(chair.Play("z"))
		synctest.Wait()
		f.equal([]any{chair.Latest().View.(hangman.View).Word, chair.Latest().Result.Winner}, []any{"zzz", games.Seat(0)})
	})
}

func TestOrderedReaderGetsEveryEventUntilItFallsTooFarBehind(t *testing.T) {
	inHall(t, func(f *fixture) {
		raw, ana := sit(f.walkIn("a"), Request{Game: "toy", Ordered: true}), sit(f.account("ana"), quick())
		must(f.guest().Watch(Listing{ID: 1})) // not an event
		for i := range queueLength {
			f.ok(dismissal(raw.visitor))
			f.ok([]*Chair{raw, ana}[i%2].Play("pass"))
		}
		f.is(dismissal(raw.visitor), errTooSlow)
		f.equal(ana.Latest().Moves, queueLength)
		for i := range queueLength {
			update := <-raw.Updates()
			f.equal([]any{update.Moves, update.Moved}, []any{i, i > 0})
		}
	})
}
