package hangman

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"parlor/games"
)

// Refusals. Apply checks for [games.ErrOver], then ErrOut, [games.ErrNotTurn] and ErrNotation.
var (
	ErrOut      = errors.New("you have no attempts left; wait for your rival to finish")
	ErrNotation = errors.New("type one letter from a to z")
)

const alphabet = "abcdefghijklmnopqrstuvwxyz"

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }

// lower folds A to Z and nothing else: Unicode's rules would turn a few other signs into letters.
func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b - 'A' + 'a'
	}
	return b
}

// Guess returns the move that guesses exactly this byte: "a" for a letter from a to z, and the form
// "0x41" for the rest, which always miss. So Guess('A') is a miss, while the typed move "A" means a.
func Guess(b byte) games.Move {
	if isLetter(b) {
		return games.Move(alphabet[b-'a' : b-'a'+1])
	}
	return games.Move("0x" + hex.EncodeToString([]byte{b}))
}

func parse(move games.Move) (byte, error) {
	typed := strings.TrimSpace(string(move))
	if len(typed) == 1 && isLetter(lower(typed[0])) {
		return lower(typed[0]), nil
	}
	if len(typed) == len("0x41") && strings.EqualFold(typed[:2], "0x") {
		if b, err := strconv.ParseUint(typed[2:], 16, 8); err == nil {
			return byte(b), nil
		}
	}
	return 0, ErrNotation
}
