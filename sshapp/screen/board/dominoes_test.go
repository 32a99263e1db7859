package board

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/dominoes"
	"parlor/games/gamestest"
	"parlor/sshapp/term/termtest"
)

func tiles(text string) []dominoes.Tile {
	var list []dominoes.Tile
	for word := range strings.FieldsSeq(text) {
		list = append(list, dominoes.Tile{int(word[0] - '0'), int(word[1] - '0')})
	}
	return list
}

// deal starts a match with two hands, and the rest in the pile from the lowest up.
func deal(t *testing.T, first, second string) games.Match {
	dealt := dominoes.Deal{Hands: [2][]dominoes.Tile{tiles(first), tiles(second)}}
	for high := range 7 {
		for low := range high + 1 {
			if tile := (dominoes.Tile{high, low}); !slices.Contains(tiles(first+" "+second), tile) {
				dealt.Pile = append(dealt.Pile, tile)
			}
		}
	}
	return start(t, dominoes.Game{}, games.NewSetup(dealt))
}

// sixAndFour leaves seat 0 due, with ends 6 and 4. Of its tiles, 6-1 fits the left and 5-4 the right.
func sixAndFour(t *testing.T) *stage {
	return newStage(t, MinWidth, MinHeight, NewDominoes(), play(t, deal(t, "66 11 61 22 54 21 31", "64 00 10 20 30 40 50"), "6-4"), 0)
}

// eitherEnd leaves seat 0 due, with ends 6 and 4 and only 6-4 to lay.
func eitherEnd(t *testing.T) *stage {
	match := play(t, deal(t, "66 11 64 22 53 21 31", "65 43 10 20 30 00 50"), "6-5", "5-3", "4-3")
	return newStage(t, MinWidth, MinHeight, NewDominoes(), match, 0)
}

func TestTheCursorSkipsTilesThatDoNotFit(t *testing.T) {
	for keys, want := range map[string]games.Move{"": "6-1", termtest.Right: "5-4", termtest.Left: "5-4", termtest.Right + termtest.Right: "6-1"} {
		s := sixAndFour(t)
		wantShown(t, s.press(), "(6)", "(4)", "bo 6 tiles", "you 6 tiles", "pile 14", "last")
		s.press(keys, termtest.Enter)
		s.wantMoves(want)
	}
}

func TestTilesThatFitStandHigher(t *testing.T) {
	board := sixAndFour(t).press()
	_, y := find(t, board, "you 6 tiles")
	rows := strings.Split(board, "\n")
	wantCount(t, rows[y+1], "▐", 2)
	wantCount(t, rows[y+2], "▐", 6)
}

func TestTheEndIsAskedForAndCanBeTakenBack(t *testing.T) {
	s := eitherEnd(t)
	for _, undo := range []func() string{
		func() string { return s.press(termtest.Down) },
		func() string { return s.press(termtest.Backspace) },
		func() string { return s.click("take back") },
	} {
		wantShown(t, s.press(termtest.Enter), "Which end?", "left, on 6", "right, on 4")
		wantCount(t, undo(), "Which end?", 0)
	}
	s.wantMoves()
	s.press(termtest.Enter, termtest.Right, termtest.Enter)
	s.wantMoves("6-4 right")
}

func TestDominoesByMouse(t *testing.T) {
	s := eitherEnd(t)
	s.click("▲")
	s.click("left, on 6")
	s.wantMoves("6-4 left")

	s = eitherEnd(t)
	s.click("(4)")
	s.wantMoves("6-4 right")

	s = sixAndFour(t)
	x, y := find(t, s.press(), "▲")
	s.clickAt(x+7, y)
	if len(s.refusals) != 1 {
		t.Errorf("%q was not refused", s.moves)
	}
	s.clickAt(x+14, y)
	s.wantMoves("2-2", "5-4")
}

// The other seat holds every six, so seat 0 draws the whole pile.
func TestForcedDrawsFillTheLargestHand(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewDominoes(), deal(t, "00 10 11 20 21 22 30", "60 61 62 63 64 65 66"), 0)
	s.click("enter draws a tile")
	s.click("pile")
	board := s.press(strings.Repeat(termtest.Enter, 12))
	wantShown(t, board, "pile 0", "enter passes")
	wantCount(t, board, "▐─▌", 21)
	wantWhole(t, board, s.scene().View.(dominoes.View))
	s.press(termtest.Enter)
	s.wantMoves(append(slices.Repeat([]games.Move{dominoes.Draw}, 14), dominoes.Pass)...)

	board = s.after(func() {
		s.seat = 1
		s.match.Reveal()
	})
	wantShown(t, board, "21")
	wantWhole(t, board, s.scene().View.(dominoes.View))
}

