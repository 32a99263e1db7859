package board

import (
	"fmt"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/hangman"
	"parlor/sshapp/term/termtest"
)

func alone(t *testing.T, word string, attempts int) games.Match {
	setup, err := hangman.SoloSetup(word, attempts)
	if err != nil {
		t.Fatal(err)
	}
	return start(t, hangman.Game{}, setup)
}

func race(t *testing.T, word string) games.Match {
	return start(t, hangman.Game{}, fmt.Appendf(nil, `{"word": %q, "attempts": 6}`, word))
}

func TestEveryLetterIsAGuess(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewHangman(), alone(t, "zebra", 20), 0)
	s.press("q", "t", "h", "j", "k", "l", "E", "7", " ", "ñ")
	s.wantMoves("q", "t", "h", "j", "k", "l", "e", "ñ")
	wantShown(t, s.press(), "Q T H J K L", "14 left", "1 found")
	if len(s.refusals) != 1 {
		t.Errorf("refusals: %v, want one for ñ", s.refusals)
	}
}

func TestATriedLetterCostsNothing(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewHangman(), alone(t, "zebra", 6), 0)
	wantCount(t, s.press("x"), "already tried", 0)
	wantShown(t, s.press("x", "X", termtest.Enter), "already tried X", "5 left")
	s.wantMoves("x")
}

func TestTheAlphabetTakesClicks(t *testing.T) {
	for _, room := range rooms() {
		s := newStage(t, room.X, room.Y, NewHangman(), race(t, "zebra"), 1)
		s.click("Z")
		s.click("M")
		s.wantMoves("z", "m")
	}
}

func TestHangmanWithArrowsAndEnter(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewHangman(), alone(t, "jazz", 1), 0)
	s.press(termtest.Down, termtest.Enter, termtest.Up, termtest.Enter, termtest.Left, termtest.Enter)
	s.wantMoves("j", "a", "z")
	s.wantFinished()
}

func TestARivalsLettersStayHidden(t *testing.T) {
	drawn := func(guesses ...games.Move) string {
		s := newStage(t, MinWidth, MinHeight, NewHangman(), play(t, race(t, "zebra"), guesses...), 1)
		wantShown(t, s.press(), "5 left", "1 found")
		return s.inColor()
	}
	if a, b := drawn("z", "x"), drawn("r", "k"); a != b {
		t.Errorf("the rival's letters show:\n%s\n%s", a, b)
	}
}

func TestAPlayerWhoIsOutStillOwnsTheLetters(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewHangman(), race(t, "zebra"), 0)
	wantShown(t, s.press("cdfghi", "q"), "You are out")
	if s.passed != nil {
		t.Errorf("%q reached the table", s.passed)
	}
}

func TestTheGallowsIsWholeOnlyAfterTheLastAttempt(t *testing.T) {
	blocks := strings.NewReplacer("█", "##", "▀", "#", "▄", "#")
	for _, room := range rooms()[:2] {
		s := newStage(t, room.X, room.Y, NewHangman(), alone(t, "zebra", 1), games.Nobody)
		whole := 0
		for _, attempts := range []int{1, 2, 6, 7, 26, hangman.MaxAttempts} {
			match := alone(t, "zebra", attempts)
			built := strings.Count(blocks.Replace(s.after(func() { s.match = match })), "#")
			for miss := 1; miss <= attempts; miss++ {
				before := built
				built = strings.Count(blocks.Replace(s.after(func() { play(t, match, "x") })), "#")
				if attempts == 1 {
					whole = built
				}
				// A gallows has fewer dots than the most attempts, so not each of those can add one.
				mustGrow := attempts <= 7 || miss == 1
				if built < before || mustGrow && built == before || (built == whole) != (miss == attempts) {
					t.Fatalf("miss %d of %d: from %d dots to %d of %d", miss, attempts, before, built, whole)
				}
			}
		}
	}
}

func TestTheWordIsLarge(t *testing.T) {
	s := newStage(t, MinWidth, MinHeight, NewHangman(), alone(t, "hot", 6), 0)
	wantShown(t, s.press("h", "t"), "█   █       ▀▀█▀▀", "█▀▀▀█         █", "───── ▀▀▀▀▀ ─────")
}

func TestALongWordShrinksAndThenIsCut(t *testing.T) {
	for length, want := range map[int]string{14: "A _ A _ A _ A _ A _ A _ A _", 200: "A_A_A_", hangman.MaxLength: "and 65307 more"} {
		word := strings.Repeat("ab", length)[:length]
		s := newStage(t, MinWidth, MinHeight, NewHangman(), alone(t, word, 1), 0)
		wantShown(t, s.press("a"), want)
		wantShown(t, s.press("x"), strings.ReplaceAll(want, "_", "b"))
	}
}

func TestAnyByteMayHaveBeenGuessed(t *testing.T) {
	match := alone(t, "zebra", hangman.MaxAttempts)
	for b := range byte(0x60) {
		play(t, match, hangman.Guess(b))
	}
	play(t, match, hangman.Guess(0xff), "x").Reveal()
	wantShown(t, newStage(t, MinWidth, MinHeight, NewHangman(), match, games.Nobody).press(), "… ? ?", "? X", "29 left")
}
