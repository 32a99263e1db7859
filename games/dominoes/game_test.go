package dominoes

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

func TestContract(t *testing.T) {
	gamestest.Contract{Game: Game{}, Leak: leak}.Run(t)
}

func leak(seat games.Seat, seen, whole games.View) error {
	allowed := whole.(View)
	allowed.PileTiles = nil
	for owner, player := range allowed.Players {
		if games.Seat(owner) != seat {
			allowed.Players[owner] = Player{Held: player.Held, Lacks: player.Lacks}
		}
	}
	if allowed.Last.Action == Drew && allowed.Last.Seat != seat {
		allowed.Last.Tile = nil
	}
	if !reflect.DeepEqual(seen, allowed) {
		return fmt.Errorf("sees %+v, but may know only %+v", seen, allowed)
	}
	return nil
}

// everyPosition visits each position of some seeded games of random moves.
func everyPosition(t *testing.T, visit func(*match)) {
	t.Helper()
	for seed := range uint64(200) {
		random := gamestest.Random(seed)
		started, err := Game{}.Start(Game{}.Deal(games.Terms{}, random))
		if err != nil {
			t.Fatal(err)
		}
		m := started.(*match)
		for visit(m); !m.status.Over; visit(m) {
			moves := m.View(m.turn).Moves()
			play(t, m, moves[random.IntN(len(moves))])
		}
	}
}

// wantSound checks what must hold in any position.
func wantSound(t *testing.T, m *match) {
	t.Helper()
	whole := *m
	whole.Reveal()
	view := whole.View(games.Nobody).(View)
	all := slices.Concat(view.Chain, view.Players[0].Hand, view.Players[1].Hand, view.PileTiles)
	if len(all) != setSize || setOf(all...) != fullSet {
		t.Fatalf("tiles were lost or copied: %v", all)
	}
	for i, tile := range view.Chain[1:] {
		if view.Chain[i][1] != tile[0] {
			t.Fatalf("the chain is broken: %v", view.Chain)
		}
	}
	if view.Chain[view.Opening.Index] != view.Opening.Tile {
		t.Fatalf("%+v is not in %v", view.Opening, view.Chain)
	}
	for seat, hand := range m.hands {
		wantLacksTrue(t, m.lacks[seat], hand)
	}
}

func wantLacksTrue(t *testing.T, lacks Lacks, hand tileSet) {
	t.Helper()
	for place := range slices.Max(lacks[:]) {
		if (hand &^ lacks.ruledOut(place)).len() <= place {
			t.Fatalf("%v is not true of %v", lacks, slices.Collect(hand.all()))
		}
	}
}

func TestEveryPositionIsSound(t *testing.T) {
	everyPosition(t, func(m *match) { wantSound(t, m) })
}

func TestListedMovesAreExactlyTheLegalOnes(t *testing.T) {
	everyPosition(t, func(m *match) {
		try := func(move games.Move) error {
			trial := *m
			trial.chain = slices.Clone(m.chain)
			return trial.Apply(m.turn, move)
		}
		view := m.View(m.turn).(View)
		var legal []games.Move
		for _, tile := range view.Hand() {
			if err := try(Place(tile, AnyEnd)); err == nil {
				legal = append(legal, Place(tile, AnyEnd))
			} else if errors.Is(err, ErrWhichEnd) && try(Place(tile, Left)) == nil && try(Place(tile, Right)) == nil {
				legal = append(legal, Place(tile, Left), Place(tile, Right))
			}
		}
		for _, move := range []games.Move{Draw, Pass} {
			if try(move) == nil {
				legal = append(legal, move)
			}
		}
		want(t, view.Moves(), legal)
	})
}

func TestMovesAreReadLeniently(t *testing.T) {
	for wanted, spellings := range map[games.Move][]games.Move{
		"6-2 left":  {"2-6 LEFT", " 6 2 l\r", "62l", "|6|2|,left", "[6:2] Left", "6–2 left"},
		"6-2 right": {"6/2 r", "2,6,Right"},
		"6-2":       {"26", "6|2"},
		Draw:        {"DRAW", " d "},
		Pass:        {"Pass.", "p"},
	} {
		clean, _ := parse(wanted)
		for _, spelling := range spellings {
			if got, err := parse(spelling); err != nil || !reflect.DeepEqual(got, clean) {
				t.Errorf("%q was not read as %q (%v)", spelling, wanted, err)
			}
		}
	}
	for _, move := range []games.Move{"", "6", "6-7", "6-2-1", "-1 -1", "6-2 up", "left", "draw 2", "٦-٢"} {
		if _, err := parse(move); !errors.Is(err, ErrNotation) {
			t.Errorf("%q: got %v", move, err)
		}
	}
}

func TestASetupMustBeTheWholeSet(t *testing.T) {
	good := string(Game{}.Deal(games.Terms{}, gamestest.Random(1)))
	for setup, reason := range map[string]string{
		`{}`: "needs 7 tiles",
		strings.Replace(good, "[6,6]", "[7,6]", 1):       "7-6 is not in a double-six set",
		strings.Replace(good, "[6,6]", "[-1,6]", 1):      "-1-6 is not in a double-six set",
		strings.Replace(good, "[6,6]", "[0,1]", 1):       "dealt twice",
		strings.Replace(good, "[6,6]", "[6,6],[6,6]", 1): "needs 7 tiles",
	} {
		if _, err := (Game{}).Start(games.Setup(setup)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", setup, err, reason)
		}
	}
}

func FuzzMoves(f *testing.F) {
	f.Add("6-1 left\n|1|0|,L\ndraw\npass\n62r")
	f.Fuzz(func(t *testing.T, script string) {
		m := dealt(t, "6-6 0-0 1-0 2-0 3-0 4-0 5-0", "6-1 6-2 6-3 1-1 2-1 3-1 4-1")
		for move := range strings.SplitSeq(script, "\n") {
			before := m.View(0)
			if err := m.Apply(m.turn, games.Move(move)); (err != nil) != reflect.DeepEqual(m.View(0), before) {
				t.Fatalf("%q gave %v, which does not agree with its effect", move, err)
			}
			wantSound(t, m)
		}
	})
}

func FuzzSetup(f *testing.F) {
	f.Add([]byte(Game{}.Deal(games.Terms{}, gamestest.Random(1))))
	f.Fuzz(func(t *testing.T, setup []byte) {
		if m, err := (Game{}).Start(setup); err == nil {
			wantSound(t, m.(*match))
		}
	})
}
