package admin

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/trace"
)

func TestSpans(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "90m": 90 * time.Minute, "1.5h": 90 * time.Minute, "7D": 7 * day, "2w1d12h": 15*day + 12*time.Hour, "36500d": maxSpan,
	} {
		if s := new(span); s.UnmarshalText([]byte(text)) != nil || time.Duration(*s) != want {
			t.Errorf("%s is %v, want %v", text, s, want)
		}
	}
	for _, text := range []string{"", "7", "d", "-1h", "1d-1h", "1.5d", "1h1d", "36500d1s", "9999w", "2562047h", "1y"} {
		if new(span).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzSpan(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		f.Add(span(random.Int64N(int64(maxSpan)) >> random.IntN(32)).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, again span
		if first.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := again.UnmarshalText([]byte(first.String())); err != nil || again != span(time.Duration(first).Round(time.Second)) {
			t.Errorf("%q is %v, which reads back as %v (%v)", text, first, again, err)
		}
	})
}

func TestAShutdownWarnsAsItNearsAndCanBeCalledOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		events := make(chan string, 100)
		note := func(what string) { events <- fmt.Sprint(span(time.Since(began)), " ", what) }
		desk := NewDesk(Server{Stop: func() { note("stop") }})
		go desk.countDown(t.Context(), note)
		desk.schedule(t.Context(), began.Add(5*time.Second))
		desk.schedule(t.Context(), time.Time{})
		desk.schedule(t.Context(), began.Add(20*time.Minute))
		time.Sleep(time.Hour)
		var got []string
		for len(events) > 0 {
			got = append(got, <-events)
		}
		want := []string{
			"0s The server shuts down in 5s.", "0s The shutdown has been called off.", "0s The server shuts down in 20m.",
			"10m The server shuts down in 10m.", "19m The server shuts down in 1m.", "19m50s The server shuts down in 10s.", "20m stop",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	})
}

func TestATranscriptReadsAsAStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log trace.Log
		peer := log.Open("hangman", netip.MustParseAddrPort("192.0.2.1:4000"), nil)
		peer.Sent([]byte("HELLO\n"), "the greeting")
		time.Sleep(1500 * time.Millisecond)
		peer.Received([]byte("a\r\n"), "a guess")
		peer.Warn(&trace.Violation{Rule: "a line ends in LF", Expected: "no CR"})
		peer.Refused([]byte("\x1b"), &trace.Violation{Rule: "a guess is a letter", Expected: "a to z"})
		for range 403 {
			peer.Note("waiting")
		}
		peer.Close()
		story := func(c tracing) string {
			var out strings.Builder
			connections, _ := c.read(&log, 0)
			if err := (&narrator{out: bufio.NewWriter(&out), skipping: c.Faults}).tell(connections); err != nil {
				t.Fatal(err)
			}
			return out.String()
		}
		const want = `#1 hangman: 192.0.2.1:4000, connected 2000-01-01 00:00:00 UTC
  00:00:01.500  client >  a\r\n                                 # a guess
  00:00:01.500  WARNING   a line ends in LF
                expected  no CR
  00:00:01.500  client >  \x1b
                REFUSED   a guess is a letter
                expected  a to z
  00:00:01.500  VERDICT   1 violation, 1 warning; left early
`
		if got := story(tracing{Faults: true}); got != want {
			t.Errorf("got\n%s", got)
		}
		if got := story(tracing{}); !strings.Contains(got, "00:00:00.000  server <  HELLO") || !strings.Contains(got, "no longer kept: 7 lines") {
			t.Errorf("got\n%s", got)
		}
	})
}
