package tictactoe

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"parlor/games"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	rules "parlor/games/tictactoe"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Spellings of a message, from its verb, header and value.
const (
	compact = "%s ETTTP/1.0\r\nHost:127.0.0.1\r\n%s:%s\r\n\r\n"
	spaced  = "%s ETTTP/1.0 \r\n Host : 127.0.0.1 \r\n%s : %s \r\n\r\n"
)

// variant is how one family of course clients behaves.
type variant struct {
	name     string
	spelling string
	comma    string
	hello    string // its answer to the greeting, if not the greeting flipped
	claim    string // the verb with which it reports a win
	confirms bool   // a loss
	eager    bool   // it confirms a loss before it is told of it
	bare     bool
	verdict  string // of a game that has a winner
}

func variants() []variant {
	const clean, warned = "finished cleanly", "finished cleanly, 1 warning"
	return []variant{
		{name: "A", spelling: compact, claim: "RESULT", confirms: true, verdict: clean},
		{name: "B", spelling: spaced, comma: " ", claim: "RESULT", confirms: true, verdict: clean},
		{name: "C", spelling: compact + " ", hello: "ACK ETTTP/1.0\r\nHost:127.0.0.1\r\nFirst-Move:YOU", claim: "RESULT", confirms: true, verdict: warned},
		{name: "D", spelling: compact, claim: "SEND", verdict: warned},
		{name: "E", spelling: compact, verdict: warned},
		{name: "F", spelling: compact, claim: "RESULT", confirms: true, eager: true, verdict: clean},
		{name: "G", spelling: compact, hello: "ACK", bare: true, verdict: clean},
	}
}

func plain() variant { return variants()[0] }
func bare() variant  { return variants()[6] }

// player is either kind of opponent.
type player interface {
	move(cell rules.Cell)
	see(cell rules.Cell)
	win(lines int)
	lose(lines int)
}

// script is a whole game. X moves first.
type script struct {
	name   string
	cells  []rules.Cell
	winner games.Seat
	lines  int
}

func scripts() []script {
	return []script{
		{"X wins", []rules.Cell{0, 3, 1, 4, 2}, 0, 1},
		{"O wins", []rules.Cell{0, 3, 1, 4, 8, 5}, 1, 1},
		{"X wins twice over", []rules.Cell{1, 4, 2, 5, 3, 7, 6, 8, 0}, 0, 2},
		{"draw", []rules.Cell{0, 1, 2, 4, 3, 5, 7, 6, 8}, games.Nobody, 0},
	}
}

func (s script) play(players ...player) {
	for i, cell := range s.cells {
		players[i%2].move(cell)
		players[1-i%2].see(cell)
	}
	if s.winner.Seated() {
		players[s.winner].win(s.lines)
		players[s.winner.Other()].lose(s.lines)
	}
}

// client is a course client: it takes each read for one message, and knows only the compact spelling.
type client struct {
	*legacytest.Client
	variant
	t      *testing.T
	readAt time.Time
}

func (c *client) read() string {
	c.t.Helper()
	buffer := make([]byte, 1024)
	n, err := c.Read(buffer)
	legacytest.Must(c.t, err)
	c.readAt = time.Now()
	return string(buffer[:n])
}

func (c *client) want(want string) {
	c.t.Helper()
	last := c.readAt
	if got := c.read(); got != want {
		c.t.Fatalf("got %q, want %q", got, want)
	}
	if gap := c.readAt.Sub(last); gap < DefaultPace && !strings.HasPrefix(want, "ACK") {
		c.t.Errorf("%q came %v after the message before", want, gap)
	}
}

func (c *client) say(verb, header, value string) {
	c.t.Helper()
	c.Send(fmt.Sprintf(c.spelling, verb, header, strings.Replace(value, ",", ","+c.comma, 1)))
}

// greet wants to be told who moves first, and answers.
func (c *client) greet(first string) {
	c.t.Helper()
	c.want(fmt.Sprintf(compact, "SEND", "First-Move", first))
	if c.hello != "" {
		c.Send(c.hello)
	} else {
		c.say("ACK", "First-Move", map[string]string{"ME": "YOU", "YOU": "ME"}[first])
	}
}

func (c *client) move(cell rules.Cell) {
	c.t.Helper()
	c.say("SEND", "New-Move", spell(cell))
	c.wantAck(cell)
}

