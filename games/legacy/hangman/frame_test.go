package hangman

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	rules "parlor/games/hangman"
	"parlor/games/trace"
)

func TestFramesOnTheWire(t *testing.T) {
	longest := strings.Repeat("a", rules.MaxLength)
	for wire, frame := range map[string]Frame{
		"\x05\x00\x04g___":       {Left: 5, Word: "g___"},
		"\x85\x00\x04gato":       {Over: true, Left: 5, Word: "gato"},
		"\x80\x00\x04gato":       {Over: true, Word: "gato"},
		"\xff\xff\xff" + longest: {Over: true, Left: rules.MaxAttempts, Word: longest},
	} {
		if got := string(frame.Bytes()); got != wire {
			t.Errorf("%v is sent as %.20q", frame, got)
		}
		if got, err := ReadFrame(iotest.OneByteReader(strings.NewReader(wire))); err != nil || got != frame {
			t.Errorf("%.20q is read as %v, %v", wire, got, err)
		}
	}
}

func wantViolation(t *testing.T, err error, want string) {
	t.Helper()
	if violation, ok := errors.AsType[*trace.Violation](err); ok != (want != "") || ok && !strings.Contains(violation.Error(), want) {
		t.Errorf("got %v, want a violation with %q", err, want)
	}
}

func TestShortFrames(t *testing.T) {
	if _, err := ReadFrame(strings.NewReader("")); !errors.Is(err, io.EOF) {
		t.Errorf("an empty stream: %v", err)
	}
	_, err := ReadFrame(strings.NewReader("\x05\x00"))
	wantViolation(t, err, "3 bytes, not 2")
	_, err = ReadFrame(strings.NewReader("\x05\x00\x04"))
	wantViolation(t, err, "4 bytes, not 0")

	_, err = ReadFrame(io.MultiReader(strings.NewReader("\x05\x04\x00____"), iotest.ErrReader(os.ErrDeadlineExceeded)))
	wantViolation(t, err, "high one first; expected 1024 bytes, not 4")
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the time-out is lost: %v", err)
	}
}

func TestCheckOpening(t *testing.T) {
	for frame, want := range map[Frame]string{
		{Left: 5, Word: "____"}:             "",
		{Over: true, Left: 5, Word: "____"}: "in play",
		{Word: "____"}:                      "some attempts",
		{Left: 5}:                           "has letters",
		{Left: 5, Word: "____\x00"}:         "no terminator",
	} {
		wantViolation(t, frame.CheckOpening(), want)
	}
}

func TestCheckReply(t *testing.T) {
	playing := func(left int, word string) Frame { return Frame{Left: left, Word: word} }
	over := func(left int, word string) Frame { return Frame{Over: true, Left: left, Word: word} }
	for _, c := range []struct {
		before Frame
		guess  byte
		reply  Frame
		want   string
	}{
		{playing(5, "c___"), 'a', playing(5, "ca_a"), ""},
		{playing(5, "c___"), 'c', playing(5, "c___"), ""},
		{playing(5, "c___"), '_', playing(4, "c___"), ""},
		{playing(5, "c___"), '\n', playing(5, "c___"), ""},
		{playing(5, "ca_a"), 's', over(5, "casa"), ""},
		{playing(1, "c___"), 'x', over(0, "casa"), ""},
		{playing(5, "c___"), 'a', playing(5, "ca_a_"), "keeps its length"},
		{playing(5, "c___"), 'x', playing(5, "c___"), "costs one attempt"},
		{playing(5, "c___"), 'c', playing(4, "c___"), "is free"},
		{playing(5, "c___"), 'a', playing(5, "_a_a"), "stays"},
		{playing(5, "c___"), 'a', playing(5, "cas_"), "only itself"},
		{playing(5, "ca__"), 'a', playing(5, "ca_a"), "all of its places"},
		{playing(1, "c___"), 'x', over(0, "c___"), "shows the whole word"},
		{playing(1, "c___"), 'x', playing(0, "c___"), "bit 7"},
		{playing(5, "ca_a"), 's', playing(5, "casa"), "bit 7"},
	} {
		wantViolation(t, c.before.CheckReply(c.guess, c.reply), c.want)
	}
}

func FuzzReadFrame(f *testing.F) {
	f.Add([]byte("\x05\x00\x04____\x05\x00\x04g___\x80\x00\x04gato"), byte('g'))
	f.Fuzz(func(t *testing.T, data []byte, guess byte) {
		var before Frame
		for stream := bytes.NewBuffer(data); ; {
			rest := stream.Bytes()
			frame, err := ReadFrame(stream)
			if err != nil {
				if _, short := errors.AsType[*trace.Violation](err); short != (len(rest) > 0) {
					t.Fatalf("%q gives %v", rest, err)
				}
				return
			}
			if taken := rest[:len(rest)-stream.Len()]; !bytes.Equal(frame.Bytes(), taken) {
				t.Fatalf("%q is read as %v", taken, frame)
			}
			if before.CheckReply(guess, frame) == nil && frame.Left > before.Left {
				t.Fatalf("%v may follow %v", frame, before)
			}
			before = frame
		}
	})
}
