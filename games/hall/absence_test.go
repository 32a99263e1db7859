package hall

import (
	"fmt"
	"testing"

	"parlor/store"
)

func missed(v *Visitor) (news string) {
	since := v.Hall().ChatSeq()
	v.TellMissed()
	for _, line := range v.ChatSince(nil, since) {
		news += line.Text
	}
	return news
}

func TestWhoWasAwayAtTheEndIsToldOnce(t *testing.T) {
	for want, end := range map[string]func(f *fixture, bo *Chair){
		"You lose: you did not come back.": func(*fixture, *Chair) { wait(grace) },
		"You win: bo resigned.":            func(f *fixture, bo *Chair) { f.ok(bo.Resign()) },
		"You win: bo left the table.":      func(_ *fixture, bo *Chair) { bo.Leave() },
		"Annulled: too late.":              func(f *fixture, _ *Chair) { f.ok(f.End(1, "too late")) },
	} {
		inHall(t, func(f *fixture) {
			ana, bo := f.duel()
			ana.visitor.Close()
			end(f, bo)
			wait(moment)
			back := f.account("ana")
			f.equal([]string{missed(back), missed(back), missed(bo.visitor)}, []string{"Match 1 ended while you were away. " + want, "", ""})
		})
	}
}

func TestWhoDropsWhileTheResultIsSavedIsTold(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		resume := f.stallStore(bo.visitor.Player().ID)
		f.ok(bo.Resign())
		ana.visitor.Close()
		resume()
		wait(moment)
		f.equal(missed(f.account("ana")), "Match 1 ended while you were away. You win: bo resigned.")
	})
}

func TestALaterMatchMakesTheNewsStale(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		ana.visitor.Close()
		wait(grace + moment)
		ana = sit(f.account("ana"), versusBot())
		ana.Leave()
		wait(moment)
		f.equal(missed(ana.visitor), "")
	})
}

func TestOnlyTheNewestAbsencesAreKept(t *testing.T) {
	var a absences
	for i := range maxAbsences + 2 {
		a.swapAbsence(store.PlayerID(fmt.Sprint(i)), "first")
		a.swapAbsence(store.PlayerID(fmt.Sprint(i)), "second")
	}
	if len(a.unseen) != maxAbsences || a.unseen[0] != (absence{"2", "second"}) {
		t.Errorf("%d are kept, from %v", len(a.unseen), a.unseen[0])
	}
}
