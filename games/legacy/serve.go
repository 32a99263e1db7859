package legacy

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/trace"
)

const (
	maxRefusals = 64 // under way at once; past that, newcomers are closed without a word
	acceptPause = 100 * time.Millisecond
)

// Protocol is what a TCP port speaks.
type Protocol struct {
	Game string // as the hall knows it
	// Play serves one connection, on a goroutine of its own. When it returns, the client leaves
	// the hall and the socket is closed.
	Play func(c *Conn)

	// The rest is optional.

	// Arrive stands in for Play where the order of arrival matters. It is called as each client
	// is let in, must not block, and returns that client's Play.
	Arrive func() (play func(c *Conn))
	// Refuse is called in place of Play, to send what the protocol has for a client that may not
	// come in. Why is gate.ErrFull, gate.ErrAddressFull or a ban.
	Refuse  func(c *Conn, why error)
	Quota   *gate.Quota // of connections on this port, beside the shared one
	Explain trace.Explain
}

// port is a protocol being served.
type port struct {
	config   Config
	protocol Protocol
	conns    sync.WaitGroup
	refusals chan struct{}
}

// Serve accepts connections until ctx ends or the listener is closed, and returns once they have
// all finished. It closes the listener. When ctx ends, so does each [Conn], with hall.ErrClosing.
func Serve(ctx context.Context, listener net.Listener, config Config, protocol Protocol) {
	p := &port{config: config, protocol: protocol, refusals: make(chan struct{}, maxRefusals)}
	open, closeAll := context.WithCancelCause(context.WithoutCancel(ctx))
	defer closeAll(nil)
	defer context.AfterFunc(ctx, func() {
		_ = listener.Close()
		closeAll(hall.ErrClosing)
	})()
	defer p.conns.Wait()
	for {
		switch socket, err := listener.Accept(); {
		case err == nil:
			p.admit(open, socket)
		case errors.Is(err, net.ErrClosed):
			return
		default: // out of file descriptors, most likely, which passes
			config.Log.Warn("accept failed", "port", protocol.Game, "error", err)
			time.Sleep(acceptPause)
		}
	}
}

// admit runs in the accept loop, so that places go in order of arrival.
func (p *port) admit(ctx context.Context, socket net.Conn) {
	addr, shared, own := gate.Addr(socket.RemoteAddr()), func() {}, func() {}
	err := p.config.Hall.Barred(addr)
	if err == nil {
		shared, err = p.config.Quota.Take(addr)
	}
	if err == nil && p.protocol.Quota != nil {
		if own, err = p.protocol.Quota.Take(addr); err != nil {
			shared()
		}
	}
	if err != nil {
		p.refuse(ctx, socket, err)
		return
	}
	c, play := newConn(ctx, p, socket), p.protocol.Play
	if p.protocol.Arrive != nil {
		c.contain(func() { play = p.protocol.Arrive() })
	}
	p.conns.Go(func() {
		defer shared() // it stands for the socket
		defer c.close()
		defer own() // it is free by the time the client sees the close
		c.contain(func() { play(c) })
	})
}

func (p *port) refuse(ctx context.Context, socket net.Conn, why error) {
	select {
	case p.refusals <- struct{}{}:
	default:
		_ = socket.Close()
		return
	}
	c := newConn(ctx, p, socket)
	c.Trace.CutShort("refused: " + why.Error())
	p.conns.Go(func() {
		defer func() { <-p.refusals }()
		defer c.close()
		if p.protocol.Refuse != nil {
			c.contain(func() { p.protocol.Refuse(c, why) })
		}
	})
}
