package tictactoe

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	rules "parlor/games/tictactoe"
)

func TestInvalidInputForfeitsWithoutAReply(t *testing.T) {
	move := func(cell string) string { return fmt.Sprintf(compact, "SEND", "New-Move", cell) }
	for name, c := range map[string]struct{ input, told string }{
		"taken cell":    {move("(0,0)"), "expected one of (0,1) (0,2) (1,0) (1,2) (2,0) (2,1) (2,2), not (0,0)"},
		"no such cell":  {move("(0,3)"), "each from 0 to 2"},
		"wrong version": {strings.Replace(move("(2,2)"), "1.0", "1.1", 1), `expected "ETTTP/1.0"`},
		"not ETTTP":     {"GET / HTTP/1.0\r\n\r\n", `refused GET / HTTP/1.0\r\n\r\n`},
		"false claim":   {fmt.Sprintf(compact, "RESULT", "Winner", "ME"), "a result follows only a move that completes a line"},
		"stray ACK":     {"ACK", "expected SEND New-Move:(row,column), not the bare"},
		"dot":           {".", "expected SEND New-Move"},
	} {
		run(t, name, func(t *testing.T, b *bench) {
			client, ana := b.start()
			client.move(4)
			ana.move(0)
			client.see(0)
			client.Send(c.input)
			client.ExpectClose()
			ana.wantWinner(1)
			b.wantTrace(client, "1 violation", c.told)
		})
	}
}

func TestOutOfSequence(t *testing.T) {
	run(t, "before the greeting", func(t *testing.T, b *bench) {
		c := b.dial(plain())
		c.say("SEND", "New-Move", "(1,1)")
		c.ExpectClose()
		b.wantTrace(c, "1 violation", "the server speaks first")
	})
	run(t, "two moves running", func(t *testing.T, b *bench) {
		c, ana := b.start()
		c.move(4)
		ana.move(0) // the table is ahead of what the client has been told
		c.say("SEND", "New-Move", "(2,2)")
		c.ExpectClose()
		ana.wantWinner(1)
		b.wantTrace(c, "1 violation", "silence until the opponent has moved")
	})
	run(t, "a move in place of an ACK", func(t *testing.T, b *bench) {
		c, ana := b.start()
		c.move(4)
		ana.move(0)
		c.read()
		c.say("SEND", "New-Move", "(2,2)")
		c.ExpectClose()
		b.wantTrace(c, "1 violation", "expected ACK New-Move:(0,0), not SEND New-Move:(2,2)")
	})
	run(t, "an ACK that never ends", func(t *testing.T, b *bench) {
		ana, c := b.sit(hall.Second), b.dial(plain())
		c.read()
		c.Send("ACK ETTTP/1.0\r\n")
		time.Sleep(time.Second)
		c.ExpectClose()
		b.wantTrace(c, "1 violation", `ACK ETTTP/1.0\r\n an unfinished message`)
		if phase := ana.table().Phase; phase != hall.Waiting {
			t.Errorf("the person is %s, want a wait for someone else", phase)
		}
	})
	run(t, "half a message and a hang-up", func(t *testing.T, b *bench) {
		c, _ := b.start()
		c.Send("SEND ETT")
		b.wantTrace(c, "1 violation", "a message is sent whole")
	})
	run(t, "a forfeit counts against a bot too", func(t *testing.T, b *bench) {
		b.BotAfter = time.Second
		c := b.dial(bare())
		c.read()
		c.Send("ACK")
		c.read()
		c.Send("?")
		c.ExpectClose()
		synctest.Wait()
		if match, err := b.Hall.Store().Match(1); err != nil || match.Annulled || match.Winner != 0 {
			t.Errorf("saved as %+v, %v", match, err)
		}
	})
}

