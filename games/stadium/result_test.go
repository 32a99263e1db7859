package stadium

import (
	"testing"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

func recordOf(team, winner games.Seat) store.Record {
	switch winner {
	case team:
		return store.Record{Won: 1}
	case games.Nobody:
		return store.Record{Drawn: 1}
	}
	return store.Record{Lost: 1}
}

func TestResultIsSavedBeforeItIsShown(t *testing.T) {
	atGround(t, func(g ground) {
		ana, bo := g.play("ana", football.Red), g.play("bo", football.Blue)
		for ana.View().Result == nil {
			<-ana.visitor.Wake()
		}
		saved, view := must(g.hall.Store().Match(ana.View().ID)), ana.View()
		want(g, "winner", saved.Winner, view.Leader())
		want(g, "reason", saved.Reason, score(view.Scene))
		want(g, "ana", g.standing(ana).People, recordOf(football.Red, saved.Winner))
		want(g, "bo", g.standing(bo).People, recordOf(football.Blue, saved.Winner))
	})
}

func TestOnlyThoseWhoPlayedGetAResult(t *testing.T) {
	atGround(t, func(g ground) {
		ana, dropped := g.play("ana", football.Red), g.play("dropped", football.Red)
		idler, late := must(g.Play(g.account("idler"), Request{Team: football.Blue})), must(g.Watch(g.account("late"), 0))
		g.await(ana, "the last seconds", func(v *View) bool { return v.Left.Duration() < length/10 })
		dropped.visitor.Close()
		want(g, "joining", late.Join(football.Blue), nil)
		late.Carry()

		result := g.fullTime(ana)
		want(g, "ana, against bots", g.standing(ana), store.Standing{Practice: recordOf(football.Red, result.Winner)})
		want(g, "a held place", g.standing(dropped), g.standing(ana))
		want(g, "the idler", g.standing(idler), store.Standing{})
		want(g, "the latecomer", g.standing(late), store.Standing{})
		want(g, "as told", [2]bool{result.Counts[ana.Place()], result.Counts[late.Place()]}, [2]bool{true, false})
	})
}

// decided returns two opponents who have both played, and the first of whom is ahead.
func (g ground) decided() (ahead, behind *Ticket) {
	g.config.Length = 10 * length
	sides := [2]*Ticket{g.play("ana", football.Red), g.play("bo", football.Blue)}
	leader := g.await(sides[0], "a lead", func(v *View) bool { return v.Left.Duration() < 6*length && v.Leader().Seated() }).Leader()
	return sides[leader], sides[leader.Other()]
}

func TestLeavingWhileBehindIsALoss(t *testing.T) {
	atGround(t, func(g ground) {
		ahead, behind := g.decided()
		want(g, "the warning", behind.Forfeits(), true)
		behind.Leave()
		want(g, "the leaver", g.standing(behind), store.Standing{People: store.Record{Lost: 1}})
		want(g, "the other, so far", g.standing(ahead), store.Standing{})
		result := g.fullTime(ahead)
		want(g, "the other", g.standing(ahead), store.Standing{People: recordOf(ahead.Place().Team(), result.Winner)})
		want(g, "the leaver's results", g.standing(behind).People.Played(), 1)
	})
}

func TestLeavingWhileAheadOrAgainstBotsIsNothing(t *testing.T) {
	atGround(t, func(g ground) {
		ahead, behind := g.decided()
		ahead.Leave()
		behind.Leave()
		pass(moment)
		want(g, "ahead", g.standing(ahead), store.Standing{})
		want(g, "behind, with only bots left", g.standing(behind), store.Standing{})
	})
}

func TestUnsavedResultSaysSo(t *testing.T) {
	atGround(t, func(g ground) {
		ana := g.play("ana", football.Red)
		want(g, "closing the store", g.hall.Store().Close(), nil)
		want(g, "unsaved", g.fullTime(ana).Unsaved, true)
	})
}

func TestAnnulledMatchCountsForNobody(t *testing.T) {
	for reason, end := range map[string]func(ground, store.MatchID){
		"an admin ended it":     func(g ground, id store.MatchID) { want(g, "End", g.hall.End(id, "an admin ended it"), nil) },
		hall.ErrClosing.Error(): func(g ground, _ store.MatchID) { g.hall.Close() },
	} {
		atGround(t, func(g ground) {
			ahead, behind := g.decided()
			end(g, ahead.View().ID)
			behind.Leave()
			want(g, "reason", g.fullTime(ahead).Reason, reason)
			want(g, "annulled", must(g.hall.Store().Match(ahead.View().ID)).Annulled, true)
			want(g, "ahead", g.standing(ahead), store.Standing{})
			want(g, "behind", g.standing(behind), store.Standing{})
		})
	}
}
