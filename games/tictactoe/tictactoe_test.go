package tictactoe

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parlor/games"
	"parlor/games/gamestest"
)

func TestContract(t *testing.T) { gamestest.Contract{Game: Game{}}.Run(t) }

// position plays up to a drawn board, and then the given moves.
func position(tb testing.TB, drawing string, moves ...games.Move) *match {
	tb.Helper()
	var cells [2][]games.Move
	for cell, mark := range strings.Fields(drawing) {
		if seat := strings.Index("XO", mark); seat >= 0 {
			cells[seat] = append(cells[seat], Place(Cell(cell)))
		}
	}
	var steps []games.Step
	for i := range len(cells[0]) + len(cells[1]) {
		steps = append(steps, games.Step{Seat: games.Seat(i % 2), Move: cells[i%2][i/2]})
	}
	for _, move := range moves {
		steps = append(steps, games.Step{Seat: games.Seat(len(steps) % 2), Move: move})
	}
	m, err := games.Replay(Game{}, Game{}.Deal(games.Terms{}, nil), steps)
	if err != nil {
		tb.Fatal(err)
	}
	return m.(*match)
}

func (m *match) due() games.Seat { return games.Seat(m.played % 2) }

func wantEnd(t *testing.T, m *match, winner games.Seat, told string) {
	t.Helper()
	if status := m.view.State; !status.Over || status.Winner != winner {
		t.Errorf("status is %+v, want winner %d", status, winner)
	}
	if got := m.view.Tell(games.Names{"ana", "bo"}); got != told {
		t.Errorf("told %q, want %q", got, told)
	}
}

func TestThreeInARowWin(t *testing.T) {
	wantEnd(t, position(t, `
		X O X
		. O .
		X . .`, "b3"), 1, "bo put O on b3, completing b1 b2 b3.")
}

func TestNinthMoveCanWinWithTwoLines(t *testing.T) {
	wantEnd(t, position(t, `
		X O X
		O . O
		X O X`, "b2"), 0, "ana put X on b2, completing a1 b2 c3 and c1 b2 a3.")
}

func TestFullBoardWithoutALineIsADraw(t *testing.T) {
	wantEnd(t, position(t, `
		X O X
		X O O
		O X .`, "c3"), games.Nobody, "ana put X on c3, filling the board.")
}

func TestTakenCellIsRefused(t *testing.T) {
	if err := position(t, "X . .").Apply(1, "a1"); err == nil || !strings.Contains(err.Error(), "a1 is taken") {
		t.Fatalf("got %v", err)
	}
}

func TestCellIsNamedOrNumbered(t *testing.T) {
	for _, move := range []games.Move{"c2", " C2\r\n", "6"} {
		if got := position(t, "", move).view.Last.Cell; got.Row() != 1 || got.Col() != 2 {
			t.Errorf("%q marked %s", move, got)
		}
	}
	for _, move := range []games.Move{"0", "10", ":", "d1", "a4", "a0", "a", "a1 b2", "é"} {
		if err := position(t, "").Apply(0, move); !errors.Is(err, errNoCell) {
			t.Errorf("%q: got %v", move, err)
		}
	}
}

func TestViewAsJSONAndAsWords(t *testing.T) {
	view := position(t, "", "b2", "c1").View(0)
	const want = `{"status":{"due":[true,false],"over":false,"winner":-1,"progress":"move 3"},"seat":0,"mark":"X",` +
		`"cells":["","","O","","X","","","",""],"last":{"seat":1,"cell":"c1"}}`
	if got, err := json.Marshal(view); string(got) != want {
		t.Errorf("got %s (%v)", got, err)
	}
	rows := []string{"Row 1: empty, empty, O.", "Row 2: empty, X, empty.", "Row 3: empty, empty, empty."}
	if got := view.Sketch(games.Names{"ana", "bo"}); !slices.Equal(got[1:], rows) {
		t.Errorf("got %q", got)
	}
}

// The cells of a magic square sum to 15 on the eight lines and nowhere else.
func TestMatchEndsExactlyOnALineOrAFullBoard(t *testing.T) {
	magic := [...]int{2, 7, 6, 9, 5, 1, 4, 3, 8}
	rapid.Check(t, func(rt *rapid.T) {
		m := position(t, "")
		var held [2][]int
		for i, cell := range rapid.Permutation([]Cell{0, 1, 2, 3, 4, 5, 6, 7, 8}).Draw(rt, "order") {
			seat, lines := m.due(), 0
			for j, a := range held[seat] {
				if slices.Contains(held[seat][:j], 15-a-magic[cell]) {
					lines++
				}
			}
			held[seat] = append(held[seat], magic[cell])
			err := m.Apply(seat, Place(cell))
			if v := m.view; err != nil || len(v.Lines) != lines || v.State.Over != (lines > 0 || i == 8) {
				rt.Fatalf("want %d lines, got %+v (%v)", lines, v, err)
			}
			if lines > 0 {
				return
			}
		}
	})
}

func FuzzMatch(f *testing.F) {
	f.Add(`{}`, "b2,1, C3 ,b2,z9,,0")
	f.Add(`[]`, "1,2,3,4,5,6,7,8")
	f.Fuzz(func(t *testing.T, setup, moves string) {
		started, err := Game{}.Start(games.Setup(setup))
		if err != nil {
			return
		}
		m := started.(*match)
		for move := range strings.SplitSeq(moves, ",") {
			before := *m
			if m.Apply(m.due(), games.Move(move)) != nil {
				if !reflect.DeepEqual(*m, before) {
					t.Fatalf("refusing %q changed the match", move)
				}
			} else if !slices.Contains(before.View(before.due()).Moves(), Place(m.view.Last.Cell)) {
				t.Fatalf("%q played a move that was not on offer", move)
			}
		}
	})
}

func BenchmarkMoveAndThreeViews(b *testing.B) {
	from := position(b, "", "b2", "a1")
	for b.Loop() {
		m := *from
		if err := m.Apply(0, "c3"); err != nil {
			b.Fatal(err)
		}
		m.View(games.Nobody)
		m.View(0)
		m.View(1)
	}
}