// wantWhole checks that the pips and digits on the tiles of a board add up to all that the view shows.
func wantWhole(t *testing.T, board string, view dominoes.View) {
	t.Helper()
	want := view.Players[0].Pips + view.Players[1].Pips
	for _, tile := range view.Chain {
		want += tile.Pips()
	}
	got := 0
	for _, face := range regexp.MustCompile(`▐[ ●│0-6]*▌`).FindAllString(board, -1) {
		for _, r := range face {
			if r == '●' {
				got++
			} else if '0' <= r && r <= '6' {
				got += int(r - '0')
			}
		}
	}
	if got != want {
		t.Fatalf("the tiles show %d pips, want %d:\n%s", got, want, board)
	}
	wantShown(t, board, "left", "right")
}

// fixed is a match that stays at one view.
type fixed struct {
	games.Match
	view games.View
}

func (f fixed) View(games.Seat) games.View { return f.view }

func TestEveryLengthOfChainFitsBesideEveryHand(t *testing.T) {
	set := tiles("00 01 11 12 22 23 33 34 44 45 55 56 66 60 02 24 46 61 13 35 50 03 36 62 25 51 14 40")
	s := sixAndFour(t)
	for length := 1; length <= len(set); length++ {
		for _, held := range []int{min(len(set)-length, 7), min(len(set)-length, 21)} {
			view := dominoes.View{State: games.Turn(0, ""), Chain: set[:length], Ends: dominoes.Ends{Right: set[length-1][1]}}
			view.Players[0] = dominoes.Player{Held: held, Hand: set[length:][:held]}
			for _, tile := range view.Hand() {
				view.Players[0].Pips += tile.Pips()
			}
			if held == 0 {
				view.State = games.Ended(0, "", "")
			}
			wantWhole(t, s.after(func() { s.match = fixed{view: view} }), view)
		}
	}
}

func TestNoTileIsLostAtAnySize(t *testing.T) {
	random := gamestest.Random(1)
	for _, height := range []int{17, 18, 21, 22, 23, 28, 30, 34, 35, 50} {
		s := newStage(t, MinWidth+random.IntN(height*3-50), height, NewDominoes(), position(t, dominoes.Game{}, games.Terms{}, 0, 0), 0)
		for range 15 {
			match := position(t, dominoes.Game{}, games.Terms{}, random.Uint64(), random.IntN(45))
			if random.IntN(3) == 0 {
				match.Reveal()
			}
			board := s.after(func() { s.match, s.seat = match, games.Seat(random.IntN(3)-1) })
			wantWhole(t, board, s.scene().View.(dominoes.View))
		}
	}
}

func TestTheChainTurnsBackWithItsHalvesTouching(t *testing.T) {
	view := dominoes.View{State: games.Turn(1, ""), Chain: tiles("00 01 11 12 22 23 33 34 44 45 55 56 66 60 02 24"), Ends: dominoes.Ends{Right: 4}}
	view.Players[0] = dominoes.Player{Held: 1, Hand: tiles("64")}
	board := newStage(t, MinWidth, MinHeight, NewDominoes(), fixed{view: view}, 0).press()
	wantShown(t, board, "(0) ▐ 0 │ 0 ▌", "▐ 3 │ 3 ▌╮", "▐ 4 │ 4 ▌▐ 4 │ 3 ▌╯", "╭▐ 0 │ 6 ▌", "╰▐ 0 │ 2 ▌▐ 2 │ 4 ▌ (4)")
}

func TestDominoesWithEnterAlone(t *testing.T) {
	for seed := range uint64(5) {
		s := newStage(t, MinWidth, MinHeight, NewDominoes(), position(t, dominoes.Game{}, games.Terms{}, seed, 0), games.Seat(seed%2))
		s.against(anyMove)
		s.press(strings.Repeat(termtest.Enter, 80))
		s.wantFinished()
	}
}
