package hangman

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"parlor/games"
)

func start(tb testing.TB, setup games.Setup) *match {
	tb.Helper()
	m, err := Game{}.Start(setup)
	if err != nil {
		tb.Fatal(err)
	}
	return m.(*match)
}

func alone(tb testing.TB, word string, attempts int) *match {
	tb.Helper()
	setup, err := SoloSetup(word, attempts)
	if err != nil {
		tb.Fatal(err)
	}
	return start(tb, setup)
}

func race(word string, attempts int) *match { return newMatch(deal{Word: word, Attempts: attempts}) }

// guess plays each byte for seat, and returns that seat's view.
func guess(t *testing.T, m *match, seat games.Seat, guesses string) View {
	t.Helper()
	for _, b := range []byte(guesses) {
		if err := m.Apply(seat, Guess(b)); err != nil {
			t.Fatalf("%q: %v", b, err)
		}
	}
	return m.View(seat).(View)
}

func want[T any](t *testing.T, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("got %+v, want %+v", got, wanted)
	}
}

func TestAHitShowsEveryPlaceAndIsFree(t *testing.T) {
	view := guess(t, alone(t, "casa", 5), 0, "a")
	want(t, view.Mine(), Player{Found: 2, Left: 5, Guesses: 1, Mask: "_a_a", Tried: []games.Move{"a"}, Missed: []games.Move{}})
	want(t, view.Last, Event{Outcome: Hit, Guess: "a", Places: 2})
}

func TestARepeatedHitIsFree(t *testing.T) {
	view := guess(t, alone(t, "casa", 5), 0, "aa")
	want(t, view.Mine(), Player{Found: 2, Left: 5, Guesses: 2, Mask: "_a_a", Tried: []games.Move{"a"}, Missed: []games.Move{}})
	want(t, view.Last, Event{Outcome: Known, Guess: "a", Repeat: true})
}

func TestARepeatedMissCostsEachTime(t *testing.T) {
	view := guess(t, alone(t, "gato", 5), 0, "ccc")
	want(t, view.Mine().Left, 2)
	want(t, view.Mine().Missed, []games.Move{"c"})
	want(t, view.Last, Event{Outcome: Miss, Guess: "c", Repeat: true})
}

func TestEveryByteButALetterIsAMiss(t *testing.T) {
	for b := range 256 {
		view := guess(t, alone(t, alphabet, 2), 0, string([]byte{byte(b)}))
		if missed := view.Mine().Left == 1; missed == ('a' <= b && b <= 'z') || !view.Mine().HasTried(byte(b)) {
			t.Errorf("byte %#x gave %+v", b, view.Mine())
		}
	}
}

func TestMovesAreReadLeniently(t *testing.T) {
	for move, wanted := range map[games.Move]byte{"a": 'a', "A": 'a', "0x41": 'A', "0XfF": 0xff, "0x61": 'a'} {
		if got, err := parse(" " + move + "\r\n"); got != wanted || err != nil {
			t.Errorf("%q: got %q, %v", move, got, err)
		}
	}
	for _, move := range []games.Move{"", "ab", "3", "_", "ñ", "\u212a", "0x4", "0x411", "0x+4", "0xzz"} {
		if _, err := parse(move); !errors.Is(err, ErrNotation) {
			t.Errorf("%q: got %v", move, err)
		}
	}
}

func TestMovesListsOnlyUntriedLetters(t *testing.T) {
	view := guess(t, alone(t, "zebra", 127), 0, "y\nabcdefghijklmnopqrstuv")
	want(t, view.Moves(), []games.Move{"w", "x", "z"})
	want(t, view.Mine().Tried[:3], []games.Move{"y", "0x0a", "a"})
}

func TestALonePlayerWinsByFinishingTheWord(t *testing.T) {
	view := guess(t, alone(t, "casa", 5), 0, "caes")
	want(t, view.State, games.Ended(0, "word found", "4 of 4"))
	want(t, view.Mine().Left, 4)
}

func TestALonePlayerLosesToTheEmptySeatAndLearnsTheWord(t *testing.T) {
	m := alone(t, "gato", 5)
	want(t, m.Apply(1, "a"), games.ErrNotTurn)
	view := guess(t, m, 0, "cresr")
	want(t, view.State, games.Ended(1, "out of attempts", "0 of 4"))
	want(t, view.Word, "gato")
	want(t, m.Apply(0, "a"), games.ErrOver)
}

