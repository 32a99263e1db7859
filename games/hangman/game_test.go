package hangman

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

func TestContract(t *testing.T) {
	t.Run("race", gamestest.Contract{Game: New(), Leak: leak}.Run)
	t.Run("solo", gamestest.Contract{Game: New(), Terms: games.Terms{Solo: true, Variant: "spanish"}, Leak: leak}.Run)
}

func leak(seat games.Seat, seen, whole games.View) error {
	allowed := whole.(View)
	allowed.Word = ""
	for owner, player := range allowed.Players {
		if games.Seat(owner) != seat {
			allowed.Players[owner] = Player{Found: player.Found, Left: player.Left, Guesses: player.Guesses}
		}
	}
	if allowed.Last.Seat != seat {
		allowed.Last.Guess = ""
	}
	if !reflect.DeepEqual(seen, allowed) {
		return fmt.Errorf("sees %+v, but may know only %+v", seen, allowed)
	}
	return nil
}

func TestBuiltInListsHoldAThousandDistinctPlainWords(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z]{4,12}$`)
	for _, language := range New().Info().Variants {
		words := Words(Language(language))
		if len(words) < 1000 {
			t.Errorf("%s has only %d words", language, len(words))
		}
		for i, word := range words {
			if !plain.MatchString(word) || i > 0 && word <= words[i-1] {
				t.Errorf("%s: %q is repeated, out of order, or not 4 to 12 letters from a to z", language, word)
			}
		}
	}
}

func TestDealAvoidsRecentWordsWhileAnyAreLeft(t *testing.T) {
	game, words := New(), Words(Spanish)
	terms := games.Terms{Variant: "spanish", Recent: []games.Setup{games.Setup(`[`)}}
	for _, word := range words[1:] {
		terms.Recent = append(terms.Recent, games.NewSetup(deal{Word: word}))
	}
	last := game.Deal(terms, gamestest.Random(1))
	want(t, start(t, last).Word, words[0])
	terms.Recent = append(terms.Recent, last)
	want(t, start(t, game.Deal(terms, gamestest.Random(1))).Language, Spanish)
}

func TestAttemptsRangeFrom1To127(t *testing.T) {
	want(t, start(t, New().Deal(games.Terms{}, gamestest.Random(1))).Attempts, 6)
	for attempts, wanted := range map[int]error{-1: ErrAttempts, 0: ErrAttempts, 1: nil, 127: nil, 128: ErrAttempts} {
		if _, err := SoloSetup("gato", attempts); !errors.Is(err, wanted) {
			t.Errorf("SoloSetup with %d: got %v", attempts, err)
		}
		game, err := New().WithAttempts(attempts)
		if !errors.Is(err, wanted) {
			t.Errorf("WithAttempts(%d): got %v", attempts, err)
		}
		if err == nil {
			want(t, start(t, game.Deal(games.Terms{}, gamestest.Random(1))).Attempts, attempts)
		}
	}
}

func TestAnUnplayableSetupIsRefused(t *testing.T) {
	for _, word := range []string{"", "Gato", "ga_o", "niño", "a\x00", strings.Repeat("a", MaxLength+1)} {
		if _, err := SoloSetup(word, 6); err == nil {
			t.Errorf("SoloSetup took %.10q", word)
		}
		if _, err := New().Start(games.NewSetup(deal{Word: word, Attempts: 6})); err == nil {
			t.Errorf("Start took %.10q", word)
		}
	}
	if _, err := New().Start(games.NewSetup(deal{Word: "gato", Attempts: 6, Language: "\x1b[2J"})); err == nil {
		t.Error("Start took an unknown language")
	}
}

// wantRules checks seat 0 against the rules, worked out afresh from all the guesses that were taken.
func wantRules(t *testing.T, m *match, taken []byte) {
	t.Helper()
	mask := strings.Map(func(r rune) rune {
		if strings.IndexByte(string(taken), byte(r)) < 0 {
			return Hidden
		}
		return r
	}, m.Word)
	left := m.Attempts
	for _, b := range taken {
		if strings.IndexByte(m.Word, b) < 0 {
			left--
		}
	}
	view := m.View(0).(View)
	me := view.Mine()
	if me.Mask != mask || me.Left != left || me.Guesses != len(taken) || me.Found != len(mask)-strings.Count(mask, "_") ||
		view.State.Waits(0) != (left > 0 && mask != m.Word) {
		t.Fatalf("%q after %q gave %+v", m.Word, taken, view)
	}
}

func TestAnyRunOfGuessesFollowsTheRules(t *testing.T) {
	const keys = alphabet + "A_ \n\x00\xff"
	words := Words(English)
	for seed := range uint64(300) {
		random := gamestest.Random(seed)
		m := alone(t, words[random.IntN(len(words))], 1+random.IntN(MaxAttempts))
		for taken := []byte{}; !m.status.Over; {
			taken = append(taken, keys[random.IntN(len(keys))])
			guess(t, m, 0, string(taken[len(taken)-1:]))
			wantRules(t, m, taken)
		}
	}
}

func FuzzMoves(f *testing.F) {
	f.Add("c\nA\n0x41\n0x00\nno\ns")
	f.Fuzz(func(t *testing.T, script string) {
		m := race("casa", DefaultAttempts)
		var taken []byte
		for move := range strings.SplitSeq(script, "\n") {
			if m.Apply(0, games.Move(move)) == nil {
				b, _ := parse(m.last.Guess)
				taken = append(taken, b)
			}
			wantRules(t, m, taken)
		}
	})
}

func FuzzSetup(f *testing.F) {
	game := New()
	f.Add([]byte(game.Deal(games.Terms{}, gamestest.Random(1))))
	f.Fuzz(func(t *testing.T, setup []byte) {
		started, err := game.Start(setup)
		if err != nil {
			return
		}
		m := started.(*match)
		var taken []byte
		for m.status.Waits(0) {
			move := game.Bot(m.View(0), games.Hard, gamestest.Random(1))
			guess(t, m, 0, string(move))
			taken = append(taken, move[0])
		}
		wantRules(t, m, taken)
	})
}
