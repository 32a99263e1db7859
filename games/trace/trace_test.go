package trace

import (
	"encoding/json"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func begin(log *Log, game string) *Transcript {
	return log.Open(game, netip.MustParseAddrPort("127.0.0.1:5"), func(kind Kind, bytes []byte) string {
		return fmt.Sprintf("%s %d bytes", kind, len(bytes))
	})
}

func only(t *testing.T, log *Log) Connection {
	t.Helper()
	connections, _ := log.Read("", 0)
	if len(connections) != 1 {
		t.Fatalf("the log holds %d connections", len(connections))
	}
	return connections[0]
}

func TestAConnectionReadsAsSafeJSON(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log Log
		transcript, buffer := begin(&log, "hangman"), []byte("a\r\n")
		transcript.SetName("an\x1ba")
		transcript.Received(buffer, "")
		buffer[0] = 0x9b
		transcript.Refused(buffer, &Violation{Rule: "no\u202e", Expected: "y\x07es"})
		time.Sleep(time.Second)
		transcript.Sent(nil, "b\x1bye")
		transcript.Close()
		transcript.Note("too late")
		got, err := json.Marshal(only(t, &log))
		start, _ := time.Now().Add(-time.Second).MarshalText()
		end, _ := time.Now().MarshalText()
		want := strings.NewReplacer("START", string(start), "END", string(end)).Replace(
			`{"id":1,"game":"hangman","peer":"127.0.0.1:5","name":"ana","opened":"START","closed":"END","outcome":"left early",` +
				`"violations":1,"warnings":0,"verdict":"1 violation","dropped":0,"entries":[` +
				`{"number":1,"time":"START","kind":"received","bytes":"a\\r\\n","meaning":"received 3 bytes"},` +
				`{"number":2,"time":"START","kind":"refused","bytes":"\\x9b\\r\\n","rule":"no","expected":"yes"},` +
				`{"number":3,"time":"END","kind":"sent","meaning":"bye"}]}`)
		if err != nil || string(got) != want {
			t.Errorf("got  %s (%v)\nwant %s", got, err, want)
		}
	})
}

func TestVerdicts(t *testing.T) {
	a, b := &Violation{Rule: "a"}, &Violation{Rule: "b"}
	for want, write := range map[string]func(*Transcript){
		"still open":              func(t *Transcript) { t.Finish() },
		"still open, 1 violation": func(t *Transcript) { t.Refused(nil, a) },
		"finished cleanly":        func(t *Transcript) { t.Finish(); t.CutShort("shutdown"); t.Close() },
		"cut short":               func(t *Transcript) { t.CutShort("shutdown"); t.Close() },
		"left early, 2 warnings":  func(t *Transcript) { t.Warn(a); t.Warn(b); t.Warn(a); t.Close() },
		"2 violations, 1 warning": func(t *Transcript) { t.Refused(nil, a); t.Refused(nil, a); t.Warn(b); t.Finish(); t.Close() },
	} {
		var log Log
		write(begin(&log, "g"))
		if got := only(t, &log).Verdict; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALongTranscriptKeepsItsStartItsEndAndItsFirstFaults(t *testing.T) {
	const total = 10_000
	var log Log
	transcript := begin(&log, "g")
	for n := 1; n <= total; n++ {
		if n > 1000 && n <= 2000 {
			transcript.Refused(nil, &Violation{Rule: strings.Repeat("r", 5000)})
		} else {
			transcript.Received([]byte(strings.Repeat("x", 1000)), "")
		}
	}
	c := only(t, &log)
	if kept := keptStart + keptFaults + keptEnd; len(c.Entries) != kept || c.Dropped != total-kept || c.Violations != 1000 {
		t.Fatalf("%d entries, %d dropped, %d violations", len(c.Entries), c.Dropped, c.Violations)
	}
	for i, e := range c.Entries {
		want := i + 1
		if i >= keptStart+keptFaults {
			want += c.Dropped
		} else if i >= keptStart {
			want += 1000 - keptStart
		}
		if e.Number != want {
			t.Fatalf("entry %d has number %d, want %d", i, e.Number, want)
		}
	}
	if got, rule := c.Entries[0].Bytes, c.Entries[keptStart].Rule; got != strings.Repeat("x", maxBytes)+`\{744 more}` || len(rule) != maxText {
		t.Errorf("kept %q, and a rule of %d bytes", got, len(rule))
	}
}

func TestAFloodDisplacesOnlyItsOwnGameAndClosedConnectionsFirst(t *testing.T) {
	var log Log
	begin(&log, "quiet").Close()
	playing := begin(&log, "busy")
	for range 10 * maxTranscripts {
		begin(&log, "busy").Close()
	}
	busy, _ := log.Read("busy", 0)
	all, _ := log.Read("", 0)
	if len(busy) != maxTranscripts || busy[0].ID != playing.ID() || len(all) != maxTranscripts+1 || all[0].Game != "quiet" {
		t.Fatalf("kept %d of %d, from ID %d", len(busy), len(all), busy[0].ID)
	}
	for range maxTranscripts {
		begin(&log, "busy")
	}
	if playing.Note("still here"); len(playing.start) != 0 {
		t.Error("a transcript that has left the log still grows")
	}
}

func TestAFollowerSeesEverythingOnce(t *testing.T) {
	const writers = 8
	var log Log
	var writing sync.WaitGroup
	defer writing.Wait()
	for range writers {
		writing.Go(func() {
			transcript := begin(&log, "g")
			for range keptStart + keptEnd {
				transcript.Note("n")
			}
			transcript.Close()
		})
	}
	var connections []Connection
	var cursor Cursor
	seen := map[uint64]int{}
	for closed := 0; closed < writers; {
		connections, cursor = log.Read("g", cursor)
		for _, c := range connections {
			for _, e := range c.Entries {
				if seen[c.ID]++; e.Number != seen[c.ID] {
					t.Fatalf("entry %d came in place of %d", e.Number, seen[c.ID])
				}
			}
			if c.Outcome != StillOpen {
				if closed++; seen[c.ID] != keptStart+keptEnd {
					t.Fatalf("the verdict came after %d entries", seen[c.ID])
				}
			}
		}
	}
	if connections, _ = log.Read("g", cursor); len(connections) > 0 {
		t.Errorf("%d connections came again", len(connections))
	}
}

func TestEscape(t *testing.T) {
	got := Escape([]byte("a \\\t\x7f\xf1\x00\x00b" + strings.Repeat("\x00", 227) + "c"))
	if want := `a \\\t\x7f\xf1\x00\x00b\{227 NULs}c`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAViolationIsFoundInAWrappedError(t *testing.T) {
	broken := &Violation{Rule: "r", Expected: "e"}
	if err := fmt.Errorf("server: %w", broken); AsViolation(err) != broken || err.Error() != "server: r; expected e" || AsViolation(io.EOF) != nil {
		t.Errorf("%q gives %v", err, AsViolation(err))
	}
}
