package hall

import (
	"fmt"
	"testing"
	"time"
)

func TestTheLeaderboardFollowsResultsNamesAndDeletions(t *testing.T) {
	inHall(t, func(f *fixture) {
		want := func(rows ...string) {
			wait(time.Second)
			var got []string
			for _, leader := range must(f.Leaders("toy")) {
				got = append(got, fmt.Sprint(leader.Player.Name, " won ", leader.Standing.People.Won))
			}
			f.equal(got, rows)
		}
		want()
		ana, bo := f.duel()
		f.ok(ana.Play("win"))
		want("ana won 1", "bo won 0")

		unrated := sit(ana.visitor, quick())
		sit(f.guest(), quick())
		f.ok(unrated.Play("win"))
		want("ana won 2", "bo won 0")

		f.ok(ana.visitor.Rename("anna"))
		want("anna won 2", "bo won 0")
		f.ok(bo.visitor.DeleteAccount())
		want("anna won 2")
	})
}
