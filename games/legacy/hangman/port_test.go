package hangman

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"parlor/games/hall"
	rules "parlor/games/hangman"
	"parlor/games/legacy/legacytest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// bench is a server with a hangman port.
type bench struct {
	*legacytest.Server
	*Port
	t *testing.T
}

func newBench(t *testing.T, options Options) bench {
	t.Helper()
	port, err := New(options)
	legacytest.Must(t, err)
	return bench{legacytest.New(t, rules.New()), port, t}
}

func (b bench) serve(listener net.Listener) {
	b.Go(func(ctx context.Context) { b.Port.Serve(ctx, listener, b.Config) })
}

func (b bench) listen() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	legacytest.Must(b.t, err)
	b.serve(listener)
	return listener.Addr().String()
}

// run serves on pipes, inside a synctest bubble.
func run(t *testing.T, name string, options Options, test func(t *testing.T, b bench, dial func() *legacytest.Client)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			b, pipes := newBench(t, options), legacytest.NewPipes()
			b.serve(pipes)
			test(t, b, func() *legacytest.Client { return pipes.Dial(t) })
		})
	})
}

func once(words ...string) Options { return Options{Words: words, Attempts: 5, Once: true} }

// expect reads frames, each written as its first byte in hex and its word: "05 g___".
func expect(c *legacytest.Client, frames ...string) {
	for _, frame := range frames {
		var first byte
		var word string
		if _, err := fmt.Sscanf(frame, "%x %s", &first, &word); err != nil {
			panic(err)
		}
		c.Expect(string([]byte{first, byte(len(word) >> 8), byte(len(word))}) + word)
	}
}

func guess(c *legacytest.Client, letters string, frames ...string) {
	for i, frame := range frames {
		c.Send(letters[i : i+1])
		expect(c, frame)
	}
}

func (b bench) wantSummary(want Summary) {
	b.t.Helper()
	select {
	case got := <-b.Done():
		if got != want {
			b.t.Errorf("the summary is %#v, want %#v", got, want)
		}
	case <-time.After(legacytest.Patience):
		b.t.Error("the port is not done")
	}
}

func TestWordsGoInOrderOfArrival(t *testing.T) {
	var words []string
	for length := range 40 {
		words = append(words, strings.Repeat("a", length+1))
	}
	b := newBench(t, once(words...))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	legacytest.Must(t, err)
	var clients []*legacytest.Client
	for range words {
		clients = append(clients, legacytest.Dial(t, listener.Addr().String()))
	}
	b.serve(listener)
	for i, c := range clients {
		expect(c, "05 "+strings.Repeat("_", i+1))
		c.HangUp()
	}
}

func TestTheCoursesCases(t *testing.T) {
	lost := []string{"04 ____", "03 ____", "02 ____", "01 ____", "80 gato"}
	run(t, "in order", once("gato", "gato", "casa", "gato", "gato"), func(_ *testing.T, b bench, dial func() *legacytest.Client) {
		for _, game := range []struct {
			letters string
			frames  []string
		}{
			{"gato", []string{"05 g___", "05 ga__", "05 gat_", "85 gato"}},
			{"ccccc", lost},
			{"caes", []string{"05 c___", "05 ca_a", "04 ca_a", "84 casa"}},
			{"cresr", lost},
			{"garto", []string{"05 g___", "05 ga__", "04 ga__", "04 gat_", "84 gato"}},
		} {
			c := dial()
			expect(c, "05 ____")
			guess(c, game.letters, game.frames...)
			c.ExpectClose()
			b.WantTrace(c, "finished cleanly", `in play: "____" (length 4), attempts left: 5`)
		}
		b.wantSummary(Summary{Wins: 3, Losses: 2})
	})
	if got := (Summary{Wins: 3, Losses: 2}).String(); got != "Resumen:\n\tVictorias: 3\n\tDerrotas: 2\n" {
		t.Errorf("the summary reads %q", got)
	}
}

