package hall

import (
	"sync"
	"testing"
	"time"

	"parlor/games"
	"parlor/store"
)

func TestMatchBetweenAccountsOutlivesARestart(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		f.ok(ana.Play("pass"))
		wait(turnTime - moment)
		before := bo.Latest()
		f.restart()
		f.is(dismissal(bo.visitor), ErrClosing)
		wait(restartGrace - moment)
		bo = f.account("bo").Resume()
		f.equal(time.Until(bo.Latest().Players[0].AwayUntil), moment)
		f.account("ana").Resume()
		after := bo.Latest()
		f.equal([]any{after.ID, after.View, after.Moves, after.Rated}, []any{before.ID, before.View, 1, true})
		f.equal(time.Until(after.Players[1].Deadline), turnTime)
		f.ok(bo.Play("win"))
		f.equal(f.record(bo), store.Record{Won: 1})
		f.equal(sit(bo.visitor, quick()).Latest().ID, before.ID+1)
	})
}

func TestRestartKeepsBotsAndCodes(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := sit(f.account("ana"), Request{Game: "toy", Private: true, Bot: games.Hard})
		f.ok(ana.Play("pass"))
		f.restart()
		f.refused(failure(f.guest().Watch(Listing{ID: 1})), "no public match")
		ana = must(f.account("ana").Join(ana.Latest().Code))
		wait(botPause)
		f.equal([]any{ana.Latest().Names(), ana.Latest().Due()}, []any{games.Names{"ana", "hard bot"}, true})
	})
}

func TestWhoeverIsBackAfterARestartWaitsOnlyAGrace(t *testing.T) {
	inHall(t, func(f *fixture) {
		f.duel()
		f.restart()
		bo := f.account("bo").Resume()
		wait(grace)
		f.sees(bo, "You win: ana did not come back.")
	})
}

func TestShutdownAnnulsWhatCannotResume(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := sit(f.account("ana"), quick()), sit(f.guest(), quick())
		waiting := sit(f.guest(), quick())
		f.Close()
		f.sees(ana, "Annulled: the server is shutting down.")
		f.sees(waiting, "Annulled: the server is shutting down.")
		f.is(failure(f.try(Arrival{})), ErrClosing)
		f.is(failure(ana.visitor.Sit(quick())), ErrClosing)
		f.equal(f.record(ana), store.Record{})
	})
}

func TestNothingEndsAMatchThatAShutdownHasStopped(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		f.Close()
		f.is(ana.Play("win"), ErrClosing)
		ana.Leave()
		f.equal(bo.visitor.Close(), true)
		f.Kick("ana", "")
		f.ok(f.End(1, "an admin ended it"))
		wait(time.Hour)
		f.restart()
		f.sees(f.account("ana").Resume(), Playing)
	})
}

func TestJournalThatCannotResumeIsAnnulled(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := f.account("ana")
		f.ok(ana.Enrol())
		players := []store.Entrant{{Player: ana.Player()}, {Player: botSeat(games.Easy).player, Side: 1, Level: games.Easy}}
		journal := []store.Match{
			{Game: "toy"}, // its result was not saved, and ana went on to the next
			{Game: "toy"},
			{Game: "chess"},
			{Game: "toy", Steps: []games.Step{{Move: "fly"}}},
			{Game: "toy", Steps: []games.Step{{Move: "crash"}}},
		}
		for _, m := range journal {
			m.ID, m.Players, m.Setup = f.NextID(), players, games.NewSetup([2]int{1, 2})
			f.Store().Begin(m)
		}
		f.restart()
		f.wantLog("match not resumed")
		f.equal(f.account("ana").Resume().Latest().ID, store.MatchID(2))
		f.equal(must(f.Store().Counts()).Matches, len(journal)-1)
	})
}

// pitch is a venue that is not a table.
type pitch struct {
	hall   *Hall
	player *Visitor
	saved  sync.WaitGroup
}

func (p *pitch) Listing() Listing {
	return Listing{ID: 9, Game: "ball", Phase: Playing, Players: []store.Player{p.player.Player()}}
}

func (p *pitch) End(reason string) {
	p.hall.Shut(p)
	p.saved.Add(1)
	match := store.Match{ID: 9, Game: "ball", Players: []store.Entrant{{Player: p.player.Player()}}, Reason: reason}
	p.hall.Save(match, []*Visitor{p.player}, func(store.Match, error) { p.saved.Done() })
}

func TestShutdownEndsOtherVenuesAndWaitsForTheirResults(t *testing.T) {
	inHall(t, func(f *fixture) {
		p := &pitch{hall: f.Hall, player: f.guest()}
		f.Open(p)
		wait(time.Second)
		f.equal(f.Lobby()["ball"].Playing, 1)
		f.Close()
		f.equal(must(f.Store().Match(9)).Reason, ErrClosing.Error())
		f.equal(p.player.Profile().Standings["ball"].Practice.Won, 1)
		p.saved.Wait()
	})
}
