package store

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"parlor/games"
)

func TestWhatAMatchCountsAs(t *testing.T) {
	ana, bo := walkIn("ana"), walkIn("bo")
	bot, guest := Player{Kind: KindBot}, Player{Kind: KindGuest}
	for name, c := range map[string]struct {
		sides    [2][]Player
		winner   games.Seat
		annulled bool
		want     Standing
	}{
		"win":               {sides: [2][]Player{{ana}, {bo}}, want: Standing{People: Record{Won: 1}}},
		"loss to a guest":   {sides: [2][]Player{{guest}, {ana}}, want: Standing{People: Record{Lost: 1}}},
		"draw":              {sides: [2][]Player{{ana}, {bo}}, winner: games.Nobody, want: Standing{People: Record{Drawn: 1}}},
		"annulled":          {sides: [2][]Player{{ana}, {bo}}, annulled: true},
		"against oneself":   {sides: [2][]Player{{ana}, {ana}}},
		"against a bot":     {sides: [2][]Player{{ana}, {bot}}, want: Standing{Practice: Record{Won: 1}}},
		"alone":             {sides: [2][]Player{{ana}}, winner: 1, want: Standing{Practice: Record{Lost: 1}}},
		"team against bots": {sides: [2][]Player{{ana, bo}, {bot, bot}}, want: Standing{Practice: Record{Won: 1}}},
		"twice in a team":   {sides: [2][]Player{{ana, bot, ana}, {bot, bo}}, want: Standing{People: Record{Won: 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			m := Match{ID: 1, Game: "football", Winner: c.winner, Annulled: c.annulled}
			for side, team := range c.sides {
				for _, player := range team {
					m.Players = append(m.Players, Entrant{Player: player, Side: games.Seat(side)})
				}
			}
			equal(t, must(finish(s, m)), m)
			equal(t, must(s.Standing(ana.ID, "football")), c.want)
			equal(t, must(s.Standing("", "football")), Standing{})
			equal(t, must(s.History(ana.ID, "", 9)), []Match{m})
		})
	}
}

func TestTwoGuestsAreTwoPeople(t *testing.T) {
	m := duel(1, Player{Kind: KindGuest, Name: "guest-1"}, Player{Kind: KindGuest, Name: "guest-2"})
	equal(t, Standing{}.After(m, m.Players[0]), Standing{People: Record{Won: 1}})
	equal(t, Standing{}.After(m, m.Players[1]), Standing{People: Record{Lost: 1}})
}

func TestRatedResultCountsOnce(t *testing.T) {
	s := newStore(t)
	ana, bo := signUp(t, s, "ana"), signUp(t, s, "bo")
	m := rated(duel(1, ana, bo))
	saved := must(finish(s, m))
	equal(t, m.Players[0].After, Rating{})
	for i, want := range []float64{1662, 1338} {
		entrant := saved.Players[i]
		equal(t, entrant.Before, Rating{1500, 350, 0.06, 0})
		equal(t, math.Round(entrant.After.Value), want)
		equal(t, entrant.After.Provisional(), true)
	}
	equal(t, must(finish(s, rated(duel(1, bo, ana)))), saved)
	must(finish(s, duel(2, bo, ana)))
	equal(t, must(s.Standing(ana.ID, "dominoes")), Standing{People: Record{Won: 1, Lost: 1}, Rating: saved.Players[0].After})

	annulled := rated(duel(3, ana, bo))
	annulled.Annulled = true
	equal(t, must(finish(s, annulled)).Rated, false)
	wantError(t, failure(s.Match(4)), ErrNotFound)
}

func TestWinPercent(t *testing.T) {
	equal(t, Record{}.WinPercent(), 0)
	equal(t, Record{Won: 1, Lost: 2, Drawn: 1}.WinPercent(), 25)
}

func TestIndexesAgreeWithASeasonOfRandomPlay(t *testing.T) {
	s, random := newStore(t), rand.New(rand.NewPCG(1, 2))
	titles := []string{"go", "gomoku", "hex"} // one name starts another
	var players []Player
	for i := range 12 {
		players = append(players, signUp(t, s, strconv.Itoa(i)))
	}
	played := map[[2]string][]MatchID{}
	for _, n := range random.Perm(600) { // matches do not end in the order that they began
		pair := random.Perm(len(players))
		m := rated(duel(MatchID(n+1), players[pair[0]], players[pair[1]]))
		m.Game, m.Winner = titles[random.IntN(3)], games.Seat(random.IntN(3)-1)
		s.Finish(m, func(_ Match, err error) { wantError(t, err, nil) })
		for _, entrant := range m.Players {
			for _, game := range []string{"", m.Game} {
				key := [2]string{string(entrant.ID), game}
				played[key] = append(played[key], m.ID)
			}
		}
	}
	s = reopen(t, s)
	for key, want := range played {
		id, game := PlayerID(key[0]), key[1]
		var got []MatchID
		for _, m := range must(s.History(id, game, 10)) {
			got = append(got, m.ID)
		}
		slices.SortFunc(want, func(a, b MatchID) int { return cmp.Compare(b, a) })
		equal(t, got, want[:10])
		if game != "" {
			standing := must(s.Standings(id))[game]
			equal(t, standing.People.Played(), len(want))
			equal(t, standing.Rating.Provisional(), false)
		}
	}
	for _, game := range titles {
		want := collect(s.Records(game))
		slices.SortFunc(want, func(a, b Ranked) int { return cmp.Compare(b.Standing.Rating.Value, a.Standing.Rating.Value) })
		equal(t, must(s.Top(game, 5)), want[:5])
	}
}