func TestClientVariants(t *testing.T) {
	run(t, "what is no letter misses", once("gato"), func(_ *testing.T, b bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 ____")
		guess(c, "G\n\x00\xff_", "04 ____", "03 ____", "02 ____", "01 ____", "80 gato")
		c.ExpectClose()
		b.WantTrace(c, "finished cleanly, 5 warnings", "lower case", "end of a typed line", "terminator", "EOF", `"_" counts as a miss`)
	})
	run(t, "the rest of a typed line is answered", once("sol"), func(t *testing.T, b bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 ___")
		guess(c, "solar", "05 s__", "05 so_", "85 sol", "85 sol", "85 sol")
		since := time.Now()
		c.ExpectClose()
		if waited := time.Since(since); waited != quietTime {
			t.Errorf("closed after %v", waited)
		}
		b.WantTrace(c, "finished cleanly, 1 warning", "a frame with bit 7 set ends the game")
		b.wantSummary(Summary{Wins: 1})
	})
	run(t, "a stuck client is stopped", once("sol"), func(_ *testing.T, b bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 ___")
		for range 1 + maxRepeats {
			guess(c, "s", "05 s__")
		}
		for range 1 + maxExtras {
			guess(c, "s", "80 sol")
		}
		c.ExpectClose()
		b.WantTrace(c, "1 violation, 1 warning", "1000 repeats")
		b.wantSummary(Summary{Losses: 1})
	})
	run(t, "a silent client loses", once("sol"), func(_ *testing.T, b bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 ___")
		time.Sleep(b.Idle - 1)
		guess(c, "o", "05 _o_")
		time.Sleep(b.Idle)
		expect(c, "80 sol")
		c.ExpectClose()
		b.WantTrace(c, "left early", "no whole message for 1m0s")
		b.wantSummary(Summary{Losses: 1})
	})
	for name, reads := range map[string]int{"a hang-up is a loss": 6, "so is one inside a frame": 2} {
		run(t, name, once("sol"), func(t *testing.T, b bench, dial func() *legacytest.Client) {
			c := dial()
			if _, err := io.ReadFull(c.Conn, make([]byte, reads)); err != nil {
				t.Fatal(err)
			}
			c.HangUp()
			b.WantTrace(c, "left early")
			b.wantSummary(Summary{Losses: 1})
			synctest.Wait()
			if match, err := b.Hall.Store().Match(1); err != nil || match.Annulled || match.Winner != 1 {
				t.Errorf("saved as %+v, %v", match, err)
			}
		})
	}
}

func TestAGameEndedFromOutside(t *testing.T) {
	run(t, "by an admin", once("sol"), func(t *testing.T, b bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 ___")
		legacytest.Must(t, b.Hall.End(1, "an admin ended it"))
		time.Sleep(b.Idle / 2)
		guess(c, "s", "80 sol")
		c.ExpectClose()
		b.WantTrace(c, "cut short", "an admin ended it")
		b.wantSummary(Summary{})
	})
	run(t, "by a shutdown", Options{Words: []string{"sol"}, Attempts: 5}, func(_ *testing.T, b bench, dial func() *legacytest.Client) {
		quick, slow := dial(), dial()
		expect(quick, "05 ___")
		expect(slow, "05 ___")
		go b.Shutdown()
		synctest.Wait()
		guess(quick, "s", "80 sol")
		quick.ExpectClose()
		expect(slow, "80 sol")
		slow.ExpectClose()
		b.WantTrace(quick, "cut short", hall.ErrClosing.Error())
		b.WantTrace(slow, "cut short", hall.ErrClosing.Error())
	})
}

