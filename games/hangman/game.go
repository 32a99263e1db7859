// Package hangman is the word-guessing game, played alone or as a race, and its bots.
//
// A guess is one byte. If the word holds it, every place that does is shown. If not, it costs an
// attempt, however often it is repeated. In a race both seats guess at the same word whenever they
// like, and each sees only how far the other has come.
package hangman

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"parlor/games"
)

// How many misses end a player's game. The course's protocol has seven bits for the count.
const (
	DefaultAttempts = 6
	MaxAttempts     = 127
)

// ErrAttempts refuses a number of attempts that is out of range.
var ErrAttempts = fmt.Errorf("attempts must be from 1 to %d", MaxAttempts)

// Game is hangman with the built-in word lists. Make one with [New].
type Game struct {
	attempts         int
	english, spanish *lexicon
}

// New returns the game with [DefaultAttempts].
func New() Game {
	return Game{attempts: DefaultAttempts, english: newLexicon(English), spanish: newLexicon(Spanish)}
}

// WithAttempts returns the same game, dealing another number of attempts.
func (g Game) WithAttempts(attempts int) (Game, error) {
	if err := checkAttempts(attempts); err != nil {
		return Game{}, err
	}
	g.attempts = attempts
	return g, nil
}

func checkAttempts(attempts int) error {
	if attempts < 1 || attempts > MaxAttempts {
		return fmt.Errorf("%w, not %d", ErrAttempts, attempts)
	}
	return nil
}

// Info describes the game.
func (g Game) Info() games.Info {
	return games.Info{
		Name:  "hangman",
		Title: "Hangman",
		Blurb: "Find the word, alone or in a race.",
		Rules: []string{
			"Guess the hidden word one letter at a time. A right letter appears wherever it belongs. " +
				fmt.Sprintf("A wrong one costs an attempt, and you start with %d.", g.attempts),
			"In a race you both get the same word, and there are no turns. " +
				"You see how many places your rival has found, but not which letters.",
			"The first to finish the word wins. If you run out of attempts, your rival still has to finish it. " +
				"If you both run out, it is a draw.",
		},
		Notation: `Type one letter, such as "e".`,
		Variants: []string{string(English), string(Spanish)},
		Solo:     true,
		Fresh:    100,
		BotPace:  4,
	}
}

// deal is the stored set-up.
type deal struct {
	Word     string   `json:"word"`
	Attempts int      `json:"attempts"`
	Solo     bool     `json:"solo,omitempty"`
	Language Language `json:"language,omitempty"`
}

func (d deal) check() error {
	if err := checkWord(d.Word); err != nil {
		return err
	}
	if d.Language != "" && d.Language != English && d.Language != Spanish {
		return fmt.Errorf("there is no word list for %q", d.Language)
	}
	return checkAttempts(d.Attempts)
}

// SoloSetup returns the set-up in which seat 0 plays a given word alone.
func SoloSetup(word string, attempts int) (games.Setup, error) {
	dealt := deal{Word: word, Attempts: attempts, Solo: true}
	if err := dealt.check(); err != nil {
		return nil, err
	}
	return games.NewSetup(dealt), nil
}

// Deal picks a word that is in none of the recent set-ups, unless they use up the whole list.
func (g Game) Deal(terms games.Terms, random *rand.Rand) games.Setup {
	recent := make(map[string]bool, len(terms.Recent))
	for _, setup := range terms.Recent {
		var earlier deal
		if json.Unmarshal(setup, &earlier) == nil {
			recent[earlier.Word] = true
		}
	}
	lexicon := g.lexicon(Language(terms.Variant))
	words := slices.DeleteFunc(slices.Clone(lexicon.words), func(word string) bool { return recent[word] })
	if len(words) == 0 {
		words = lexicon.words
	}
	word := words[random.IntN(len(words))]
	return games.NewSetup(deal{Word: word, Attempts: g.attempts, Solo: terms.Solo, Language: lexicon.language})
}

// Start hides the word.
func (Game) Start(setup games.Setup) (games.Match, error) {
	var dealt deal
	if err := json.Unmarshal(setup, &dealt); err != nil {
		return nil, fmt.Errorf("hangman set-up: %w", err)
	}
	if err := dealt.check(); err != nil {
		return nil, fmt.Errorf("hangman set-up: %w", err)
	}
	return newMatch(dealt), nil
}

func (g Game) lexicon(language Language) *lexicon {
	if language == Spanish {
		return g.spanish
	}
	return g.english
}
