package hangman

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"parlor/games/gamestest"
)

func TestWordFilesAreReadAsPeopleSaveThem(t *testing.T) {
	for name, file := range map[string]string{
		"clean":            "gato\ncasa\ngato\n",
		"no final newline": "gato\ncasa\ngato",
		"CRLF":             "gato\r\ncasa\r\ngato\r\n",
		"CR":               "gato\rcasa\rgato\r",
		"byte-order mark":  "\ufeffgato\ncasa\ngato\n",
		"joined files":     "\ufeffgato\n\ufeffcasa\ngato\n",
		"UTF-16":           "\xff\xfeg\x00a\x00t\x00o\x00\n\x00c\x00a\x00s\x00a\x00\n\x00g\x00a\x00t\x00o\x00",
		"blank lines":      "\n\ngato\n \t\ncasa\ngato\n\n",
		"space":            " gato\t\ncasa\u00a0\ngato  \n",
		"upper case":       "GATO\nCasa\ngato\n",
	} {
		words, warnings, err := ReadWords(strings.NewReader(file))
		if !slices.Equal(words, []string{"gato", "casa", "gato"}) || warnings != nil || err != nil {
			t.Errorf("%s: got %q, %v, %v", name, words, warnings, err)
		}
	}
}

func TestAnyMixOfHabitsGivesTheSameWords(t *testing.T) {
	for seed := range uint64(20) {
		random := gamestest.Random(seed)
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		var file strings.Builder
		for _, word := range Words(Spanish) {
			file.WriteString(pick("", " ", "\n") + pick(word, strings.ToUpper(word)) + pick("", "\t") + pick("\n", "\r\n", "\r"))
		}
		words, _, err := ReadWords(strings.NewReader(file.String()))
		if err != nil || !slices.Equal(words, Words(Spanish)) {
			t.Fatalf("seed %d: got %d words, %v", seed, len(words), err)
		}
	}
}

func TestAnEmptyFileIsAnEmptyList(t *testing.T) {
	for _, file := range []string{"", "\ufeff", "\r\n \n"} {
		if words, _, err := ReadWords(strings.NewReader(file)); len(words) != 0 || err != nil {
			t.Errorf("%q: got %q, %v", file, words, err)
		}
	}
}

func TestAnUnplayableWordIsReportedWithItsLine(t *testing.T) {
	for file, message := range map[string]string{
		"gato\r\n\r\nniño\r\n":           `line 3: "niño" has "ñ"`,
		"gato\rice cream\r":              `line 2: "ice cream" has " "`,
		"gato,casa":                      `line 1: "gato,casa" has ","`,
		"ga_o":                           `line 1: "ga_o" has "_"`,
		"\u212aing":                      "line 1: \"\u212aing\" has",
		"a\x1b[2J":                       `line 1: "a\x1b[2j" has "\x1b"`,
		"gato\nni\xf1o":                  "line 2: this is not UTF-8",
		"g\x00a\x00":                     "line 1: this is not UTF-8",
		strings.Repeat("a", MaxLength+1): "line 1: the word has 65536 letters",
	} {
		if _, _, err := ReadWords(strings.NewReader(file)); err == nil || !strings.HasPrefix(err.Error(), message) {
			t.Errorf("%.20q: got %v, want %s", file, err, message)
		}
	}
}

func TestWordsOver24LettersAreKeptWithAWarning(t *testing.T) {
	long := []string{strings.Repeat("a", 24), strings.Repeat("b", 25), strings.Repeat("c", MaxLength)}
	words, warnings, err := ReadWords(strings.NewReader(strings.Join(long, "\n\n")))
	if err != nil || !slices.Equal(words, long) {
		t.Fatalf("got %d words, %v", len(words), err)
	}
	want(t, warnings, []Warning{{Line: 3, Letters: 25}, {Line: 5, Letters: MaxLength}})
	want(t, warnings[0].String(), "line 3: the word has 25 letters, and more than 24 can crash a course client")
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	full := strings.Repeat(" ", MaxFileSize)
	for file, wanted := range map[string]error{full: nil, full + " ": ErrFileSize} {
		if _, _, err := ReadWords(strings.NewReader(file)); !errors.Is(err, wanted) {
			t.Errorf("%d bytes: got %v", len(file), err)
		}
	}
}

func TestAFailedReadIsNotAShortList(t *testing.T) {
	file := io.MultiReader(strings.NewReader("gato\n"), iotest.ErrReader(io.ErrClosedPipe))
	if _, _, err := ReadWords(file); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzReadWords(f *testing.F) {
	f.Add("\ufeffGato\r\n\n casa\r")
	f.Add("\xff\xfea\x00")
	f.Fuzz(func(t *testing.T, file string) {
		words, _, err := ReadWords(strings.NewReader(file))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") || strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("the error has no line, or is not plain text: %q", err)
			}
			return
		}
		for _, word := range words {
			alone(t, word, 1)
		}
		again, _, err := ReadWords(strings.NewReader(strings.Join(words, "\n")))
		if err != nil || !slices.Equal(again, words) {
			t.Fatalf("%q was saved and read back as %q, %v", words, again, err)
		}
	})
}
