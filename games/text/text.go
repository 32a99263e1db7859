// Package text makes what users type safe to show, and says which names an account may have.
package text

import (
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxMarks bounds the combining marks on one letter; real scripts need up to four.
const maxMarks = 6

// Clean returns s as valid UTF-8 on one line, with nothing that a terminal or a log would obey:
// no control character, no change of direction and no tower of accents. It is the one sanitiser.
func Clean(s string) string {
	marks := 0
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && r != '\u0085':
			r = ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff':
			return -1
		case unicode.IsMark(r), unicode.Is(unicode.Cf, r):
			if marks++; marks > maxMarks {
				return -1
			}
			return r
		}
		marks = 0
		return r
	}, s)
}

// Cut returns at most the first n characters of s.
func Cut(s string, n int) string {
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}

// CutBytes returns at most the first n bytes of s, without splitting a character.
func CutBytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for back := range min(utf8.UTFMax, n+1) {
		if utf8.RuneStart(s[n-back]) {
			return s[:n-back]
		}
	}
	return s[:n] // it is not UTF-8
}

// Count returns "1 tile" or "7 tiles".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Decode reads a text file as editors save it: UTF-8, or whatever its byte-order mark announces.
// Bytes that are not UTF-8 come through unchanged, for the caller to refuse by line.
func Decode(file io.Reader) io.Reader {
	return transform.NewReader(file, xunicode.BOMOverride(encoding.Nop.NewDecoder()))
}
