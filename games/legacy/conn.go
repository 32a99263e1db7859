package legacy

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/trace"
)

const (
	writeTime   = 10 * time.Second
	goodbyeTime = 2 * time.Second // from the end of a Conn's context to the close of its socket
	lingerTime  = time.Second     // for the client to close its end, after ours
	ackDelay    = 2 * time.Millisecond

	// apartPool keeps raw clients among themselves.
	apartPool = "legacy"
)

var (
	errFailed  = errors.New("the server failed; its log has the details")
	errStalled = errors.New("the client stopped reading")
	errGone    = errors.New("the client's end of the connection is closed")
)

// Conn is one client of a TCP port. Read and SetReadDeadline are for the decoder that [Messages]
// runs; the other methods are for the goroutine of [Protocol].Play.
type Conn struct {
	Config
	Addr  netip.Addr
	Trace *trace.Transcript // Send writes to it; what is received is for the adapter to write

	game   string
	socket net.Conn
	ctx    context.Context
	end    context.CancelCauseFunc
	over   chan struct{}  // closed when Play has returned
	work   sync.WaitGroup // the reader and the goodbye's clock
	unsent []byte
	ack    *time.Timer // see NoReply

	visitor  *hall.Visitor
	unfollow func() bool // stops the visitor's dismissal from ending ctx
	entered  atomic.Bool

	silence
}

func newConn(ctx context.Context, p *port, socket net.Conn) *Conn {
	// Go sets TCP_NODELAY and keep-alives on every TCP connection that it accepts.
	addr := gate.Addr(socket.RemoteAddr())
	peer, _ := netip.ParseAddrPort(socket.RemoteAddr().String())
	c := &Conn{
		Config: p.config, Addr: addr, game: p.protocol.Game, socket: socket, over: make(chan struct{}),
		Trace: p.config.Trace.Open(p.protocol.Game, netip.AddrPortFrom(addr, peer.Port()), p.protocol.Explain),
	}
	c.ack = time.AfterFunc(ackDelay, func() { ackNow(socket) })
	c.ack.Stop()
	c.ctx, c.end = context.WithCancelCause(ctx)
	c.work.Add(1)
	context.AfterFunc(c.ctx, c.limitGoodbye)
	return c
}

// Context ends when the connection should: at a shutdown, kick or ban, or when a write fails. Its
// cause says why. The adapter then has two seconds for its goodbye, before the socket is closed.
func (c *Conn) Context() context.Context { return c.ctx }

// Done is the context's.
func (c *Conn) Done() <-chan struct{} { return c.ctx.Done() }

// Enter lets the client into the hall, as [Config.Enter] does, until Play returns or Enter is
// called again. A refusal is already in the transcript.
func (c *Conn) Enter(rawName string) (*hall.Visitor, error) {
	visitor, err := c.Config.Enter(c.ctx, c.game, c.Addr, rawName, c.Trace)
	if err != nil {
		c.Trace.CutShort("refused: " + err.Error())
		return nil, err
	}
	c.Leave()
	c.visitor = visitor
	c.unfollow = context.AfterFunc(visitor.Context(), func() { c.end(context.Cause(visitor.Context())) })
	c.entered.Store(true)
	return visitor, nil
}

// Leave takes the client out of the hall now, for an adapter whose goodbye may be long.
func (c *Conn) Leave() {
	if c.visitor != nil {
		c.unfollow()
		c.visitor.Close()
		c.visitor = nil
		c.entered.Store(false)
	}
}

// Request returns a quick match as the ports are configured, for the adapter to add to.
func (c *Conn) Request() hall.Request {
	request := hall.Request{Game: c.game, Ordered: true, BotAfter: c.BotAfter}
	if !c.CrossPlay {
		request.Pool = apartPool
	}
	return request
}

// Send traces a message and writes it, with any that are queued, in one write. An empty meaning is
// left to [Protocol].Explain. If the write fails, the context ends and the socket is closed.
func (c *Conn) Send(message []byte, meaning string) {
	c.Queue(message, meaning)
	c.Flush()
}

// Queue is Send without the write, which waits for the next Send or Flush, or for Play to return.
func (c *Conn) Queue(message []byte, meaning string) {
	c.Trace.Sent(message, meaning)
	c.unsent = append(c.unsent, message...)
}

// Flush writes what is queued.
func (c *Conn) Flush() {
	if len(c.unsent) == 0 {
		return
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(writeTime)) // if it fails, so does the write
	_, err := c.socket.Write(c.unsent)
	c.unsent = c.unsent[:0]
	if err == nil {
		return
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.end(errStalled)
	}
	c.end(errGone)
	_ = c.socket.Close()
}

// NoReply says that the client's last message gets no reply, and that the client speaks next. One
// that leaves Nagle's algorithm on, as most do, would hold its next message for the 40 ms by which
// the kernel delays an acknowledgement; this sends it sooner, unless the client is heard first.
func (c *Conn) NoReply() { c.ack.Reset(ackDelay) }

// contain makes a panic in part end this connection and no more.
func (c *Conn) contain(part func()) {
	defer func() {
		if value := recover(); value != nil {
			c.Hall.LogPanic(c.game+" port", value)
			c.end(errFailed)
		}
	}()
	part()
}

func (c *Conn) limitGoodbye() {
	defer c.work.Done()
	select {
	case <-c.over:
	case <-time.After(goodbyeTime):
		_ = c.socket.Close()
	}
}

func (c *Conn) close() {
	c.Leave()
	c.Flush()
	switch why := context.Cause(c.ctx); {
	case why == nil, errors.Is(why, errGone):
	case errors.Is(why, errStalled):
		c.Trace.Refused(nil, &trace.Violation{Rule: "a client reads what it is sent", Expected: "room for a reply within " + writeTime.String()})
	default:
		c.Trace.CutShort(why.Error())
	}
	c.Trace.Close()
	c.ack.Stop()
	close(c.over)
	c.end(nil)
	c.linger()
	c.work.Wait()
}

// linger closes the socket once the client has closed its end, or has had time to. Closing with
// input unread would send a reset, which can destroy our last bytes before the client reads them.
func (c *Conn) linger() {
	defer time.AfterFunc(lingerTime, func() { _ = c.socket.Close() }).Stop()
	if tcp, ok := c.socket.(*net.TCPConn); ok && tcp.CloseWrite() == nil {
		for err := os.ErrDeadlineExceeded; errors.Is(err, os.ErrDeadlineExceeded); { // the decoder's deadline
			_ = tcp.SetReadDeadline(time.Time{})
			_, err = io.Copy(io.Discard, tcp)
		}
	}
	_ = c.socket.Close()
}
