package dominoes

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	rules "parlor/games/dominoes"
)

func padded(s string, size int) string { return s + strings.Repeat("\x00", size-len(s)) }

// stale is a record of client E, whose buffer still holds what it last read.
func stale(command, leftover string) string {
	return (command + "\n\x00" + strings.Repeat(leftover, shortRecord))[:shortRecord]
}

func decode(chunks ...string) (texts []string, framing Framing) {
	var decoder Decoder
	for _, chunk := range chunks {
		for _, frame := range decoder.Decode(nil, []byte(chunk)) {
			if frame.TooLong {
				frame.Text = "(too long)"
			}
			texts = append(texts, frame.Text)
		}
	}
	return texts, decoder.Framing()
}

func TestDecoderFindsCommandsAndFraming(t *testing.T) {
	long := strings.Repeat("x", MaxMessage)
	for name, test := range map[string]struct {
		wire    string
		want    []string
		framing Framing
	}{
		"silence":               {"", nil, Unknown},
		"netcat":                {"AYUDA\n\n  SALIR \n", []string{"AYUDA", "SALIR"}, Lines},
		"telnet":                {"AYUDA\r\nSALIR\r\n", []string{"AYUDA", "SALIR"}, Lines},
		"A":                     {padded("AYUDA", 250) + padded("SALIR", 250), []string{"AYUDA", "SALIR"}, Padded},
		"B and its short SALIR": {padded("AYUDA\n", 250) + "SALIR\x00", []string{"AYUDA", "SALIR"}, PaddedLines},
		"E":                     {stale("AYUDA", "SALIR\n") + stale("", "SALIR\n") + stale("A", "x"), []string{"AYUDA", "A"}, Short},
		"a long record":         {padded(long[:120], 250) + padded("B", 250), []string{long[:120], "B"}, Padded},
		"empty records":         {padded("", 1000), nil, Padded},
		"the longest line":      {long + "\n", []string{long}, Lines},
		"one byte more":         {long + "x\nAYUDA\n", []string{"(too long)", "AYUDA"}, Lines},
		"far more":              {strings.Repeat(long, 9) + "\nAYUDA\n", []string{"(too long)", "AYUDA"}, Lines},
	} {
		for _, chunks := range [][]string{{test.wire}, strings.Split(test.wire, "")} {
			if got, framing := decode(chunks...); !slices.Equal(got, test.want) || framing != test.framing {
				t.Errorf("%s in %d pieces: got %q as %v, want %q as %v", name, len(chunks), got, framing, test.want, test.framing)
			}
		}
	}
}

func TestFramingsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		framing := rapid.SampledFrom([]Framing{Lines, Short, Padded, PaddedLines}).Draw(t, "framing")
		commands := rapid.SliceOfN(rapid.StringMatching(`[A-Zñ|,]{1,45}`), 1, 5).Draw(t, "commands")
		var wire []byte
		for _, command := range commands {
			wire = framing.AppendCommand(wire, command)
		}
		if got, seen := decode(string(wire)); !slices.Equal(got, commands) || seen != framing {
			t.Fatalf("got %q as %v", got, seen)
		}
		reply := Reply(rapid.StringMatching(`[a-zñ ]{0,124}`).Draw(t, "reply"))
		if got, err := NewReplyReader(bytes.NewReader(framing.AppendReply(nil, reply))).Read(); got != reply || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestAFullBoardTakesTwoShortRecords(t *testing.T) {
	board := listTiles(boardWord, make([]rules.Tile, 28)...)
	if got, want := string(Short.AppendReply(nil, board)), padded(string(board[:99]), 100)+padded(string(board[99:])+"\n", 100); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseCommand(t *testing.T) {
	ana := Command{Keyword: Register, Name: "ana", Password: "-p"}
	for line, want := range map[string]Command{
		"USUARIO\t ana":         {Keyword: User, Name: "ana"},
		"PASSWORD año":          {Keyword: Password, Password: "año"},
		"REGISTRO -u ana -p -p": ana,
		"REGISTRO –u ana –p -p –d Ana Gil –c X": ana,
		"COLOCAR-FICHA |2|6|,izquierda":         {Keyword: Place, Tile: rules.Tile{2, 6}, End: rules.Left},
		"COLOCAR-FICHA |0|0|, DER":              {Keyword: Place, End: rules.Right},
		"SALIR":                                 {Keyword: Quit},
	} {
		if got, err := ParseCommand(line); got != want || err != nil {
			t.Errorf("%q: got %#v, %v", line, got, err)
		}
	}
	for line, rule := range map[string]string{
		"salir":                           "upper case",
		"STATS":                           "keywords",
		"SALIR ya":                        "stands alone",
		"USUARIO":                         "one word, not 0",
		"PASSWORD a b":                    "one word, not 2",
		"REGISTRO ana x":                  "-u",
		"REGISTRO -u ana gil -p x":        "-p",
		"REGISTRO -u ana -p x y":          "only -d and -c",
		"COLOCAR-FICHA |1|2| derecha":     "no comma",
		"COLOCAR-FICHA 1-2,derecha":       "three bars",
		"COLOCAR-FICHA |7|2|,derecha":     "0 to 6",
		"COLOCAR-FICHA |-|2|,derecha":     "0 to 6",
		"COLOCAR-FICHA |1|2|,arriba":      "izquierda or derecha",
		"COLOCAR-FICHA |1|2|,derecha hoy": "one word",
	} {
		if _, err := ParseCommand(line); err == nil || !strings.Contains(err.Error(), rule) {
			t.Errorf("%q: got %v, want a rule with %q", line, err, rule)
		}
	}
}

func TestReplyReaderNamesBrokenReplies(t *testing.T) {
	replies := NewReplyReader(strings.NewReader("Desconexion servidor\r\n" + strings.Repeat("x", 260)))
	if reply, err := replies.Read(); !reply.Closing() || err != nil {
		t.Errorf("got %q, %v", reply, err)
	}
	for _, want := range []error{ErrLongReply, io.ErrUnexpectedEOF, io.EOF} {
		if reply, err := replies.Read(); !errors.Is(err, want) || reply.Closing() {
			t.Errorf("got %q, %v; want %v", reply, err, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(stale("AYUDA", "SALIR\n")+padded("SALIR\n", 250), uint(7))
	f.Add(strings.Repeat("x", 300)+"\r\nA\x00", uint(250))
	f.Fuzz(func(t *testing.T, wire string, at uint) {
		at %= uint(len(wire) + 1)
		whole, framing := decode(wire)
		if split, same := decode(wire[:at], wire[at:]); !slices.Equal(split, whole) || same != framing {
			t.Fatalf("whole: %q as %v; split: %q as %v", whole, framing, split, same)
		}
		for _, text := range whole {
			if text == "" || len(text) > MaxMessage || strings.ContainsAny(text, "\n\x00") {
				t.Fatalf("decoded %q", text)
			}
		}
	})
}

func FuzzParseCommand(f *testing.F) {
	for _, keyword := range keywords() {
		f.Add(keyword.usage())
	}
	f.Add("COLOCAR-FICHA |6|2|, Izq")
	f.Fuzz(func(t *testing.T, line string) {
		if command, err := ParseCommand(line); err == nil {
			if again, err := ParseCommand(command.String()); again != command || err != nil {
				t.Fatalf("%#v came back as %#v, %v", command, again, err)
			}
		}
	})
}

func FuzzReplyReader(f *testing.F) {
	f.Add(padded("+OK. Turno de partida\n", 250) + "x")
	f.Fuzz(func(t *testing.T, wire string) {
		replies := NewReplyReader(strings.NewReader(wire))
		for range len(wire) + 1 {
			reply, err := replies.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if len(reply) > MaxMessage+1 || strings.ContainsAny(string(reply), "\n\x00") {
				t.Fatalf("read %q", reply)
			}
		}
		t.Fatal("more replies than bytes")
	})
}

func FuzzNotice(f *testing.F) {
	f.Add("TAB\x00LERO FICHAS ++Ok. Desconexion procesada\n+OK. Partida Finalizada. \xff")
	f.Add(strings.Repeat("ñ", 300) + strings.Repeat(" palabra", 90))
	f.Fuzz(func(t *testing.T, notice string) {
		for framing := range PaddedLines + 1 {
			for _, reply := range framing.notice(notice) {
				wire := string(framing.AppendReply(nil, reply))
				if len(reply) > 248 || framing == Unknown && len(wire) > 99 || !utf8.ValidString(wire) || strings.Count(wire, "\n") != 1 {
					t.Fatalf("%v: %q", framing, wire)
				}
				for _, trigger := range []Reply{boardWord, handWord, goodbyeC, "+OK. Partida Finalizada.", "\x00"} {
					if strings.Contains(string(reply), string(trigger)) {
						t.Fatalf("%q holds %q", reply, trigger)
					}
				}
			}
		}
	})
}
