// Package football speaks the course's UDP football protocol, and puts its clients on the
// stadium's open pitch.
//
// The codec is [Login], [Response], [Frame] and [Scene], each in both directions; all that differs
// between one [Variant] and another is a row of one table. The adapter is [Port].
//
// A source address can be forged, so a login only earns a few short probes. The answer to one
// proves that the address listens, and its size gives the variant away. Only then does the client
// get a place, scenes and chat.
package football

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/games/stadium"
)

const (
	// sceneTime is the port's one clock. Clients leak memory on each scene, so it is no faster.
	sceneTime = 100 * time.Millisecond

	// With the pitch's players, these stay within the transcripts that the trace keeps.
	maxPending           = 96
	maxPendingPerAddress = 32

	maxDatagram = 1 << 16
	readPause   = 100 * time.Millisecond
)

var errFailed = errors.New("the server failed; its log has the details")

// Port is the football port. Its sockets share one pitch and one set of limits.
type Port struct {
	config  legacy.Config
	stadium *stadium.Stadium
	pending gate.Quota
	logins  gate.Pace[netip.Prefix]
	strays  gate.Pace[netip.Prefix] // datagrams from strangers that get a transcript
}

// New returns the port for a stadium's open pitch.
func New(config legacy.Config, s *stadium.Stadium) (*Port, error) {
	if s.OpenPitch() == nil {
		return nil, errors.New("the football port needs a stadium with an open pitch")
	}
	return &Port{
		config: config, stadium: s,
		pending: gate.Quota{Total: maxPending, PerAddress: maxPendingPerAddress, Trusted: config.Trusted},
		logins:  gate.Pace[netip.Prefix]{Every: 100 * time.Millisecond, Burst: 64},
		strays:  gate.Pace[netip.Prefix]{Every: 5 * time.Second, Burst: 8},
	}, nil
}

// socket is one address that the port listens on.
type socket struct {
	*Port
	conn  net.PacketConn
	clock *time.Ticker // stopped while there are no peers

	// Datagrams and ticks are handled one at a time, in order: a login that follows an FT_FIN
	// finds the name free.
	mu     sync.Mutex
	peers  map[netip.AddrPort]*peer
	closed bool
}

// Serve answers datagrams until ctx ends or conn is closed. It then sends FT_FIN to every player,
// and closes conn. It may run on several sockets at once.
func (p *Port) Serve(ctx context.Context, conn net.PacketConn) {
	s := &socket{Port: p, conn: conn, clock: time.NewTicker(sceneTime), peers: map[netip.AddrPort]*peer{}}
	defer s.clock.Stop()
	ctx, stop := context.WithCancel(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		defer stop()
		s.read()
	})
	for ctx.Err() == nil {
		select {
		case <-s.clock.C:
			s.tick()
		case <-ctx.Done():
		}
	}
	s.close()
	reader.Wait()
}

func (s *socket) read() {
	buffer := make([]byte, maxDatagram)
	for {
		switch n, from, err := s.conn.ReadFrom(buffer); {
		case err == nil:
			s.receive(from, buffer[:n])
		case errors.Is(err, net.ErrClosed):
			return
		default:
			s.config.Log.Warn("read failed", "port", stadium.Game, "error", err)
			time.Sleep(readPause)
		}
	}
}

func (s *socket) receive(from net.Addr, datagram []byte) {
	source, _ := netip.ParseAddrPort(from.String())
	source = netip.AddrPortFrom(source.Addr().Unmap(), source.Port())
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.contain(source, func() {
		if p := s.peers[source]; p != nil {
			p.receive(datagram)
		} else {
			s.meet(from, source, datagram)
		}
	})
}

func (s *socket) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for source, p := range s.peers {
		s.contain(source, p.tick)
	}
	if len(s.peers) == 0 {
		s.clock.Stop()
	}
}

func (s *socket) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for source, p := range s.peers {
		s.contain(source, func() { p.dismiss(hall.ErrClosing) })
	}
	_ = s.conn.Close()
}

// contain makes a panic in part end one peer and no more.
func (s *socket) contain(source netip.AddrPort, part func()) {
	if s.panics(part) && s.peers[source] != nil {
		s.panics(func() { s.peers[source].dismiss(errFailed) })
	}
}

func (s *socket) panics(part func()) (panicked bool) {
	defer func() {
		if value := recover(); value != nil {
			s.config.Hall.LogPanic(stadium.Game+" port", value)
			panicked = true
		}
	}()
	part()
	return false
}