func TestWords(t *testing.T) {
	run(t, "start over, for many clients at once", Options{Words: []string{"a", "bb", "ccc"}, Attempts: 127},
		func(t *testing.T, b bench, dial func() *legacytest.Client) {
			var clients []*legacytest.Client
			for i := range 40 {
				clients = append(clients, dial())
				expect(clients[i], "7f "+"___"[:i%3+1])
			}
			if listings := b.Hall.Listings(); len(listings) != 40 || listings[0].Name() != "~client-1" {
				t.Errorf("listed: %+v", listings)
			}
			for i, c := range slices.Backward(clients) {
				word := b.options.Words[i%3]
				guess(c, word, "ff "+word)
				c.HangUp()
			}
		})
	longest := strings.Repeat("abc", rules.MaxLength/3)
	run(t, "of 65535 letters", once(longest), func(_ *testing.T, _ bench, dial func() *legacytest.Client) {
		c := dial()
		expect(c, "05 "+strings.Repeat("_", rules.MaxLength))
		guess(c, "acb", "05 "+strings.Repeat("a__", rules.MaxLength/3), "05 "+strings.Repeat("a_c", rules.MaxLength/3), "85 "+longest)
	})

	var runs [2][]string
	for i := range runs {
		run(t, "built in", Options{Attempts: 1}, func(t *testing.T, _ bench, dial func() *legacytest.Client) {
			for range 5 {
				c := dial()
				opening, err := ReadFrame(c)
				legacytest.Must(t, err)
				c.Send("?")
				final, err := ReadFrame(c)
				legacytest.Must(t, errors.Join(err, opening.CheckOpening(), opening.CheckReply('?', final)))
				if runs[i] = append(runs[i], final.Word); !slices.Contains(rules.Words(rules.English), final.Word) {
					t.Errorf("%q is not in the list", final.Word)
				}
			}
		})
	}
	if !slices.Equal(runs[0], runs[1]) || len(slices.Compact(runs[0])) == 1 {
		t.Errorf("one seed dealt %q", runs)
	}
}

func TestOnceRefusesLaterConnectionsAndWaitsForTheLastGoodbye(t *testing.T) {
	b := newBench(t, once("a", "b"))
	addrs := []string{b.listen(), b.listen()}
	first := legacytest.Dial(t, addrs[0])
	expect(first, "05 _")
	last := legacytest.Dial(t, addrs[1])
	expect(last, "05 _")
	for _, addr := range addrs {
		legacytest.Eventually(t, "a refusal", func() bool {
			late, err := net.Dial("tcp", addr)
			return err != nil || late.Close() != nil
		})
	}
	guess(last, "b", "85 b")
	last.ExpectClose()
	b.Transcript(last)
	if len(b.Done()) > 0 {
		t.Error("done with a game still on")
	}
	first.Send("vwxyz") // in one segment
	expect(first, "04 _", "03 _", "02 _", "01 _", "80 a")
	first.ExpectClose()
	b.wantSummary(Summary{Wins: 1, Losses: 1})
}

func TestOnceWithNoWordsIsDoneAtOnce(t *testing.T) {
	b := newBench(t, once([]string{}...))
	b.wantSummary(Summary{})
	b.Port.Serve(t.Context(), legacytest.NewPipes(), b.Config) // returns by itself
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"the word file is empty": {Words: []string{}, Attempts: 5},
		"give a word file":       {Attempts: 5, Once: true},
		"not 0":                  {},
		"not 128":                {Attempts: 128},
		"word 2":                 once("sol", "a_b"),
		"65536 letters":          once(strings.Repeat("a", rules.MaxLength+1)),
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAFloodEndsOnlyItsOwnGame(t *testing.T) {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	b := newBench(t, once("sol", "sol", "sol"))
	addr := b.listen()
	bystander := legacytest.Dial(t, addr)
	expect(bystander, "05 ___")
	for _, flood := range []string{string(noise), strings.Repeat("s", 1<<20)} {
		c := legacytest.Dial(t, addr)
		c.Send(flood)
		got, err := io.ReadAll(c)
		if err != nil || !strings.HasSuffix(string(got), "\x80\x00\x03sol") || len(got) > 6*(3+maxRepeats+maxExtras) {
			t.Errorf("%.8q was answered with %d bytes, %v", flood, len(got), err)
		}
		c.HangUp()
	}
	guess(bystander, "sol", "05 s__", "05 so_", "85 sol")
	bystander.HangUp()
	b.wantSummary(Summary{Wins: 1, Losses: 2})
}
