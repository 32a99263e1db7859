package hall

import (
	"fmt"
	"testing"

	"parlor/store"
)

func missed(v *Visitor) string { news, _ := v.Missed(); return news }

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
			f.equal([]string{missed(back), missed(back), missed(bo.visitor)}, []string{"Toy ended while you were away. " + want, "", ""})
		})
	}
}

func TestOnlyTheNewestAbsencesAreKept(t *testing.T) {
	var a absences
	for i := range maxAbsences + 2 {
		a.noteAbsence(store.PlayerID(fmt.Sprint(i)), "first")
		a.noteAbsence(store.PlayerID(fmt.Sprint(i)), "second")
	}
	if len(a.unseen) != maxAbsences || a.unseen[0] != (absence{"2", "second"}) {
		t.Errorf("%d are kept, from %v", len(a.unseen), a.unseen[0])
	}
}