func TestWhatIsToleratedIsWarnedOf(t *testing.T) {
	run(t, "in play", func(t *testing.T, b *bench) {
		c, ana := b.start()
		c.spelling = "%s ETTTP/1.0\nHost:192.0.2.7\n%s:%s\n\n"
		c.move(4)
		ana.move(0)
		c.read()
		c.say("ACK", "New-Move", "(1,1)")
		c.move(8)
		b.wantTrace(c, "left early, 3 warnings", `not "192.0.2.7"`, "ends in CR LF", "expected ACK New-Move:(0,0), not ACK New-Move:(1,1)")
	})
	for name, c := range map[string]struct {
		game                 script
		input, verdict, told string
	}{
		"the wrong winner": {scripts()[0], fmt.Sprintf(compact, "RESULT", "Winner", "YOU"), "1 violation", "expected RESULT Winner:ME, not RESULT Winner:YOU"},
		"a won draw":       {scripts()[3], fmt.Sprintf(compact, "RESULT", "Winner", "ME"), "1 violation", "a draw has no winner"},
		"a declared draw":  {scripts()[3], fmt.Sprintf(compact, "RESULT", "Winner", "DRAW"), "finished cleanly, 1 warning", "not announced"},
		"a tenth move":     {scripts()[3], compactMove, "finished cleanly, 1 warning", "only results follow"},
		"junk":             {scripts()[3], strings.Repeat("junk", 1000), "1 violation", "starts with its verb"},
	} {
		run(t, "after the end/"+name, func(t *testing.T, b *bench) {
			client, ana := b.start()
			client.claim = ""
			c.game.play(client, ana)
			client.Send(c.input)
			time.Sleep(lingerTime - time.Second)
			client.Send(" ") // it is still open
			client.ExpectClose()
			b.wantTrace(client, c.verdict, c.told)
		})
	}
}

func TestAMatchThatEndsEarlyIsJustClosed(t *testing.T) {
	for name, c := range map[string]struct {
		end           func(b *bench, ana person)
		winner        games.Seat
		verdict, told string
	}{
		"the opponent resigns": {func(b *bench, ana person) { legacytest.Must(b.t, ana.Resign()) }, 0, "cut short", "ana resigned"},
		"an admin ends it": {
			func(b *bench, _ person) { legacytest.Must(b.t, b.Hall.End(1, "an admin ended it")) },
			games.Nobody, "cut short", "an admin ended it",
		},
		"shutdown":  {func(b *bench, _ person) { b.Shutdown() }, games.Nobody, "cut short", hall.ErrClosing.Error()},
		"the clock": {func(*bench, person) { time.Sleep(time.Minute) }, 1, "left early", "ran out of time. Expected SEND New-Move"},
	} {
		run(t, name, func(t *testing.T, b *bench) {
			b.Idle = time.Hour
			client, ana := b.start()
			synctest.Wait()
			c.end(b, ana)
			client.ExpectClose()
			ana.wantWinner(c.winner)
			b.wantTrace(client, c.verdict, c.told)
		})
	}
	run(t, "silence", func(t *testing.T, b *bench) {
		b.Idle = 5 * time.Second
		c, ana := b.start()
		c.ExpectClose()
		ana.wantWinner(1)
		b.wantTrace(c, "left early", "no whole message for 5s")
	})
	run(t, "a hang-up", func(t *testing.T, b *bench) {
		c, ana := b.start()
		c.move(4)
		c.HangUp()
		ana.wantWinner(1)
	})
	run(t, "shutdown does not wait for a lingering client", func(t *testing.T, b *bench) {
		c, ana := b.start()
		scripts()[3].play(c, ana)
		since := time.Now()
		b.Shutdown()
		c.ExpectClose()
		if waited := time.Since(since); waited != 0 {
			t.Errorf("it took %v", waited)
		}
	})
}

func TestAFloodIsRefusedAlone(t *testing.T) {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	server := legacytest.New(t, rules.Game{})
	addr := server.Serve(New(Options{}))
	for _, flood := range []string{string(noise), strings.Repeat(" ", 1<<20), "SEND ETTTP/1.0\r\nHost:" + strings.Repeat("a", 1<<20)} {
		c := legacytest.Dial(t, addr)
		c.Send(flood)
		c.ExpectClose()
		if connection := server.Transcript(c); connection.Verdict != "1 violation" || len(connection.Entries) != 1 {
			t.Errorf("%.20q: %+v", flood, connection)
		}
	}
	chair, err := server.Visitor("ana").Sit(hall.Request{Game: "tictactoe", Order: hall.Second})
	legacytest.Must(t, err)
	c := &client{Client: legacytest.Dial(t, addr), variant: plain(), t: t}
	c.greet("YOU")
	c.move(4)
	if err := chair.Play(rules.Place(4)); err == nil || errors.Is(err, games.ErrNotTurn) {
		t.Errorf("the move did not reach the table: %v", err)
	}
}
