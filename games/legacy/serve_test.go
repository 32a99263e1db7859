package legacy_test

import (
	"bufio"
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"parlor/games/gate"
	"parlor/games/legacy"
	"parlor/games/legacy/legacytest"
	"parlor/games/trace"
	"parlor/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echo is a protocol that repeats each line, after doing what it says.
func echo() legacy.Protocol {
	return legacy.Protocol{
		Game:   "echo",
		Refuse: func(c *legacy.Conn, why error) { c.Send([]byte(why.Error()+"\n"), "") },
		Play: func(c *legacy.Conn) {
			reader, due, done := bufio.NewReader(c), true, c.Done()
			lines := legacy.Messages(c, func() (string, error) {
				line, err := reader.ReadString('\n')
				if line == "break the decoder\n" {
					panic(line)
				}
				return line, err
			})
			for {
				select {
				case line, open := <-lines:
					if !open {
						return
					}
					switch word, name, _ := strings.Cut(strings.TrimSpace(line.Value), " "); word {
					case "enter":
						if _, err := c.Enter(name); err != nil {
							return
						}
					case "wait":
						due = false
					case "panic":
						panic(word)
					case "bye":
						c.Queue([]byte(line.Value), "")
						c.Trace.Finish()
						return
					}
					c.Send([]byte(line.Value), "")
				case <-c.Silence(due):
					c.NoteSilence("a line")
					return
				case <-done: // its goodbye lasts as long as it is let
					done = nil
					c.Send([]byte(context.Cause(c.Context()).Error()+"\n"), "")
				}
			}
		},
	}
}

func say(c *legacytest.Client, line string) {
	c.Send(line + "\n")
	c.Expect(line + "\n")
}

func wantEnd(t *testing.T, s *legacytest.Server, c *legacytest.Client, outcome trace.Outcome, note string) {
	t.Helper()
	got := s.Transcript(c)
	for _, e := range got.Entries {
		if got.Outcome == outcome && strings.Contains(e.Meaning, note) {
			return
		}
	}
	t.Errorf("got %+v, want %q with %q", got, outcome, note)
}

func inPipes(t *testing.T, test func(t *testing.T, s *legacytest.Server, pipes *legacytest.Pipes)) {
	synctest.Test(t, func(t *testing.T) {
		s, pipes := legacytest.New(t, nil), legacytest.NewPipes()
		s.ServeOn(pipes, echo())
		test(t, s, pipes)
	})
}

func TestQuotasRefuseInTheProtocolsWordsAndFreeTheirPlaces(t *testing.T) {
	s, small := legacytest.New(t, nil), echo()
	s.Quota, small.Quota = &gate.Quota{Total: 2, PerAddress: 2}, &gate.Quota{Total: 1, PerAddress: 1}
	smallPort, otherPort := s.Serve(small), s.Serve(echo())
	var admitted []*legacytest.Client
	for _, port := range []string{smallPort, otherPort} {
		in := legacytest.Dial(t, port)
		say(in, "hello")
		out := legacytest.Dial(t, port)
		out.Expect(gate.ErrFull.Error() + "\n")
		out.ExpectClose()
		wantEnd(t, s, out, trace.CutShort, "refused: the server is full")
		admitted = append(admitted, in)
	}
	for _, c := range admitted {
		c.HangUp()
	}
	legacytest.Eventually(t, "the places to be free", func() bool { return s.Quota.Held()+small.Quota.Held() == 0 })
}

func TestABanReachesNewcomersWalkInsAndClientsOutsideTheHall(t *testing.T) {
	inPipes(t, func(t *testing.T, s *legacytest.Server, pipes *legacytest.Pipes) {
		inside, outside := pipes.Dial(t), pipes.Dial(t)
		say(inside, "enter ana")
		say(outside, "hello")
		_, err := s.Hall.Ban(store.Ban{Kind: store.BanNetwork, Target: "127.0.0.0/8"})
		legacytest.Must(t, err)
		inside.Expect("you are banned\n")
		outside.Send("hello\n")
		newcomer := pipes.Dial(t)
		newcomer.Expect("you are banned\n")
		for _, c := range []*legacytest.Client{inside, outside, newcomer} {
			wantEnd(t, s, c, trace.CutShort, "you are banned")
		}
	})
}

func TestEnteringAgainReplacesTheWalkIn(t *testing.T) {
	s := legacytest.New(t, nil)
	c := legacytest.Dial(t, s.Serve(echo()))
	for _, test := range []struct {
		line string
		want store.Player
	}{
		{"enter", store.Player{Kind: store.KindWalkIn, Name: "client-1"}},
		{"enter a\x1b\xf1", store.Player{ID: store.WalkInID("echo", "a\x1b\xf1"), Kind: store.KindWalkIn, Name: "a\ufffd"}},
	} {
		say(c, test.line)
		if people := s.Hall.People(); len(people) != 1 || people[0].Player != test.want || people[0].Transport != "echo" {
			t.Errorf("after %q the hall holds %+v", test.line, people)
		}
	}
	say(c, "bye")
	if c.ExpectClose(); s.Hall.Online() != 0 {
		t.Error("the walk-in outlived its connection")
	}
}

func TestAPanicEndsOneConnection(t *testing.T) {
	inPipes(t, func(t *testing.T, s *legacytest.Server, pipes *legacytest.Pipes) {
		bystander := pipes.Dial(t)
		for _, line := range []string{"panic\n", "break the decoder\n"} {
			c := pipes.Dial(t)
			c.Send(line)
			wantEnd(t, s, c, trace.CutShort, "the server failed")
		}
		say(bystander, "hello")
	})
}

func TestUnreadInputDoesNotDestroyTheLastBytes(t *testing.T) {
	s := legacytest.New(t, nil)
	c := legacytest.Dial(t, s.Serve(echo()))
	c.Send("bye\n" + strings.Repeat("more\n", 200_000))
	wantEnd(t, s, c, trace.Finished, "")
	c.Expect("bye\n")
	c.ExpectClose()
}

func TestOnlyWholeMessagesPutOffTheTimeOut(t *testing.T) {
	inPipes(t, func(t *testing.T, s *legacytest.Server, pipes *legacytest.Pipes) {
		talker, dripper, waiter := pipes.Dial(t), pipes.Dial(t), pipes.Dial(t)
		say(waiter, "wait")
		time.Sleep(s.Idle - time.Second)
		say(talker, "hello")
		dripper.Send("h")
		time.Sleep(s.Idle - time.Second)
		dripper.ExpectClose()
		wantEnd(t, s, dripper, trace.LeftEarly, "no whole message for 1m0s; expected a line")
		say(talker, "hello")
		say(waiter, "hello")
	})
}

func TestAShutdownGivesGoodbyesTwoSeconds(t *testing.T) {
	inPipes(t, func(t *testing.T, s *legacytest.Server, pipes *legacytest.Pipes) {
		stalled, idle := pipes.Dial(t), pipes.Dial(t)
		stalled.Send("hello\n")
		start := time.Now()
		if s.Shutdown(); time.Since(start) != 2*time.Second {
			t.Errorf("the shutdown took %v of the test's clock", time.Since(start))
		}
		wantEnd(t, s, idle, trace.CutShort, "shutting down")
	})
}
