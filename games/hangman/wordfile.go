package hangman

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/text"
)

const (
	// MaxLength is the longest word, in letters, that the course's protocol can carry.
	MaxLength = 65535
	// MaxFileSize is the most bytes that [ReadWords] takes.
	MaxFileSize = 8 << 20

	// safeLength is the longest word that fits the buffer of every known course client.
	safeLength = 24
)

// ErrFileSize refuses a word file over [MaxFileSize].
var ErrFileSize = fmt.Errorf("a word file may be at most %d MiB; use fewer words", MaxFileSize>>20)

// Warning marks a word that can be played, but is too long for some course clients.
type Warning struct {
	Line, Letters int
}

func (w Warning) String() string {
	return fmt.Sprintf("line %d: the word has %d letters, and more than %d can crash a course client", w.Line, w.Letters, safeLength)
}

// ReadWords reads a file of one word a line, and returns the words in order and in lower case.
// It takes any line ending, a byte-order mark, blank lines and space around a word. The first word
// that cannot be played is an error that names its line. An empty file is an empty list.
func ReadWords(file io.Reader) (words []string, warnings []Warning, err error) {
	limited := &io.LimitedReader{R: file, N: MaxFileSize + 1}
	content, err := io.ReadAll(text.Decode(limited))
	if err != nil {
		return nil, nil, fmt.Errorf("reading words: %w", err)
	}
	if limited.N == 0 {
		return nil, nil, ErrFileSize
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	for i, b := range content {
		if b == '\r' {
			b = '\n'
		}
		content[i] = lower(b)
	}
	number := 0
	for line := range strings.Lines(string(content)) {
		number++
		// Files that were joined end to end have a byte-order mark at each seam.
		word := strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
		if word == "" {
			continue
		}
		if err := checkWord(word); err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", number, err)
		}
		if len(word) > safeLength {
			warnings = append(warnings, Warning{Line: number, Letters: len(word)})
		}
		words = append(words, word)
	}
	return words, warnings, nil
}

// checkWord says why a word cannot be played.
func checkWord(word string) error {
	at := strings.IndexFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	switch {
	case word == "":
		return errors.New("the word is empty")
	case !utf8.ValidString(word) || strings.Contains(word, "\x00"):
		return errors.New("this is not UTF-8 text; save it as UTF-8, with only the letters a to z")
	case at >= 0:
		return fmt.Errorf("%q has %q; write one word a line, with only the letters a to z",
			text.Cut(word, safeLength), text.Cut(word[at:], 1))
	case len(word) > MaxLength:
		return fmt.Errorf("the word has %d letters; the most is %d", len(word), MaxLength)
	}
	return nil
}