func TestFirstToFinishWinsTheRace(t *testing.T) {
	m := race("gato", 6)
	want(t, guess(t, m, 0, "gat").State.Due, [2]bool{true, true})
	want(t, guess(t, m, 1, "xxxxxgato").State.Winner, 1)
}

func TestARivalWhoIsOutDoesNotEndTheRace(t *testing.T) {
	m := race("gato", 1)
	view := guess(t, m, 0, "x")
	want(t, view.State.Due, [2]bool{false, true})
	want(t, view.Word, "")
	want(t, m.Apply(0, "g"), ErrOut)
	want(t, guess(t, m, 1, "gato").State.Winner, 1)
}

func TestBothOutIsADraw(t *testing.T) {
	m := race("gato", 1)
	guess(t, m, 0, "gatx")
	want(t, guess(t, m, 1, "x").State, games.Ended(games.Nobody, "both out of attempts", "3 of 4"))
}

func TestSpectatorsSeeOnlyProgressUntilReveal(t *testing.T) {
	m := alone(t, "casa", 5)
	guess(t, m, 0, "cxas")
	view := m.View(games.Nobody).(View)
	want(t, view.Players[0], Player{Found: 4, Left: 4, Guesses: 4})
	want(t, view.Word, "")
	m.Reveal()
	want(t, m.View(games.Nobody).(View).Word, "casa")
}

func TestTheLongestWordIsPlayable(t *testing.T) {
	view := guess(t, alone(t, strings.Repeat("abc", MaxLength/3), MaxAttempts), 0, "abc")
	want(t, view.State, games.Ended(0, "word found", "65535 of 65535"))
}

func TestWordsTellEachSeatOnlyWhatItMayKnow(t *testing.T) {
	m, names := race("casa", 3), games.Names{"ana", "bo"}
	want(t, m.View(0).Tell(names), "The word has 4 letters.")
	for _, c := range []struct{ guess, own, rival string }{
		{"a", `ana found "a" in 2 places.`, "ana found a letter in 2 places."},
		{"a", `ana tried "a" again, at no cost.`, "ana tried a letter again, at no cost."},
		{"ex", `ana missed with "x" and has 1 attempt left.`, "ana missed with a letter and has 1 attempt left."},
		{"x", `ana missed with "x" again and is out of attempts.`, "ana missed with a letter again and is out of attempts."},
	} {
		want(t, guess(t, m, 0, c.guess).Tell(names), c.own)
		want(t, m.View(1).Tell(names), c.rival)
	}
	want(t, guess(t, m, 1, "cas").Tell(names), `bo finished the word with "s"; the word was "casa".`)
	want(t, m.View(0).Sketch(names), []string{
		"ana has found 2 of 4 places, with 0 attempts left.",
		"Word: _ a _ a",
		"Missed: e x",
		"bo has found 4 of 4 places, with 3 attempts left.",
	})
}

func TestViewAsJSON(t *testing.T) {
	m := race("casa", 6)
	guess(t, m, 1, "c")
	data, err := json.Marshal(guess(t, m, 0, "ea"))
	if err != nil {
		t.Fatal(err)
	}
	want(t, string(data), `{"seat":0,"status":{"due":[true,true],"over":false,"winner":-1,"progress":"2 of 4"},`+
		`"solo":false,"length":4,"attempts":6,"players":[`+
		`{"found":2,"attempts_left":5,"guesses":2,"mask":"_a_a","tried":["e","a"],"missed":["e"]},`+
		`{"found":1,"attempts_left":6,"guesses":1}],"last":{"outcome":"hit","seat":0,"guess":"a","places":2,"repeat":false}}`)
}

// BenchmarkMove times what a table does for one move: Apply and three views, averaged over a game.
func BenchmarkMove(b *testing.B) {
	const guesses = "eaoitnhrs"
	for _, word := range []string{"horse", strings.Repeat("horse", MaxLength/5)} {
		b.Run(fmt.Sprint(len(word), "-letters"), func(b *testing.B) {
			fresh := race(word, DefaultAttempts)
			var m match
			for i := 0; b.Loop(); i = (i + 1) % len(guesses) {
				if i == 0 {
					m = *fresh
				}
				if err := m.Apply(0, Guess(guesses[i])); err != nil {
					b.Fatal(err)
				}
				for seat := games.Nobody; seat <= 1; seat++ {
					m.View(seat)
				}
			}
		})
	}
}
