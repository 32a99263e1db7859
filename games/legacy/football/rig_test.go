package football

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/games/stadium"
	"parlor/games/trace"
)

// rig is a hall, a stadium and a port. Nobody is trusted unless a test says so.
type rig struct {
	*legacytest.Server
	t       *testing.T
	stadium *stadium.Stadium
	port    *Port
	network *network
	clients uint16
}

func newRig(t *testing.T, trusted bool, tune ...func(*hall.Config)) *rig {
	r := &rig{Server: legacytest.New(t, nil, tune...), t: t}
	if !trusted {
		r.Trusted = nil
	}
	var err error
	r.stadium, err = stadium.New(r.Hall, stadium.Config{Open: true})
	legacytest.Must(t, err)
	t.Cleanup(r.stadium.Close)
	r.port, err = New(r.Config, r.stadium)
	legacytest.Must(t, err)
	return r
}

func (r *rig) serve(conn net.PacketConn) { r.Go(func(ctx context.Context) { r.port.Serve(ctx, conn) }) }

// inMemory runs a test on a fake clock and a [network].
func inMemory(t *testing.T, trusted bool, test func(*testing.T, *rig), tune ...func(*hall.Config)) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, trusted, tune...)
		r.network = &network{arrivals: make(chan packet), closed: make(chan struct{}), clients: map[string]*client{}}
		r.serve(r.network)
		test(t, r)
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type packet struct {
	from net.Addr
	data []byte
}

// network is a PacketConn that loses nothing.
type network struct {
	net.PacketConn // for the methods that the port does not call
	arrivals       chan packet
	closed         chan struct{}
	answers        sync.WaitGroup

	mu      sync.Mutex
	clients map[string]*client
}

func (n *network) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case p := <-n.arrivals:
		return copy(buffer, p.data), p.from, nil
	case <-n.closed:
		return 0, nil, net.ErrClosed
	}
}

func (n *network) WriteTo(data []byte, to net.Addr) (int, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	c := n.clients[to.String()]
	if c.cursed {
		c.cursed = false
		panic("a cursed datagram")
	}
	c.got = append(c.got, slices.Clone(data))
	if len(c.got) > 1 && data[0]&0x01 != 0 && c.answer != nil {
		ack := c.answer(data)
		n.answers.Go(func() { c.post(ack) })
	}
	return len(data), nil
}

func (n *network) Close() error {
	close(n.closed)
	n.answers.Wait()
	return nil
}

// client stands for a C program of one variant.
type client struct {
	wire
	network *network
	addr    net.Addr

	// Under the network's lock:
	got    [][]byte
	answer func(heartbeat []byte) []byte
	cursed bool // the next write to it panics
}

// dial returns a client that answers nothing.
func (r *rig) dial(v Variant, host string) *client {
	r.clients++
	c := &client{wire: wireOf(v), network: r.network, addr: net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(host), r.clients))}
	c.change(func() { r.network.clients[c.addr.String()] = c })
	return c
}

// logIn returns a client that has sent its login and answers heartbeats as the real ones do.
func (r *rig) logIn(v Variant, name string, team int) *client {
	c := r.dial(v, "127.0.0.1")
	c.change(func() { c.answer = c.echo })
	c.send(c.loginOf(name, team))
	return c
}

// join is logIn, and the wait until the client has been welcomed.
func (r *rig) join(v Variant, name string, team int) *client {
	r.t.Helper()
	c := r.logIn(v, name, team)
	pass(startUpTime + sceneTime)
	wantIn(r.t, c.heard(), "You play for")
	return c
}

func (w wire) echo(heartbeat []byte) []byte {
	return datagram(w.size, 0, string(heartbeat), 0, w.ack)
}

func (c *client) change(change func()) {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	change()
}

func (c *client) post(data []byte) {
	select {
	case c.network.arrivals <- packet{c.addr, data}:
	case <-c.network.closed:
	}
}

func (c *client) send(data []byte) {
	c.post(data)
	synctest.Wait()
}

func (c *client) received() (got [][]byte) {
	c.change(func() { got = c.got })
	return got
}

func (c *client) bytes() int { return len(slices.Concat(c.received()...)) }

// refusal returns the text of the response if that refuses the login, and else "accepted".
func (c *client) refusal() string {
	if got := c.received(); len(got) == 0 || len(got[0]) != 516 {
		return "no response"
	} else if got[0][0] != 0 {
		return cString(got[0][4:])
	}
	return "accepted"
}

func cString(field []byte) string {
	s, _, _ := strings.Cut(string(field), "\x00")
	return s
}

// frames returns the frames of these types, as they lie in the client's zeroed buffer.
func (c *client) frames(types ...int) (frames [][]byte) {
	for i, data := range c.received() {
		if i > 0 && slices.Contains(types, int(binary.LittleEndian.Uint32(data))) {
			frames = append(frames, datagram(c.size, 0, string(data)))
		}
	}
	return frames
}

// last returns the text of the newest frame of a type.
func (c *client) last(frameType int) string {
	frames := c.frames(frameType)
	if frames == nil {
		return ""
	}
	return cString(frames[len(frames)-1][c.text:])
}

// heard returns the client's chat window.
func (c *client) heard() (window string) {
	for _, frame := range c.frames(c.wall, c.say) {
		if name := cString(frame[12:32]); name != "" {
			window += name + ": "
		}
		window += strings.TrimSpace(cString(frame[c.text:])) + "\n"
	}
	return window
}

func (c *client) dismissed() bool { return c.frames(c.fin) != nil }

func (r *rig) transcript(c *client) (found trace.Connection) {
	connections, _ := r.Trace.Read("football", 0)
	for _, connection := range connections {
		if connection.Peer.String() == c.addr.String() {
			found = connection
		}
	}
	return found
}

// wholeTrace is everything that a grader can read.
func (r *rig) wholeTrace() string {
	connections, _ := r.Trace.Read("", 0)
	all, err := json.Marshal(connections)
	legacytest.Must(r.t, err)
	return string(all)
}

func wantIn(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func wantNotIn(t *testing.T, got, unwanted string) {
	t.Helper()
	if strings.Contains(got, unwanted) {
		t.Errorf("want no %q in:\n%s", unwanted, got)
	}
}
