package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
)

func decode(d *decoder, at time.Duration, chunks ...string) (got []string) {
	for _, chunk := range chunks {
		d.feed([]byte(chunk), time.Unix(0, 0).Add(at), func(msg tea.Msg) {
			got = append(got, fmt.Sprint(msg))
		})
	}
	return got
}

func bytewise(s string) (chunks []string) {
	for i := range len(s) {
		chunks = append(chunks, s[i:i+1])
	}
	return chunks
}

func TestInputMeansTheSameHoweverItIsSplit(t *testing.T) {
	const input = "a\x1b[A\x1bOB日\r\n\n\b\x1b[<0;3;4M\x1b[<0;3;4m\x1b[200~q\r\x1b[A\x1b[201~\x1by\x1b[?1;2c\x9b\x1b[5~"
	want := []string{"a", "up", "down", "日", "enter", "enter", "backspace", "left", "q\r\x1b[A", "alt+y", "pgup"}
	for _, chunks := range [][]string{{input}, bytewise(input)} {
		if got := decode(new(decoder), 0, chunks...); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALateTailIsStillAnArrow(t *testing.T) {
	d := new(decoder)
	decode(d, 0, "\x1b")
	d.flushEscape(func(tea.Msg) {})
	if got := decode(d, 80*time.Millisecond, "[A"); !slices.Equal(got, []string{"up"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnEndlessPasteIsBoundedAndGivesTheKeyboardBack(t *testing.T) {
	d := new(decoder)
	got := decode(d, 0, append([]string{"\x1b[200~"}, slices.Repeat([]string{strings.Repeat("q\r", 128)}, 4096)...)...)
	if len(got) > 0 || len(d.paste)+len(d.held) > maxPaste+maxSequence {
		t.Fatalf("got %d messages and kept %d bytes", len(got), len(d.paste)+len(d.held))
	}
	if got := decode(d, time.Minute, "x"); !slices.Equal(got, []string{"x"}) {
		t.Errorf("got %q", got)
	}
}

func TestCtrlCEndsAPasteThatDoesNot(t *testing.T) {
	d := new(decoder)
	decode(d, 0, "\x1b[200~text")
	if got := decode(d, time.Second, "\x03"); !slices.Equal(got, []string{"ctrl+c"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add("a\x1b[1;5A\x1b[M !!\x1b[200~x\x1b[201~\x1b[27;5;13~\x1b[[A\xe6\x97")
	f.Fuzz(func(t *testing.T, input string) {
		d := new(decoder)
		whole, split := decode(d, 0, input), decode(new(decoder), 0, bytewise(input)...)
		if !slices.Equal(whole, split) || len(d.held) > maxSequence {
			t.Fatalf("whole %q, split %q, held %q", whole, split, d.held)
		}
	})
}
