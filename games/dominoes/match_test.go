package dominoes

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

func tiles(notation string) []Tile {
	var all []Tile
	for word := range strings.FieldsSeq(notation) {
		all = append(all, Tile{int(word[0] - '0'), int(word[2] - '0')})
	}
	return all
}

// dealt starts a match from two hands, with the rest of the set as the pile.
func dealt(tb testing.TB, hand0, hand1 string) *match {
	tb.Helper()
	deal := Deal{Hands: [2][]Tile{tiles(hand0), tiles(hand1)}}
	deal.Pile = slices.Collect((fullSet &^ setOf(tiles(hand0+" "+hand1)...)).all())
	m, err := Game{}.Start(games.NewSetup(deal))
	if err != nil {
		tb.Fatal(err)
	}
	return m.(*match)
}

// midgame makes a position with seat 0 to move, from only the tiles that matter.
func midgame(chain, hand0, hand1, pile string) *match {
	m := &match{chain: tiles(chain), deal: Deal{Hands: [2][]Tile{tiles(hand0), tiles(hand1)}, Pile: tiles(pile)}}
	m.position = position{
		hands: [2]tileSet{setOf(tiles(hand0)...), setOf(tiles(hand1)...)},
		pile:  m.deal.Pile,
		ends:  Ends{m.chain[0][0], m.chain[len(m.chain)-1][1]},
	}
	m.status = m.judge()
	return m
}

// play makes each move for the seat that is due, and returns seat 0's view.
func play(t *testing.T, m *match, moves ...games.Move) View {
	t.Helper()
	for _, move := range moves {
		if err := m.Apply(m.turn, move); err != nil {
			t.Fatalf("%q: %v", move, err)
		}
	}
	return m.View(0).(View)
}

func want[T any](t *testing.T, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("got %+v, want %+v", got, wanted)
	}
}

func TestHighestDoubleOpensAndTheOtherPlayerMoves(t *testing.T) {
	m := dealt(t, "6-5 6-4 6-3 6-2 6-1 6-0 0-0", "5-4 5-3 1-1 5-2 5-1 5-0 4-3")
	view := m.View(1).(View)
	want(t, view.Opening, Opening{Seat: 1, Tile: Tile{1, 1}})
	want(t, view.Last, Event{Action: Opened, Seat: 1, Tile: &Tile{1, 1}})
	want(t, view.State, games.Turn(0, "chain of 1"))
	want(t, view.Hand(), tiles("5-4 5-3 5-2 5-1 5-0 4-3"))
	want(t, view.Players[1].Dealt, tiles("5-4 5-3 1-1 5-2 5-1 5-0 4-3"))
}

func TestWithoutDoublesTheHighHalfOpensNotThePips(t *testing.T) {
	view := play(t, dealt(t, "0-6 1-0 2-0 3-0 4-0 2-1 3-1", "5-4 5-3 5-2 5-1 5-0 4-3 4-2"))
	want(t, view.Chain, tiles("6-0"))
	want(t, view.State.Due, [2]bool{false, true})
}

func TestTilesAreTurnedToMatch(t *testing.T) {
	view := play(t, midgame("6-2", "6-4 0-0", "5-2 1-1", "3-3"), "6-4", "5-2")
	want(t, view.Chain, tiles("4-6 6-2 2-5"))
	want(t, view.Ends, Ends{4, 5})
	want(t, view.Opening.Index, 1)
	want(t, view.Last, Event{Action: Placed, Seat: 1, Tile: &Tile{5, 2}, End: Right})
}

func TestTheEndIsAskedForOnlyWhenItMatters(t *testing.T) {
	view := play(t, midgame("6-1 1-2", "6-2 6-3 2-2 5-5", "0-0", ""))
	want(t, view.Moves(), []games.Move{"6-2 left", "6-2 right", "6-3", "2-2"})
	want(t, view.Fit(Tile{6, 2}), Fit{Left: true, Right: true, Matters: true})
	want(t, view.Fit(Tile{6, 3}), Fit{Left: true})
	want(t, view.Fit(Tile{5, 5}).Any(), false)
	want(t, play(t, midgame("6-6", "6-2 5-5", "0-0", "")).Fit(Tile{6, 2}), Fit{Left: true, Right: true})
}

func TestANamedEndIsHonouredWhenBothAreTheSame(t *testing.T) {
	for end, chain := range map[End]string{Left: "2-6 6-6", Right: "6-6 6-2", AnyEnd: "6-6 6-2"} {
		want(t, play(t, midgame("6-6", "6-2 5-5", "0-0", "1-1"), Place(Tile{2, 6}, end)).Chain, tiles(chain))
	}
}

func TestRefusalsComeInTheCoursesOrder(t *testing.T) {
	for _, c := range []struct {
		hand, pile string
		seat       games.Seat
		move       games.Move
		want       error
	}{
		{"6-2", "", 1, "nonsense", games.ErrNotTurn},
		{"6-2", "", 0, "7-2 left", ErrNotation},
		{"6-2", "", 0, Place(Tile{256 + 6, 2}, Left), ErrNotation},
		{"6-2", "", 0, "5-5 left", ErrNotHeld},
		{"6-3 5-5", "", 0, "5-5", ErrNoFit},
		{"6-3", "", 0, "6-3 right", ErrNoFit},
		{"6-2", "", 0, "6-2", ErrWhichEnd},
		{"6-2", "", 0, Draw, ErrNeedlessDraw},
		{"5-5", "", 0, Draw, ErrPileEmpty},
		{"6-2", "0-0", 0, Pass, ErrNeedlessPass},
		{"5-5", "0-0", 0, Pass, ErrMustDraw},
	} {
		if err := midgame("6-1 1-2", c.hand, "6-6", c.pile).Apply(c.seat, c.move); !errors.Is(err, c.want) {
			t.Errorf("%q holding %s: got %v, want %v", c.move, c.hand, err, c.want)
		}
	}
}

