package dominoes

import (
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"parlor/games"
	rules "parlor/games/dominoes"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/keys"
	"parlor/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// model is a client of the course, as far as the wire can tell.
type model struct {
	frame    func(command string) string
	readSize int               // zero for a stream
	exits    func(string) bool // nil if it exits when the connection closes
	freezes  func(string) bool // after this read it ignores its keyboard
}

func oneOf(lines ...string) func(string) bool {
	return func(read string) bool {
		return strings.Contains("\x00"+strings.Join(lines, "\n\x00")+"\n\x00", "\x00"+read+"\x00")
	}
}

func models() map[string]model {
	withLF := func(command string) string { return padded(command+"\n", 250) }
	return map[string]model{
		"A": {frame: func(command string) string { return padded(command, 250) }, readSize: 250},
		"B": {
			frame: withLF, readSize: 250,
			exits: oneOf("+OK. Desconexion procesada", "Numero maximo de clientes alcanzado. Intentalo mas tarde"),
			freezes: func(read string) bool {
				return strings.Contains(read, "TABLERO") || strings.Contains(read, "FICHAS") || oneOf("+OK. Empieza la partida", "+OK. Turno del otro jugador")(read)
			},
		},
		"C": {frame: withLF, readSize: 250, exits: func(read string) bool {
			return strings.Contains(read, "+Ok. Desconexion procesada\n") || oneOf("-ERR. Demasiados clientes conectados", "-ERR. Desconexion servidor")(read)
		}},
		"D":      {frame: withLF, readSize: 250, exits: oneOf("Demasiados clientes conectados", "Desconexion servidor")},
		"E":      {frame: func(command string) string { return stale(command, "SALIR\n") }, readSize: 100},
		"netcat": {frame: func(command string) string { return command + "\n" }},
		"telnet": {frame: func(command string) string { return command + "\r\n" }},
	}
}

type server struct {
	*legacytest.Server
	t    testing.TB
	port *Port
	dial func() *legacytest.Client
}

// prepare returns a server that is not listening yet. Game may be a stacked one.
func prepare(t testing.TB, game games.Game, tune ...func(*hall.Config)) *server {
	return &server{Server: legacytest.New(t, game, tune...), t: t}
}

func (s *server) open(options Options) *server {
	options.Hasher = keys.NewHasher()
	s.port = New(s.Config, options)
	addr := s.Serve(s.port.Protocol())
	s.dial = func() *legacytest.Client { return legacytest.Dial(s.t, addr) }
	return s
}

// openPipes is open for tests of time.
func (s *server) openPipes() *server {
	pipes := legacytest.NewPipes()
	s.port = New(s.Config, Options{Hasher: keys.NewHasher()})
	s.ServeOn(pipes, s.port.Protocol())
	s.dial = func() *legacytest.Client { return pipes.Dial(s.t) }
	return s
}

func serve(t testing.TB) *server { return prepare(t, rules.Game{}).open(Options{}) }

// cheapHash is of "pw", at the least cost that Argon2id has.
const cheapHash = "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$/pcGVt0d5EVdZZXVLXuAaw"

func (s *server) enrol(name string) {
	legacytest.Must(s.t, s.Hall.Store().CreateUsers(store.User{Name: name, Hash: cheapHash}))
}

func (s *server) connect(variant string) *client {
	s.t.Helper()
	c := &client{Client: s.dial(), t: s.t, model: models()[variant]}
	c.Expect("+OK. Usuario conectado\n")
	return c
}

func (s *server) logIn(variant, name string) *client {
	s.t.Helper()
	s.enrol(name)
	c := s.connect(variant)
	c.ask("USUARIO "+name, userKnown)
	c.ask("PASSWORD pw", validated)
	return c
}

// pair starts a game between ana and bo, and reads nothing of it.
func (s *server) pair(variant string) (ana, bo *client) {
	s.t.Helper()
	ana, bo = s.logIn(variant, "ana"), s.logIn(variant, "bo")
	ana.ask("INICIAR-PARTIDA", queued)
	bo.send("INICIAR-PARTIDA")
	return ana, bo
}

func (s *server) stats() Stats {
	stats, err := s.port.Stats()
	legacytest.Must(s.t, err)
	return stats
}

type client struct {
	*legacytest.Client
	model
	t     testing.TB
	last  string          // read
	view  rules.View      // as far as the replies tell
	trips []time.Duration // of its placements
}

func (c *client) send(command string) {
	c.t.Helper()
	if c.freezes != nil && c.freezes(c.last) {
		c.t.Fatalf("cannot type %q after %q", command, c.last)
	}
	c.Send(c.frame(command))
}

// read returns what the client would print.
func (c *client) read() string {
	c.t.Helper()
	if c.readSize == 0 {
		return c.Line() + "\n"
	}
	printed, padding, ended := strings.Cut(c.Take(c.readSize), "\x00")
	if !ended || strings.Trim(padding, "\x00") != "" {
		c.t.Fatalf("a read of %q then %q is not one C string", printed, padding)
	}
	c.last = printed
	return printed
}

func (c *client) reply() Reply {
	c.t.Helper()
	line := c.read()
	for !strings.HasSuffix(line, "\n") && c.readSize == shortRecord {
		line += c.read()
	}
	return Reply(strings.TrimSuffix(line, "\n"))
}

func (c *client) want(replies ...Reply) {
	c.t.Helper()
	for _, want := range replies {
		if got := c.reply(); got != want {
			c.t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func (c *client) ask(command string, replies ...Reply) {
	c.t.Helper()
	c.send(command)
	c.want(replies...)
}

// until follows the game up to a reply that starts like one of these.
func (c *client) until(starts ...Reply) Reply {
	c.t.Helper()
	for {
		reply := c.reply()
		c.note(reply)
		for _, start := range starts {
			if strings.HasPrefix(string(reply), string(start)) {
				return reply
			}
		}
		if strings.HasPrefix(string(reply), "-ERR") {
			c.t.Fatalf("got %q, want %q", reply, starts)
		}
	}
}

func (c *client) note(reply Reply) {
	switch word, list, _ := strings.Cut(string(reply), " "); word {
	case "FICHAS":
		c.view.Players[0].Hand = tiles(list)
	case "FICHA":
		c.view.Players[0].Hand = append(c.view.Hand(), tiles(list)...)
	case "TABLERO":
		chain := tiles(list)
		c.view.Ends = rules.Ends{Left: chain[0][0], Right: chain[len(chain)-1][1]}
	}
}

var tilePattern = regexp.MustCompile(`\|\d\|\d\|`)

func tiles(list string) (tiles []rules.Tile) {
	for _, tile := range tilePattern.FindAllString(list, -1) {
		tiles = append(tiles, rules.Tile{int(tile[1] - '0'), int(tile[3] - '0')})
	}
	return tiles
}

// takeTurn plays until the turn changes or the game ends, and returns the reply that says which.
func (c *client) takeTurn() Reply {
	c.t.Helper()
	c.view.Pile = 1 // the client learns of an empty pile by trying
	for {
		command := legalCommands(c.view)[0]
		line, start := command.String(), time.Now()
		if c.send(line); command.Keyword == Place {
			board := c.reply()
			c.trips = append(c.trips, time.Since(start))
			c.note(board)
		}
		switch reply := c.until("FICHA ", pileEmpty, theirTurn, finished); {
		case reply == pileEmpty:
			c.view.Pile = 0
		case command.Keyword == Draw && strings.HasPrefix(string(reply), string(finished)): // the draw before blocked the game
			c.want(notPlaying)
			return reply
		case !strings.HasPrefix(string(reply), "FICHA "):
			return reply
		}
	}
}

// playOut plays against someone who moves by themselves, and returns the result.
func (c *client) playOut() Reply {
	c.t.Helper()
	for {
		reply := c.until(yourTurn, finished)
		if reply == yourTurn {
			reply = c.takeTurn()
		}
		if reply != theirTurn {
			return reply
		}
	}
}

// wantExit reads until the client would exit.
func (c *client) wantExit() {
	c.t.Helper()
	if c.exits == nil {
		_, err := io.Copy(io.Discard, c)
		legacytest.Must(c.t, err)
	}
	for c.exits != nil && !c.exits(c.read()) {
	}
	c.HangUp()
}

// stacked is dominoes with one deal.
type stacked struct {
	rules.Game
	deal rules.Deal
}

func (s stacked) Deal(games.Terms, *rand.Rand) games.Setup { return games.NewSetup(s.deal) }

// stack deals two hands, and the other tiles to the pile from the lowest up.
func stack(first, second string) stacked {
	deal := rules.Deal{Hands: [2][]rules.Tile{tiles(first), tiles(second)}}
	for high := range 7 {
		for low := range high + 1 {
			if tile := (rules.Tile{high, low}); !slices.Contains(tiles(first+second), tile) {
				deal.Pile = append(deal.Pile, tile)
			}
		}
	}
	return stacked{deal: deal}
}
