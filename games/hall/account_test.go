package hall

import (
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/text"
	"parlor/store"
)

func TestNewKeyGetsItsWishOrAVariation(t *testing.T) {
	inHall(t, func(f *fixture) {
		stored := f.account("bo")
		f.ok(stored.Enrol())
		stored.Close()
		for i, c := range [][2]string{
			{"Ana", "Ana"}, {"ＡＮＡ", "ANA2"}, {"bo", "bo2"}, {"cy@lab", "cy"}, {"admin", "player"}, {"guest-1", "player2"},
			{"abcdefghijklmnopq", "abcdefghijklmnop"}, {"abcdefghijklmnop", "abcdefghijklmno2"}, {"علي١", "علي١"}, {"علي١", "player3"},
		} {
			f.equal(must(f.try(Arrival{Key: fmt.Sprint(i), Wish: c[0]})).Player().Name, c[1])
		}
	})
}

func TestThousandsWhoWishForOneNameAllGetTheirOwn(t *testing.T) {
	inHall(t, func(f *fixture) {
		names := map[string]bool{}
		for i := range 2000 {
			name := must(f.try(Arrival{Key: fmt.Sprint("SHA256:", i), Wish: "root"})).Player().Name
			names[must(text.AccountName(name))] = true
		}
		f.equal([]int{len(names), f.Online(), must(f.Store().Counts()).Accounts}, []int{2000, 2000, 0})
	})
}

func TestAccountIsWrittenWhenItFirstSitsDown(t *testing.T) {
	inHall(t, func(f *fixture) {
		first, second := f.account("ana"), f.account("ana")
		f.equal(second.Player(), first.Player())
		f.is(failure(f.Store().AccountByName("ana")), store.ErrNotFound)
		sit(second, quick())
		f.equal(first.Profile().Saved, true)
		f.ok(first.SetBell(false))
		f.restart()
		again := f.account("ana")
		f.equal([]any{again.Player(), again.Profile().Account.Quiet}, []any{first.Player(), true})
	})
}

func TestSignUpsAreLimitedPerUntrustedAddress(t *testing.T) {
	inHall(t, func(f *fixture) {
		from := func(key string) *Visitor { return must(f.try(Arrival{Key: key, Addr: abroad()})) }
		f.ok(errors.Join(from("a").Enrol(), from("b").Enrol(), from("a").Enrol()))
		f.refused(failure(from("c").Sit(quick())), "too many new accounts")
		f.ok(errors.Join(f.account("d").Enrol(), f.account("e").Enrol(), f.account("f").Enrol()))
		wait(time.Hour / 2)
		f.ok(from("c").Enrol())
	})
}

func TestSessionsOfOneAccountAreBounded(t *testing.T) {
	inHall(t, func(f *fixture) {
		for range maxWindows {
			f.account("ana")
		}
		f.refused(failure(f.try(keyOf("ana"))), "close one")
	})
}

func TestRenameTakesOnlyAFreeName(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.account("ana"), f.account("bo")
		f.refused(ana.Rename("BO"), "is taken")
		f.refused(ana.Rename("a:b"), "only letters")
		f.is(f.guest().Rename("cy"), ErrGuest)
		f.ok(errors.Join(ana.Rename("Ana"), ana.Rename("cy"), f.Rename(bo.Player().ID, "ana")))
		f.equal([]any{must(f.Find("CY")), must(f.Find("ana"))}, []any{ana.Player(), bo.Player()})
	})
}

func TestNewcomerCannotTakeANameThatIsBeingWritten(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := f.account("ana")
		f.ok(ana.Enrol())
		resume := f.stallStore(ana.Player().ID)
		renamed := make(chan error)
		go func() { renamed <- ana.Rename("cy") }()
		synctest.Wait()
		cy := f.account("cy")
		resume()
		f.ok(errors.Join(<-renamed, cy.Enrol()))
		f.equal(cy.Player().Name, "cy2")
	})
}

func TestLinkCodeAddsOneKeyForAShortTime(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, phone := f.account("ana"), f.account("phone")
		expired := must(ana.LinkCode())
		wait(LinkTime + moment)
		f.refused(failure(phone.Link(expired)), "wrong or has expired")
		replaced, code := must(ana.LinkCode()), must(ana.LinkCode())
		f.refused(failure(phone.Link(replaced)), "wrong or has expired")
		f.refused(failure(f.guest().Link(code)), "connect with the key")
		f.refused(failure(ana.Link(code)), "belongs to ana")
		f.equal(must(phone.Link(code)).Keys, []string{ana.Key(), phone.Key()})
		f.refused(dismissal(phone), "connect again")
		f.equal(f.account("phone").Player(), ana.Player())
		f.refused(failure(f.account("tablet").Link(code)), "wrong or has expired")
	})
}

