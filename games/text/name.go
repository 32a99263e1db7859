package text

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

// MaxName is the most characters that an account name may have.
const MaxName = 16

// GuestPrefix starts the name of every guest and of no account.
const GuestPrefix = "guest-"

// Fold returns the form in which names are compared (PRECIS): "Ana", "ANA" and "Ａｎａ" are one name.
func Fold(name string) string {
	if key, err := precis.UsernameCaseMapped.CompareKey(name); err == nil {
		return key
	}
	return strings.ToLower(name)
}

// AccountName returns wish as an account would carry it, or the reason why none may.
func AccountName(wish string) (string, error) {
	if wish == "" || utf8.RuneCountInString(wish) > 4*MaxName {
		return "", errNameLength
	}
	name, err := precis.UsernameCasePreserved.String(wish)
	if err != nil || name != Clean(name) {
		return "", errNameCharacters
	}
	if utf8.RuneCountInString(name) > MaxName {
		return "", errNameLength
	}
	if key := Fold(name); key == "admin" || key == "bot" || strings.HasPrefix(key, GuestPrefix) {
		return "", fmt.Errorf("the name %s is reserved", name)
	}
	var used string
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			if !unicode.IsMark(r) && !strings.ContainsRune("-_.", r) {
				return "", errNameCharacters
			}
			if i == 0 {
				return "", errors.New("a name starts with a letter or a digit")
			}
		}
		switch s := script(r); {
		case s == "" || s == used:
		case used == "":
			used = s
		default:
			return "", fmt.Errorf("a name uses one script, and this one mixes %s and %s", used, s)
		}
	}
	return name, nil
}

var (
	errNameLength     = fmt.Errorf("a name has 1 to %d characters", MaxName)
	errNameCharacters = errors.New("a name has only letters, digits, dots, - and _")
)

// script names the writing system of r, or is empty for characters that all of them share.
// Japanese is written in three scripts at once, which count as one.
func script(r rune) string {
	switch {
	case unicode.Is(unicode.Latin, r):
		return "Latin"
	case unicode.In(r, unicode.Common, unicode.Inherited):
		return ""
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return "Han"
	}
	for name, table := range unicode.Scripts {
		if unicode.Is(table, r) {
			return name
		}
	}
	return ""
}
