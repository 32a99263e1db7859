package hangman

import (
	_ "embed"
	"strings"
)

// Language names a built-in word list, and is a variant of the game.
type Language string

// The built-in lists.
const (
	English Language = "english"
	Spanish Language = "spanish"
)

var (
	//go:embed words/english.txt
	englishWords string
	//go:embed words/spanish.txt
	spanishWords string
)

// Words returns a copy of a built-in list, in alphabetical order: everyday words of 4 to 12 letters
// from a to z. The Spanish ones are those that need no accent and no ñ.
func Words(language Language) []string {
	if language == Spanish {
		return strings.Fields(spanishWords)
	}
	return strings.Fields(englishWords)
}