func TestRemovedKeyLosesItsSessionsAndItsLinkCode(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := f.account("ana")
		f.ok(f.AttachKey(ana.Player().ID, keyOf("phone").Key))
		phone := f.account("phone")
		code := must(phone.LinkCode())
		f.refused(phone.RemoveKey(phone.Key()), "connected with that key")
		f.refused(phone.RemoveKey("other"), "no such key")
		f.ok(phone.RemoveKey(ana.Key()))
		f.refused(dismissal(ana), "was removed")
		stranger := f.account("ana")
		f.equal(stranger.Player().Name, "ana2")
		f.refused(failure(stranger.Link(code)), "wrong or has expired")
	})
}

func TestDeletingAnAccountEndsAllItsSessions(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		second := f.account("ana")
		f.refused(second.DeleteAccount(), "finish or leave")
		f.ok(ana.Play("win"))
		synctest.Wait()
		f.ok(second.DeleteAccount())
		f.is(dismissal(ana.visitor), ErrDeleted)
		f.is(failure(ana.visitor.Sit(quick())), ErrDeleted)
		wait(time.Second)
		f.equal(len(f.Lobby()["toy"].Leaders), 1)

		again, twin := f.account("ana"), f.account("ana")
		f.equal([]any{again.Profile().Saved, len(again.Profile().Standings)}, []any{false, 0})
		f.ok(again.DeleteAccount())
		f.is(twin.Enrol(), ErrDeleted)
	})
}

func TestBansKeepOutUntilTheyEndAndOutliveARestart(t *testing.T) {
	for _, kind := range []store.BanKind{store.BanAccount, store.BanKey, store.BanNetwork} {
		inHall(t, func(f *fixture) {
			arrival := Arrival{Key: "key", Wish: "ana", Addr: abroad()}
			ana, bo := must(f.try(arrival)), f.account("bo")
			target := map[store.BanKind]string{
				store.BanAccount: string(ana.Player().ID), store.BanKey: "key", store.BanNetwork: netip.PrefixFrom(abroad(), 32).String(),
			}[kind]
			ban := store.Ban{Kind: kind, Target: target, Reason: "spam", Until: time.Now().Add(time.Hour)}
			f.equal(must(f.Ban(ban)), 1)
			f.refused(dismissal(ana), "banned until 2000-01-01 01:00 UTC: spam")
			f.ok(dismissal(bo))
			f.restart()
			f.refused(failure(f.try(arrival)), "banned")
			f.equal(f.Barred(abroad()) != nil, kind == store.BanNetwork)
			must(f.try(Arrival{Key: "key", Addr: abroad(), Immune: true}))
			wait(time.Hour)
			must(f.try(arrival))
			f.equal(len(f.Bans()), 0)

			ban.Until = time.Time{}
			f.equal(must(f.Ban(ban)), 1)
			f.ok(f.Unban(kind, target))
			must(f.try(arrival))
		})
	}
}

func TestBanNeedsATarget(t *testing.T) {
	inHall(t, func(f *fixture) {
		f.refused(failure(f.Ban(store.Ban{Kind: store.BanAccount, Target: string(f.guest().Player().ID)})), "a ban needs")
		f.refused(failure(f.Ban(store.Ban{Kind: store.BanNetwork, Target: "the lab"})), "a ban needs")
	})
}

func TestNoSeatIsKeptForTheKickedOrBannedEvenIfAway(t *testing.T) {
	for _, away := range []bool{false, true} {
		inHall(t, func(f *fixture) {
			for _, expel := range []func(store.Player){
				func(p store.Player) { f.equal(f.Kick(p.Name, ""), 1) },
				func(p store.Player) { must(f.Ban(store.Ban{Kind: store.BanAccount, Target: string(p.ID)})) },
			} {
				ana, bo := f.duel()
				if away {
					ana.visitor.Close()
				}
				expel(ana.visitor.Player())
				f.sees(bo, "You win: ana left the table.")
				f.equal([]bool{ana.visitor.Expelled(), ana.visitor.Close()}, []bool{!away, false})
			}
		})
	}
}
