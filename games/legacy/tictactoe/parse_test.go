package tictactoe

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	rules "parlor/games/tictactoe"
	"parlor/games/trace"
)

const compactMove = "SEND ETTTP/1.0\r\nHost:127.0.0.1\r\nNew-Move:(1,2)\r\n\r\n"

func TestBytesAreCompact(t *testing.T) {
	for want, message := range map[string]Message{
		compactMove: {Verb: Send, Header: NewMove, Cell: 5},
		"SEND ETTTP/1.0\r\nHost:127.0.0.1\r\nFirst-Move:YOU\r\n\r\n": {Verb: Send, Header: FirstMove, Party: You},
		"ACK ETTTP/1.0\r\nHost:127.0.0.1\r\nNew-Move:(2,0)\r\n\r\n":  {Verb: Ack, Header: NewMove, Cell: 6},
		"RESULT ETTTP/1.0\r\nHost:127.0.0.1\r\nWinner:ME\r\n\r\n":    {Verb: Result, Header: Winner, Party: Me},
		"ACK": {Verb: Ack},
		".":   {Verb: Defeat},
	} {
		if got := string(message.Bytes()); got != want {
			t.Errorf("%v is spelled %q, want %q", message, got, want)
		}
	}
}

func everyMessage() []Message {
	messages := []Message{{Verb: Ack}, {Verb: Defeat}}
	for _, verb := range []Verb{Send, Ack, Result} {
		for cell := range rules.Cell(rules.Size * rules.Size) {
			messages = append(messages, Message{Verb: verb, Header: NewMove, Cell: cell})
		}
		for _, party := range []Party{Me, You, Draw} {
			messages = append(messages, Message{Verb: verb, Header: FirstMove, Party: party}, Message{Verb: verb, Header: Winner, Party: party})
		}
	}
	return messages
}

func TestAnyTwoMessagesInOneReadComeApart(t *testing.T) {
	for _, first := range everyMessage() {
		for _, second := range everyMessage() {
			data := append(first.Bytes(), second.Bytes()...)
			for _, want := range []Message{first, second} {
				got, err := parse(data, true)
				if err != nil || got.Message != want || len(got.Raw) != len(want.Bytes()) || got.Quirks != nil {
					t.Fatalf("parse(%q) = %+v, %v; want %v", data, got, err, want)
				}
				data = data[len(got.Raw):]
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ input, quirk string }{
		{"SEND ETTTP/1.0\r\nHost: 127.0.0.1\r\nNew-Move: (1, 2)\r\n\r\n", ""},
		{"SEND ETTTP/1.0 \r\n Host : 127.0.0.1 \r\n New-Move : ( 1 , 2 ) \r\n\r\n ", ""},
		{"\n \r\n" + compactMove + "\n", ""},
		{strings.TrimSpace(compactMove), "ends with an empty line"},
		{strings.ReplaceAll(compactMove, "\r", ""), "ends in CR LF"},
		{strings.Replace(compactMove, loopback, "10.0.0.7\x1b", 1), `not "10.0.0.7\x1b"`},
	} {
		got, err := parse([]byte(c.input), false)
		if want := (Message{Verb: Send, Header: NewMove, Cell: 5}); err != nil || got.Message != want || len(got.Raw) != len(c.input) {
			t.Errorf("parse(%q) = %+v, %v", c.input, got, err)
		}
		if quirks := fmt.Sprint(got.Quirks); !strings.Contains(quirks, c.quirk) || c.quirk == "" && got.Quirks != nil {
			t.Errorf("parse(%q) has quirks %q, want %q", c.input, quirks, c.quirk)
		}
		for n := range strings.Index(c.input, ")") + 1 {
			if _, err := parse([]byte(c.input[:n]), false); !errors.Is(err, errIncomplete) {
				t.Errorf("parse(%q) = %v, want it incomplete", c.input[:n], err)
			}
		}
	}
}

func TestBareAckNeedsSilence(t *testing.T) {
	for _, input := range []string{"ACK", "ACK ", "ACK\r\n"} {
		if _, err := parse([]byte(input), false); !errors.Is(err, errIncomplete) {
			t.Errorf("%q before silence: %v", input, err)
		}
		if got, err := parse([]byte(input), true); err != nil || got.Message != (Message{Verb: Ack}) {
			t.Errorf("%q after silence: %v, %v", input, got, err)
		}
	}
}

func TestViolationsNameTheRule(t *testing.T) {
	const head = "SEND ETTTP/1.0\r\nHost:127.0.0.1\r\n"
	for input, want := range map[string]string{
		"G":                                     `starts with its verb, in capitals; expected SEND, ACK or RESULT, not "G"`,
		"send":                                  "starts with its verb",
		"SENDETTTP":                             "a space follows the verb",
		"SEND ETTTP/1.1":                        `expected "ETTTP/1.0", not "ETTTP/1.1"`,
		"ACK\r\nHost":                           "a space follows the verb",
		`SEND ETTTP/1.0\r\nHost`:                "typed backslash-r",
		"SEND ETTTP/1.0\r\nNew-Move":            "the second line is the Host header",
		"SEND ETTTP/1.0\r\nHost 1":              "a colon follows Host",
		head + "Move":                           "First-Move, New-Move or Winner",
		head + "New-Move=":                      "a colon follows New-Move",
		head + "New-Move:(0,3)":                 `each from 0 to 2; expected a cell such as (1,2), not "(0,3)"`,
		head + "New-Move:(5,1)\r\n\r\n":         `such as (1,2), not "(5,1)"`,
		head + "Winner:me\r\n\r\n":              `ME or YOU, not "me"`,
		head + "New-Move:(-1,0)":                "each from 0 to 2",
		head + "New-Move:(10,0)":                "each from 0 to 2",
		head + "New-Move:__import__":            "each from 0 to 2",
		head + "First-Move:0":                   "ME or YOU",
		strings.Repeat(" ", maxMessage):         "at most 1024 bytes",
		"ACK" + strings.Repeat(" ", maxMessage): "at most 1024 bytes",
		"SEND ETTTP/1.0\r\nHost:" + strings.Repeat("a", 1<<20): "at most 1024 bytes",
	} {
		_, err := parse([]byte(input), true)
		if violation, ok := errors.AsType[*trace.Violation](err); !ok || !strings.Contains(violation.Error(), want) {
			t.Errorf("parse(%.60q) = %v, want a violation with %q", input, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, message := range everyMessage()[:6] {
		f.Add(append(message.Bytes(), compactMove...), uint8(20))
	}
	f.Add([]byte(" RESULT  ETTTP/1.0 \n Host : x\n Winner : DRAW"), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, cut uint8) {
		got, err := parse(data, true)
		_, refused := errors.AsType[*trace.Violation](err)
		switch {
		case err == nil:
			if again, err := parse(got.Bytes(), true); err != nil || again.Message != got.Message {
				t.Fatalf("%v was read back as %v, %v", got, again, err)
			}
			if len(got.Raw) < 1 || len(got.Raw) > min(len(data), maxMessage) {
				t.Fatalf("took %d of %d bytes", len(got.Raw), len(data))
			}
		case !refused && len(data) >= maxMessage:
			t.Fatalf("still waits after %d bytes", len(data))
		}
		// Where TCP happens to cut the stream changes no verdict.
		early, earlyErr := parse(data[:min(int(cut), len(data))], false)
		if !errors.Is(earlyErr, errIncomplete) && (early.Message != got.Message || (earlyErr != nil) != refused) {
			t.Fatalf("the first %d bytes give %v, %v; all give %v, %v", cut, early, earlyErr, got, err)
		}
	})
}
