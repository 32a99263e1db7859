package plain

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlor/games/text"
)

func readAll(input string) (lines []string) {
	for in := strings.NewReader(input); ; {
		switch line, err := readLine(in, io.Discard); {
		case errors.Is(err, io.EOF):
			return lines
		case err != nil:
			lines = append(lines, err.Error())
		case line != "":
			lines = append(lines, line)
		}
	}
}

func TestLinesAreTheSameHoweverTheyEnd(t *testing.T) {
	want := []string{"b2", "6-2 left", "say ¡hola!"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 200 {
		input := pick("", "\ufeff", "\n")
		for _, line := range want {
			input += pick("", " ", "x\b") + line + pick("", "\t") + pick("\n", "\r\n", "\r", "\n\n")
		}
		if got := readAll(strings.TrimRight(input, pick("", "\r\n"))); !slices.Equal(got, want) {
			t.Fatalf("%q gave %q", input, got)
		}
	}
}

func TestALongLineIsRefusedAndTheNextIsRead(t *testing.T) {
	if got := readAll(strings.Repeat("x", 1<<20) + "\nb2\n"); !slices.Equal(got, []string{errLongLine.Error(), "b2"}) {
		t.Errorf("got %.100q", got)
	}
}

func TestOrders(t *testing.T) {
	for line, want := range map[string]order{"RESIGN": {Do: "resign"}, "say hi there": {Say: "hi there"}, "b": {Move: "b"}} {
		if got := parseText(line); got != want {
			t.Errorf("%q is %+v", line, got)
		}
	}
	for _, line := range []string{`b2`, `{}`, `{"mvoe":"b2"}`, `{"move":"b2","say":"x"}`, `{"do":"fly"}`, `{"move":"a1"}{"move":"a2"}`} {
		if got, err := parseJSON(line); err == nil {
			t.Errorf("%s was taken for %+v", line, got)
		}
	}
}

func FuzzInput(f *testing.F) {
	f.Add("b2\r\n{\"do\":\"quit\"}\nsay \x1b[2J\x7f\xff")
	f.Fuzz(func(t *testing.T, input string) {
		for _, line := range readAll(input) {
			if line != text.Clean(line) || len(line) > maxLine+4 || parseText(line) == (order{}) {
				t.Fatalf("%q gave the line %q", input, line)
			}
			if o, err := parseJSON(line); (err == nil) == (o == order{}) {
				t.Fatalf("%q gave %+v and %v", line, o, err)
			}
		}
	})
}
