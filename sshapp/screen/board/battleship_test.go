package board

import (
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/battleship"
	"parlor/games/gamestest"
	"parlor/sshapp/term/termtest"
)

const rowFleet games.Move = "ready a1-e1 a2-d2 a3-c3 a4-c4 a5-b5"

// atSea returns a match in which both seats have rowFleet, after some shots.
func atSea(t *testing.T, shots ...games.Move) games.Match {
	return play(t, play(t, position(t, battleship.Game{}, games.Terms{}, 1, 0), rowFleet, rowFleet), shots...)
}

// seas returns the text inside the two boxes.
func seas(board string) (near, far string) {
	for line := range strings.Lines(board) {
		cells := []rune(line)
		if parts := strings.Split(line, "│"); len(parts) >= 5 {
			middle := (len([]rune(parts[0])) + len([]rune(strings.TrimRight(line, " \n")))) / 2
			near, far = near+string(cells[:middle])+"\n", far+string(cells[middle:])
		}
	}
	return near, far
}

func TestEnterKeepsTheDealtFleet(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewBattleship(), position(t, battleship.Game{}, games.Terms{}, 1, 0), 0)
	wantShown(t, s.press(), "Keep this fleet?", "Your fleet", "bo's fleet")
	wantShown(t, s.press(termtest.Enter, termtest.Enter, "r"), " ready ", "placing ships")
	s.wantMoves(battleship.Ready())
}

func TestTheReshuffledFleetIsTheOneThatSails(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewBattleship(), position(t, battleship.Game{}, games.Terms{}, 1, 0), 0)
	shown, _ := seas(s.press())
	for _, reshuffle := range []func() string{
		func() string { return s.press("r") },
		func() string { return s.press(" ") },
		func() string { return s.press(termtest.Right) },
		func() string { return s.click("reshuffle") },
	} {
		before := shown
		if shown, _ = seas(reshuffle()); shown == before {
			t.Fatalf("the fleet stayed:\n%s", shown)
		}
	}
	s.wantMoves()
	if sailing, _ := seas(s.click("I am ready")); sailing != shown || len(s.moves) != 1 || s.refusals != nil {
		t.Fatalf("%q (%v) took\n%s\nin place of\n%s", s.moves, s.refusals, sailing, shown)
	}
}

func TestACellIsFiredAtOnce(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewBattleship(), atSea(t, "d5", "i9", "a9", "i8"), 0)
	wantShown(t, s.press(), "enter fires at e5")
	wantShown(t, s.press(termtest.Left, termtest.Enter), "d5 is already shot")
	s.wantMoves()
	s.press(termtest.Up, termtest.Enter)
	s.wantMoves("d4")
}

func TestAClickFiresAtThatCell(t *testing.T) {
	for _, room := range rooms() {
		s := newStage(t, room.X, room.Y, NewBattleship(), atSea(t), 0)
		board := s.press()
		x, _ := find(t, board, " h ")
		_, y := find(t, board, "│ 2")
		s.clickAt(x+1-room.X/2, y) // the viewer's own sea
		s.clickAt(x+1, y)
		s.wantMoves("h2")
	}
}

func TestShotsAreMarkedWithoutColour(t *testing.T) {
	match := atSea(t, "a5", "a1", "b5", "i9", "b2", "h9")
	board := newStage(t, MinWidth, MinHeight, NewBattleship(), match, 0).press()
	near, far := seas(board)
	wantShown(t, near, "●", "(○) ○")
	wantShown(t, far, "×──×", "(D)")
	wantShown(t, board, "(h9) miss", "×× submarine", "■■ submarine")
	wantCount(t, far, "■", 0)
}

func TestABlindSeatsShotHangsInTheAir(t *testing.T) {
	match := play(t, position(t, battleship.Game{}, games.Terms{Blind: [2]bool{false, true}}, 1, 0), rowFleet, "c7")
	s := newStage(t, MinWidth, MinHeight, NewBattleship(), match, 0)
	wantShown(t, s.press(), "(·)", "(c7) in the air")
	wantShown(t, s.after(func() { play(t, match, "hit frigate") }), "(F)", "(c7) frigate hit")
}

func TestRevealedSeasShowEveryShipCell(t *testing.T) {
	random := gamestest.Random(1)
	for _, room := range rooms() {
		s := newStage(t, room.X, room.Y, NewBattleship(), atSea(t), games.Nobody)
		for seed := range uint64(15) {
			match := position(t, battleship.Game{}, games.Terms{}, seed, random.IntN(200))
			match.Reveal()
			near, far := seas(s.after(func() { s.match = match }))
			for seat, sea := range []string{near, far} {
				hulls := strings.NewReplacer("◄", "#", "►", "#", "▲", "#", "▼", "#", "■", "#", "●", "#", "×", "#")
				wantCount(t, hulls.Replace(sea), "#", 17)
				wantCount(t, sea, "×", len(match.View(0).(battleship.View).Seas[seat].Sunk))
			}
		}
	}
}

func TestBattleshipWithArrowsAndEnter(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewBattleship(), position(t, battleship.Game{}, games.Terms{}, 1, 0), 0)
	s.against(anyMove)
	s.press(termtest.Enter, strings.Repeat(termtest.Up+termtest.Left, battleship.Size))
	for range battleship.Size {
		s.press(strings.Repeat(termtest.Enter+termtest.Right, battleship.Size), strings.Repeat(termtest.Left, battleship.Size), termtest.Down)
	}
	s.wantFinished()
}
