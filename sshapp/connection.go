package sshapp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"parlor/games/gate"
)

// One sweep over all connections stands in for a timer on each.
const (
	sweepEvery     = 5 * time.Second
	askAfter       = 2 // sweeps of silence, before a keep-alive
	deadAfter      = 6 // sweeps of silence
	unusedAfter    = 6 // sweeps without a session
	keepAliveBatch = 4
	keepAliveName  = "keepalive@openssh.com"
)

// connection is one client's socket, and what the server watches about it.
type connection struct {
	net.Conn
	server   *Server
	ssh      atomic.Pointer[gossh.ServerConn] // set with its first channel
	addr     netip.Addr
	settle   func() // gives back its place among the handshakes
	advised  bool   // it was told why admin@ refuses it
	channels atomic.Int32
	sessions atomic.Int32
	heard    atomic.Bool // since the last sweep
	wrote    atomic.Bool // since it was last heard
	writing  atomic.Bool
	used     atomic.Bool // a session started since the last sweep

	silent, unused int // in sweeps
}

type connectionKey struct{}

func connectionOf(ctx context.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// admit takes a new socket, or returns nil to have it closed before any cryptography is spent on it.
func (s *Server) admit(ctx ssh.Context, socket net.Conn) net.Conn {
	c := &connection{Conn: socket, server: s, addr: gate.Addr(socket.RemoteAddr())}
	err := errors.New("too many connections from your address; wait a moment")
	if s.paced(c.addr) {
		c.settle, err = s.handshakes.Take(c.addr)
	}
	if err != nil {
		_, _ = fmt.Fprintf(socket, "parlor: %v\r\n", err) // RFC 4253 allows lines before the version
		return nil
	}
	ctx.SetValue(connectionKey{}, c)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.connections[c] = struct{}{}
	return c
}

// paced counts a connection, or a further channel on one, and reports whether the address may have it.
func (s *Server) paced(addr netip.Addr) bool {
	return s.config.Trusted.Contains(addr) || s.connects.Allow(gate.Origin(addr))
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.heard.Store(true)
	return n, err
}

func (c *connection) Write(p []byte) (int, error) {
	c.wrote.Store(true)
	c.writing.Store(true)
	defer c.writing.Store(false)
	return c.Conn.Write(p)
}

func (c *connection) Close() error {
	c.settle()
	c.server.mu.Lock()
	delete(c.server.connections, c)
	c.server.mu.Unlock()
	return c.Conn.Close()
}

func (s *Server) allConnections() []*connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.connections))
}

// watchConnections spreads each sweep's keep-alives over its period: sent at once, they would hold up every key press.
func (s *Server) watchConnections(ctx context.Context) {
	for next := time.Now().Add(sweepEvery); gate.Sleep(ctx, time.Until(next)); {
		next = time.Now().Add(sweepEvery)
		connections, asked := s.allConnections(), 0
		for _, c := range connections {
			if !c.sweep() {
				_ = c.Close()
			} else if c.silent == askAfter {
				if asked++; asked%keepAliveBatch == 0 {
					gate.Sleep(ctx, keepAliveBatch*sweepEvery/time.Duration(len(connections)))
				}
			}
		}
	}
}

// sweep reports whether the connection is worth keeping. Only a client that is being sent
// something, and says nothing back, gets a keep-alive: an idle lobby stays silent, and is left to TCP's own.
func (c *connection) sweep() bool {
	if c.unused++; c.used.Swap(false) || c.sessions.Load() > 0 {
		c.unused = 0
	}
	if c.heard.Swap(false) {
		c.silent = 0
		c.wrote.Store(false)
	} else if (c.wrote.Load() || c.writing.Load()) && c.unused == 0 {
		c.silent++
		if conn := c.ssh.Load(); conn != nil && c.silent == askAfter {
			go func() { _, _, _ = conn.SendRequest(keepAliveName, true, nil) }() // it ends with the answer, or with Close
		}
	}
	return c.silent <= deadAfter && c.unused <= unusedAfter
}