func TestADrawKeepsTheTurnAndIsSecret(t *testing.T) {
	m := midgame("6-6", "5-5", "6-1", "0-0 6-2")
	view := play(t, m, Draw)
	want(t, view.Hand(), tiles("5-5 0-0"))
	want(t, view.Moves(), []games.Move{Draw})
	want(t, view.Tell(games.Names{"ana", "bo"}), "ana drew 0-0.")
	want(t, m.View(1).Tell(games.Names{"ana", "bo"}), "ana drew a tile.")
}

func TestAPassHandsOverTheTurn(t *testing.T) {
	view := play(t, midgame("6-6", "5-5", "6-1", ""), Pass)
	want(t, view.State.Due, [2]bool{false, true})
	want(t, view.Last, Event{Action: Passed, Seat: 0})
}

func TestAnEmptyHandWinsEvenAgainstNoPips(t *testing.T) {
	view := play(t, midgame("6-6", "6-1", "0-0", ""), "6-1")
	want(t, view.State, games.Ended(0, "last tile laid", "chain of 2"))
	want(t, view.Tell(games.Names{"ana", "bo"}), "ana laid 6-1 on the right and has no tiles left.")
}

func TestBlockedGameGoesToFewestPips(t *testing.T) {
	view := play(t, midgame("6-1 1-2", "6-2 0-0 1-0", "5-5", ""), "6-2 right")
	want(t, view.State, games.Ended(0, "blocked, fewer pips", "chain of 3"))
	want(t, view.Tell(games.Names{"ana", "bo"}), "ana laid 6-2 on the right, and the game is blocked: ana has 1 pip and bo has 10.")
}

func TestBlockedGameWithEqualPipsIsDrawn(t *testing.T) {
	view := play(t, midgame("6-1 1-2", "6-2 4-0", "3-1", ""), "6-2 right")
	want(t, view.State, games.Ended(games.Nobody, "blocked, equal pips", "chain of 3"))
}

func TestAGameIsBlockedOnlyOnceThePileIsDrawn(t *testing.T) {
	m := midgame("6-6", "0-0", "1-1", "1-0 5-5")
	want(t, play(t, m, Draw).State.Over, false)
	view := play(t, m, Draw)
	want(t, view.Blocked, true)
	want(t, view.State.Winner, 1)
}

func TestDrawingShowsWhatAHandLacks(t *testing.T) {
	m := midgame("6-1 1-2", "5-5 4-4", "3-0 1-1", "0-0 6-3 5-4 5-0")
	play(t, m, Draw, Draw, "6-3")
	want(t, m.View(1).Sketch(games.Names{"ana", "bo"}), []string{
		"Chain: 3-6, 6-1, 1-2.",
		"Ends: 3 on the left, 2 on the right. The pile has 2 tiles.",
		"ana holds 3 tiles, with no 2 or 6.",
		"bo holds 2 tiles: 3-0, 1-1.",
	})
	want(t, play(t, m, "3-0", "0-0").Players[0].Lacks, Lacks{2: 2, 6: 2})
}

func TestViewAsJSON(t *testing.T) {
	m := dealt(t, "6-6 0-0 1-0 2-0 3-0 4-0 5-0", "6-1 6-2 6-3 1-1 2-1 3-1 4-1")
	data, err := json.Marshal(play(t, m, "6-1 left"))
	if err != nil {
		t.Fatal(err)
	}
	want(t, string(data), `{"seat":0,"status":{"due":[true,false],"over":false,"winner":-1,"progress":"chain of 2"},`+
		`"players":[{"held":6,"lacks":[0,0,0,0,0,0,0],"hand":[[0,0],[1,0],[2,0],[3,0],[4,0],[5,0]],`+
		`"dealt":[[6,6],[0,0],[1,0],[2,0],[3,0],[4,0],[5,0]],"pips":15},{"held":6,"lacks":[0,0,0,0,0,0,0],"pips":0}],`+
		`"chain":[[1,6],[6,6]],"ends":{"left":1,"right":6},"opening":{"seat":0,"tile":[6,6],"index":1},`+
		`"pile":14,"blocked":false,"last":{"action":"placed","seat":1,"tile":[6,1],"end":"left"}}`)
}

// BenchmarkMove times what a table does for one move: Apply and three views, averaged over a game.
func BenchmarkMove(b *testing.B) {
	var deal Deal
	setup := Game{}.Deal(games.Terms{}, gamestest.Random(1))
	if err := json.Unmarshal(setup, &deal); err != nil {
		b.Fatal(err)
	}
	var moves []games.Move
	for m := open(deal); !m.status.Over; {
		moves = append(moves, m.View(m.turn).Moves()[0])
		if err := m.Apply(m.turn, moves[len(moves)-1]); err != nil {
			b.Fatal(err)
		}
	}
	var m *match
	for i := 0; b.Loop(); i = (i + 1) % len(moves) {
		if i == 0 {
			m = open(deal)
		}
		if err := m.Apply(m.turn, moves[i]); err != nil {
			b.Fatal(err)
		}
		for seat := games.Nobody; seat <= 1; seat++ {
			m.View(seat)
		}
	}
}
