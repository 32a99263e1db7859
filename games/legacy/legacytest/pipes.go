package legacytest

import (
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
)

// Pipes is a listener in memory, for tests of time under testing/synctest. A pipe has no buffer:
// each write waits for its reader.
type Pipes struct {
	arrivals chan net.Conn
	closed   chan struct{}
	closing  sync.Once
	lastPort atomic.Uint32
}

// NewPipes returns a listener for [Server.ServeOn].
func NewPipes() *Pipes { return &Pipes{arrivals: make(chan net.Conn), closed: make(chan struct{})} }

// Dial connects a client that seems to come from loopback.
func (p *Pipes) Dial(t testing.TB) *Client {
	client, server := net.Pipe()
	addr := loopback(uint16(p.lastPort.Add(1)))
	p.arrivals <- pipe{server, addr}
	return newClient(t, pipe{client, addr})
}

// Accept meets net.Listener.
func (p *Pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.arrivals:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// Close meets net.Listener.
func (p *Pipes) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

// Addr meets net.Listener.
func (p *Pipes) Addr() net.Addr { return loopback(0) }

func loopback(port uint16) net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), port))
}

// pipe gives both its ends the client's address.
type pipe struct {
	net.Conn
	addr net.Addr
}

func (p pipe) LocalAddr() net.Addr  { return p.addr }
func (p pipe) RemoteAddr() net.Addr { return p.addr }
