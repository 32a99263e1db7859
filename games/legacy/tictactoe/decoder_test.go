package tictactoe

import (
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"parlor/games/trace"
)

func TestAPauseEndsOnlyABareAck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		go func() {
			for _, step := range []struct {
				bytes string
				pause time.Duration
			}{
				{"ACK", quietTime - 1}, {" ETTTP/1.0\r\nHost:127.0.0.1\r\nNew-Move:(0,1)", time.Hour},
				{"\r\n\r\nACK", quietTime + 1}, {"SEND ETT", time.Hour}, {compactMove[8:], 0},
			} {
				_, _ = io.WriteString(theirs, step.bytes) // a loss shows in what is decoded
				time.Sleep(step.pause)
			}
			_ = theirs.Close()
		}()
		got, _ := decodeAll(t, ours)
		if want := []Message{{Verb: Ack, Header: NewMove, Cell: 1}, {Verb: Ack}, {Verb: Send, Header: NewMove, Cell: 5}}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func decodeAll(t *testing.T, stream Stream) (messages []Message, violations int) {
	t.Helper()
	for decoder := NewDecoder(stream); ; {
		switch received, err := decoder.Next(); {
		case err == nil:
			messages = append(messages, received.Message)
		case trace.AsViolation(err) != nil:
			violations++
		case errors.Is(err, io.EOF):
			return messages, violations
		default:
			t.Fatal(err)
		}
	}
}

type neverQuiet struct{ io.Reader }

func (neverQuiet) SetReadDeadline(time.Time) error { return nil }

func FuzzDecoder(f *testing.F) {
	f.Add([]byte("ACK" + compactMove + "\n.ACK"))
	f.Add([]byte(compactMove + "junk" + compactMove))
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, violations := decodeAll(t, neverQuiet{bytes.NewReader(data)})
		if violations > 1 {
			t.Fatalf("%d violations in one stream", violations)
		}
		// In a longer stream, the reads decide which message the white space between two counts against.
		if len(data) < maxMessage {
			split, splitViolations := decodeAll(t, neverQuiet{iotest.OneByteReader(bytes.NewReader(data))})
			if !slices.Equal(whole, split) || violations != splitViolations {
				t.Fatalf("in one read %v, %d; byte by byte %v, %d", whole, violations, split, splitViolations)
			}
		}
	})
}
