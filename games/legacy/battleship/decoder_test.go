package battleship

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	rules "parlor/games/battleship"
	"parlor/games/text"
	"parlor/games/trace"
)

func decode(line string) (Line, error) {
	return NewDecoder(iotest.OneByteReader(strings.NewReader(line))).Next()
}

func TestEachLineIsReadAndWrittenAlike(t *testing.T) {
	for line, want := range map[string]Message{
		"JUGADOR:Almirante Nelson":  {Keyword: Player, Name: "Almirante Nelson"},
		"JUGADOR:Mu\xf1oz":          {Keyword: Player, Name: "Mu\xf1oz"},
		"INFO:Muñoz:3:2147483647":   {Keyword: Info, Name: "Muñoz", Won: 3, Lost: math.MaxInt32},
		"1":                         {Keyword: First},
		"2":                         {Keyword: Second},
		"JUGADA:4:7":                {Keyword: Shot, Cell: 4*9 + 7},
		"AGUA":                      {Keyword: Water},
		"IMPACTO:Portaviones:false": {Keyword: Impact, Ship: rules.Carrier},
		"IMPACTO:Destructor:true":   {Keyword: Impact, Ship: rules.Destroyer, Sunk: true},
		"IMPACTO:Fragata:false":     {Keyword: Impact, Ship: rules.Frigate},
		"IMPACTO:Submarino:true":    {Keyword: Impact, Ship: rules.Submarine, Sunk: true},
		"FIN_JUEGO":                 {Keyword: End},
		"GANADOR:ana":               {Keyword: Winner, Name: "ana"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			if got, err := decode(line + end); err != nil || got != (Line{want, line + end}) {
				t.Errorf("%q is read as %#v, %v", line+end, got, err)
			}
		}
		if got := string(want.Append(nil)); got != line+"\n" {
			t.Errorf("%q is written as %q", line, got)
		}
	}
}

func TestAMalformedLineNamesItsRule(t *testing.T) {
	for line, rule := range map[string]string{
		"\n":                           "no empty lines",
		"HOLA\n":                       "one of the protocol's keywords",
		"jugador:ana\n":                "upper case",
		"JUGADOR ana\n":                "only a colon",
		"AGUA \n":                      "only a colon",
		"\x00\x0bJUGADOR:ana\n":        "starts with its keyword",
		"\ufeffJUGADOR:ana\n":          "byte-order mark",
		"JUGADOR\n":                    "JUGADOR has 2, and this line has 1",
		"JUGADA:0,0\n":                 "JUGADA has 3, and this line has 2",
		"AGUA:\n":                      "AGUA has 1, and this line has 2",
		"IMPACTO:Fragata\n":            "IMPACTO has 3",
		"JUGADA:9:0\n":                 "from 0 to 8",
		"JUGADA:0:-1\n":                "from 0 to 8",
		"JUGADA: 1:1\n":                "no spaces",
		"IMPACTO:Portaaviones:false\n": "spelled exactly",
		"IMPACTO::false\n":             "spelled exactly",
		"IMPACTO:Fragata:True\n":       "whether the ship sank",
		"INFO:ana:2147483648:0\n":      "32-bit",
		"GANADOR:\n":                   "not empty",
		"JUGADOR:ana":                  "line end",
		strings.Repeat("a", MaxLine+1): "at most 1024 bytes",
	} {
		got, err := decode(line)
		if broken := trace.AsViolation(err); broken == nil || !strings.Contains(broken.Rule, rule) || broken.Expected == "" {
			t.Errorf("%q gives %v, want a rule with %q", line, err, rule)
		}
		if want := line[:min(len(line), MaxLine)]; got.Raw != want {
			t.Errorf("%q keeps the bytes %q", line, got.Raw)
		}
	}
}

func TestNamesAreMadeSafeForTheWire(t *testing.T) {
	for name, want := range map[string]string{
		"":                 "?",
		"\x1b":             "?",
		"a:b":              "a?b",
		"a\r\nGANADOR":     "a  GANADOR",
		"\x1b[2J\u202eé":   "[2Jé",
		"\xf1\x1b\x9b\r\n": "\xf1????",
	} {
		if got := wireName(name); got != want {
			t.Errorf("%q is sent as %q, want %q", name, got, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add([]byte("JUGADOR:a:b\r\nINFO:\xf1:3:1\n1\nJUGADA:08:0\nAGUA\nIMPACTO:Fragata:true\nFIN_JUEGO\nGANADOR:\x1b\nJUG"))
	f.Add([]byte("INFO:" + strings.Repeat("ñ", 505) + ":0:0\n" + strings.Repeat("x", 2000)))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var seen []byte
		for decoder := NewDecoder(bytes.NewReader(stream)); ; {
			line, err := decoder.Next()
			if seen = append(seen, line.Raw...); errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				if broken := trace.AsViolation(err); broken == nil || broken.Rule == "" || broken.Expected == "" {
					t.Fatalf("%q gives %v", line.Raw, err)
				}
				continue
			}
			want := line.Message
			if want.Keyword == Player || want.Keyword == Info || want.Keyword == Winner {
				want.Name = wireName(want.Name)
			}
			if again, err := decode(string(line.Append(nil))); err != nil || again.Message != want {
				t.Fatalf("%q comes back as %q, %v", line.Raw, again.Raw, err)
			}
			if utf8.ValidString(line.Name) && len(line.Name) <= maxName && want.Name != text.Clean(want.Name) {
				t.Fatalf("the name %q is sent as %q", line.Name, want.Name)
			}
		}
		if !bytes.Equal(seen, stream) {
			t.Fatalf("the lines of %q add up to %q", stream, seen)
		}
	})
}