func (c *client) wantAck(cell rules.Cell) {
	c.t.Helper()
	if c.bare {
		c.want("ACK")
	} else {
		c.want(fmt.Sprintf(compact, "ACK", "New-Move", spell(cell)))
	}
}

func (c *client) see(cell rules.Cell) {
	c.t.Helper()
	c.want(fmt.Sprintf(compact, "SEND", "New-Move", spell(cell)))
	if c.bare {
		c.Send("ACK")
	} else {
		c.say("ACK", "New-Move", spell(cell))
	}
}

func (c *client) win(lines int) {
	c.t.Helper()
	for ; lines > 0 && c.claim != ""; lines-- {
		c.say(c.claim, "Winner", "ME")
		c.want(fmt.Sprintf(compact, "RESULT", "Winner", "YOU"))
	}
}

func (c *client) lose(lines int) {
	c.t.Helper()
	for range lines {
		if c.eager {
			c.say("RESULT", "Winner", "YOU")
		}
		if c.bare {
			c.want(".")
		} else {
			c.want(fmt.Sprintf(compact, "RESULT", "Winner", "ME"))
		}
		if c.confirms && !c.eager {
			c.say("RESULT", "Winner", "YOU")
		}
	}
}

// person stands for an SSH player.
type person struct {
	*hall.Chair
	t *testing.T
}

// table lets the server catch up, a bare ACK's silence included, and returns what the person sees.
func (p person) table() *hall.Update {
	time.Sleep(quietTime)
	synctest.Wait()
	return p.Latest()
}

func (p person) move(cell rules.Cell) {
	p.t.Helper()
	if synctest.Wait(); p.Latest().Phase == hall.Greeting {
		p.table()
	}
	legacytest.Must(p.t, p.Play(rules.Place(cell)))
}

func (p person) see(cell rules.Cell) {
	p.t.Helper()
	synctest.Wait()
	if last := p.Latest().View.(rules.View).Last; last == nil || last.Cell != cell {
		p.t.Fatalf("the person sees %v, want %v", last, cell)
	}
}

func (p person) win(int)  { p.wantWinner(p.Latest().Seat) }
func (p person) lose(int) { p.wantWinner(p.Latest().Seat.Other()) }

func (p person) wantWinner(seat games.Seat) {
	p.t.Helper()
	if synctest.Wait(); p.Latest().Result == nil || p.Latest().Result.Winner != seat {
		p.t.Fatalf("the result is %+v, want seat %d to win", p.Latest().Result, seat)
	}
}

// bench is a server on pipes, inside a synctest bubble.
type bench struct {
	*legacytest.Server
	t       *testing.T
	options Options
	pipes   *legacytest.Pipes
}

func run(t *testing.T, name string, test func(t *testing.T, b *bench)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { test(t, &bench{Server: legacytest.New(t, rules.Game{}), t: t}) })
	})
}

func (b *bench) dial(v variant) *client {
	if b.pipes == nil {
		b.pipes = legacytest.NewPipes()
		b.ServeOn(b.pipes, New(b.options))
	}
	defer synctest.Wait()
	return &client{Client: b.pipes.Dial(b.t), variant: v, t: b.t}
}

func (b *bench) sit(order hall.Order) person {
	chair, err := b.Visitor("ana").Sit(hall.Request{Game: "tictactoe", Order: order})
	legacytest.Must(b.t, err)
	return person{chair, b.t}
}

// start returns a client that has the first move, against a person.
func (b *bench) start() (*client, person) {
	ana, c := b.sit(hall.Second), b.dial(plain())
	c.greet("YOU")
	return c, ana
}

// pair connects two clients, and gives the first variant to the one that wins the toss.
func (b *bench) pair(first, second variant) (*client, *client) {
	x, o := b.dial(first), b.dial(second)
	if b.Hall.Listings()[0].Players[0].Name != "client-1" {
		x.Client, o.Client = o.Client, x.Client
	}
	return x, o
}

// wantTrace hangs up, and checks the verdict and that the transcript has each phrase.
func (b *bench) wantTrace(c *client, verdict string, phrases ...string) {
	b.t.Helper()
	c.HangUp()
	b.WantTrace(c.Client, verdict, phrases...)
}
