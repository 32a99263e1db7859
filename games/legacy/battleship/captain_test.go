package battleship

import (
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/goleak"

	rules "parlor/games/battleship"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// harbour is a server with its port open.
type harbour struct {
	*legacytest.Server
	t    testing.TB
	dial func() *legacytest.Client
}

func open(t testing.TB, tune ...func(*legacytest.Server)) *harbour {
	s := legacytest.New(t, rules.Game{})
	for _, change := range tune {
		change(s)
	}
	addr := s.Serve(New())
	return &harbour{s, t, func() *legacytest.Client { return legacytest.Dial(t, addr) }}
}

// openPipes is open for a test under synctest.
func openPipes(t testing.TB, tune ...func(*hall.Config)) *harbour {
	s, pipes := legacytest.New(t, rules.Game{}, tune...), legacytest.NewPipes()
	s.ServeOn(pipes, New())
	return &harbour{s, t, func() *legacytest.Client { return pipes.Dial(t) }}
}

// captain is a raw client with an honest fleet.
type captain struct {
	*legacytest.Client
	t     testing.TB
	fleet rules.Fleet
	taken []rules.Shot
}

func (h *harbour) join(name string) *captain {
	c := &captain{Client: h.dial(), t: h.t, fleet: rules.RandomFleet(rand.New(rand.NewPCG(1, uint64(len(name)))))}
	c.Send("JUGADOR:" + name + "\n")
	return c
}

// queue joins, and waits until the client has a table.
func (h *harbour) queue(name string) *captain {
	before := len(h.Hall.Listings())
	c := h.join(name)
	legacytest.Eventually(h.t, "a table", func() bool { return len(h.Hall.Listings()) > before })
	return c
}

// pair starts a match between ana, who shoots first, and bo.
func (h *harbour) pair() (ana, bo *captain) {
	ana, bo = h.queue("ana"), h.join("bo")
	for turn, c := range []*captain{ana, bo} {
		c.Line()
		c.Line()
		c.Expect([]string{"1\n", "2\n"}[turn])
	}
	return ana, bo
}

func (c *captain) fire(cell rules.Cell) {
	c.Send(string(Message{Keyword: Shot, Cell: cell}.Append(nil)))
}

// answer reads a shot, and returns the line that it answered with.
func (c *captain) answer() string {
	c.t.Helper()
	shot, broken := parse(c.Line())
	if broken != nil || shot.Keyword != Shot {
		c.t.Fatalf("got %v (%v), want a shot", shot, broken)
	}
	answer := c.fleet.Answer(shot.Cell, c.taken)
	c.taken = append(c.taken, rules.Shot{Cell: shot.Cell, Answer: answer})
	line := string(AnswerMessage(answer).Append(nil))
	c.Send(line)
	return line
}

// shoot is one turn between two raw clients.
func (c *captain) shoot(target *captain, cell rules.Cell) {
	c.t.Helper()
	c.fire(cell)
	c.Expect(target.answer())
}

// sink takes turns, c first, until the target has sent FIN_JUEGO.
func (c *captain) sink(target *captain) {
	c.t.Helper()
	for i, cell := range cellsOf(target.fleet[:]) {
		if i > 0 {
			target.shoot(c, rules.Cell(i))
		}
		c.shoot(target, cell)
	}
}

func (c *captain) expectWinner(name string) {
	c.t.Helper()
	c.Expect("GANADOR:" + name + "\n")
	c.ExpectClose()
}

// lastShot is the end of a match that was decided early.
func (c *captain) lastShot(winner string) {
	c.t.Helper()
	c.fire(0)
	c.Expect("FIN_JUEGO\n")
	c.expectWinner(winner)
}

func cellsOf(ships []rules.Ship) (cells []rules.Cell) {
	for _, ship := range ships {
		cells = slices.AppendSeq(cells, ship.Cells())
	}
	return cells
}
