package tictactoe

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	rules "parlor/games/tictactoe"
)

func TestEveryVariantPlaysEveryEndingAgainstAPerson(t *testing.T) {
	for _, v := range variants() {
		for _, game := range scripts() {
			finish := func(t *testing.T, b *bench, c *client) {
				// Nothing more comes, and the connection stays up long enough to look at the board.
				since := time.Now()
				time.Sleep(lingerTime - time.Second)
				c.ExpectClose()
				if waited := time.Since(since); waited < lingerTime {
					t.Errorf("closed %v after the end", waited)
				}
				if game.winner.Seated() {
					b.wantTrace(c, v.verdict)
				}
			}
			run(t, v.name+" as O/"+game.name, func(t *testing.T, b *bench) {
				ana, c := b.sit(hall.First), b.dial(v)
				c.greet("ME")
				game.play(ana, c)
				finish(t, b, c)
			})
			if v.bare {
				continue
			}
			run(t, v.name+" as X/"+game.name, func(t *testing.T, b *bench) {
				ana, c := b.sit(hall.Second), b.dial(v)
				c.greet("YOU")
				game.play(c, ana)
				finish(t, b, c)
			})
		}
	}
}

func TestTwoClients(t *testing.T) {
	for _, game := range scripts() {
		run(t, "plain and spaced/"+game.name, func(t *testing.T, b *bench) {
			x, o := b.pair(plain(), variants()[1])
			x.greet("YOU")
			o.greet("ME")
			game.play(x, o)
			b.wantTrace(x, "finished cleanly", "the client plays X against ~client-", "the client marks row 0, column 0")
			b.wantTrace(o, "finished cleanly", "greeting: the opponent moves first")
		})
		run(t, "bare loses the toss/"+game.name, func(t *testing.T, b *bench) {
			x, o := b.pair(plain(), bare())
			x.greet("YOU")
			o.greet("ME")
			game.play(x, o)
		})
		run(t, "bare wins the toss/"+game.name, func(t *testing.T, b *bench) {
			o, x := b.pair(bare(), plain())
			o.greet("YOU")
			x.greet("YOU")
			game.play(x, o)
			b.wantTrace(o, "finished cleanly", "always moves second", "the client plays O")
		})
	}
}

func TestPairing(t *testing.T) {
	game := scripts()[0]
	run(t, "two bare clients each get another opponent", func(t *testing.T, b *bench) {
		one, two := b.pair(bare(), bare())
		one.greet("YOU")
		two.greet("YOU")
		time.Sleep(time.Second)
		if listings := b.Hall.Listings(); len(listings) != 2 {
			t.Fatalf("want them waiting apart, got %+v", listings)
		}
		for _, o := range []*client{two, one} {
			x := b.dial(plain())
			x.greet("YOU")
			game.play(x, o)
		}
	})
	run(t, "an opening move waits for the other client's greeting", func(t *testing.T, b *bench) {
		x, o := b.pair(plain(), plain())
		x.read()
		x.Send(fmt.Sprintf(compact+compact, "ACK", "First-Move", "ME", "SEND", "New-Move", "(1,1)"))
		time.Sleep(3 * time.Second)
		o.greet("ME")
		x.wantAck(4)
		o.see(4)
	})
	run(t, "a greeted client outlasts an opponent that never answers", func(t *testing.T, b *bench) {
		x, mute := b.pair(plain(), plain())
		x.greet("YOU")
		mute.read()
		time.Sleep(time.Second)
		mute.ExpectClose()
		b.wantTrace(mute, "1 violation", "expected ACK First-Move within 10s")
		game.play(x, b.sit(hall.AnyOrder))
	})
	run(t, "a client is greeted once though its opponent changes", func(t *testing.T, b *bench) {
		ana, c := b.sit(hall.Second), b.dial(plain())
		ana.Leave()
		ana = b.sit(hall.Second)
		c.greet("YOU")
		game.play(c, ana)
	})
	run(t, "one that hangs up leaves the queue", func(t *testing.T, b *bench) {
		b.wantTrace(b.dial(plain()), "left early")
		if listings := b.Hall.Listings(); len(listings) != 0 {
			t.Errorf("still listed: %+v", listings)
		}
	})
	run(t, "without cross-play clients meet only each other", func(t *testing.T, b *bench) {
		b.CrossPlay = false
		x := b.dial(plain())
		ana := b.sit(hall.AnyOrder)
		time.Sleep(time.Hour)
		o := b.dial(plain())
		if b.Hall.Listings()[0].Players[0].Name != "client-1" {
			x, o = o, x
		}
		x.greet("YOU")
		o.greet("ME")
		game.play(x, o)
		if phase := ana.table().Phase; phase != hall.Waiting {
			t.Errorf("the person is %s", phase)
		}
	})
}

func TestALoneClientGetsABot(t *testing.T) {
	for _, v := range []variant{plain(), bare()} {
		run(t, v.name, func(t *testing.T, b *bench) {
			b.BotAfter = time.Second
			for range 6 { // so that the toss goes both ways
				since, c := time.Now(), b.dial(v)
				first := strings.Contains(c.read(), "First-Move:YOU") && !v.bare
				if waited := time.Since(since); waited != time.Second {
					t.Errorf("greeted after %v", waited)
				}
				c.Send(map[bool]string{true: "ACK", false: fmt.Sprintf(compact, "ACK", "First-Move", "ME")}[v.bare])
				playBot(t, c, map[bool]games.Seat{true: 0, false: 1}[first])
				b.wantTrace(c, "finished cleanly", "against normal bot")
			}
		})
	}
}

// playBot marks the first empty cell each turn.
func playBot(t *testing.T, c *client, seat games.Seat) {
	t.Helper()
	match, err := rules.Game{}.Start(games.NewSetup(struct{}{}))
	legacytest.Must(t, err)
	view := match.View(seat).(rules.View)
	for ; !view.State.Over; view = match.View(seat).(rules.View) {
		var cell rules.Cell
		if view.State.Waits(seat) {
			legacytest.Must(t, cell.UnmarshalText([]byte(view.Moves()[0])))
			c.move(cell)
			legacytest.Must(t, match.Apply(seat, rules.Place(cell)))
			continue
		}
		move, err := parse([]byte(c.read()), false)
		legacytest.Must(t, err)
		legacytest.Must(t, match.Apply(seat.Other(), rules.Place(move.Cell)))
		c.Send(map[bool]string{true: "ACK", false: fmt.Sprintf(compact, "ACK", "New-Move", spell(move.Cell))}[c.bare])
	}
	if view.State.Winner == seat {
		c.win(len(view.Lines))
	} else {
		c.lose(len(view.Lines))
	}
	synctest.Wait()
}

func TestPace(t *testing.T) {
	run(t, "a move waits, an ACK does not", func(t *testing.T, b *bench) {
		b.options.Pace = 700 * time.Millisecond
		c, ana := b.start()
		since := time.Now()
		c.move(4)
		acked := time.Since(since)
		ana.move(0)
		c.see(0)
		if moved := time.Since(since); acked != 0 || moved != b.options.Pace {
			t.Errorf("the ACK came after %v and the move after %v", acked, moved)
		}
	})
}
