// Package legacytest runs a store, a hall and legacy ports for a test, with raw clients to try them.
package legacytest

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/games/trace"
	"parlor/store"
)

// Patience is how long a test waits for something that should happen at once.
const Patience = 10 * time.Second

// Server is a hall with its store. It shuts down when the test ends.
type Server struct {
	legacy.Config // change it before Serve

	t     testing.TB
	ctx   context.Context
	stop  context.CancelFunc
	ports sync.WaitGroup
}

// New opens a hall with one game, or none if game is nil. Deals are seeded, bots move at once,
// cross-play is on and limits are wide; each tune may change the hall's settings.
func New(t testing.TB, game games.Game, tune ...func(*hall.Config)) *Server {
	t.Helper()
	db, err := store.Open(filepath.Join(t.TempDir(), "parlor.db"))
	Must(t, err)
	t.Cleanup(func() { Must(t, db.Close()) })
	loopback := gate.Networks{netip.MustParsePrefix("127.0.0.0/8")}
	config := hall.Config{
		Store: db, Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
		TurnTime: time.Minute, Grace: time.Minute, Seed: new(uint64(1)), Trusted: loopback, SignUps: 100,
	}
	if game != nil {
		config.Games = []games.Game{game}
	}
	for _, change := range tune {
		change(&config)
	}
	h, err := hall.New(config)
	Must(t, err)
	s := &Server{t: t, Config: legacy.Config{
		Hall: h, Log: config.Log, Trace: &trace.Log{}, Trusted: loopback,
		Quota: &gate.Quota{Total: 10000, Trusted: loopback}, CrossPlay: true, Idle: time.Minute,
	}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	t.Cleanup(s.Shutdown)
	return s
}

// Serve opens a TCP port on loopback, and returns its address.
func (s *Server) Serve(protocol legacy.Protocol) string {
	s.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(s.t, err)
	s.ServeOn(listener, protocol)
	return listener.Addr().String()
}

// ServeOn is Serve on the caller's listener, such as [Pipes].
func (s *Server) ServeOn(listener net.Listener, protocol legacy.Protocol) {
	config := s.Config
	s.Go(func(ctx context.Context) { legacy.Serve(ctx, listener, config, protocol) })
}

// Go runs a port of another kind, which must return once ctx has ended.
func (s *Server) Go(port func(ctx context.Context)) { s.ports.Go(func() { port(s.ctx) }) }

// Shutdown stops everything in the order that the real server does, and waits for the ports. Run it
// on another goroutine if clients have a part in the goodbye.
func (s *Server) Shutdown() {
	s.Hall.Close()
	s.stop()
	s.ports.Wait()
}

// Visitor enters an account, as an SSH session would.
func (s *Server) Visitor(name string) *hall.Visitor {
	s.t.Helper()
	visitor, err := s.Hall.Enter(context.Background(), hall.Arrival{
		Transport: "ssh", Addr: netip.MustParseAddr("127.0.0.1"), Key: "SHA256:" + name, Wish: name,
	})
	Must(s.t, err)
	s.t.Cleanup(func() { visitor.Close() })
	return visitor
}

// Transcript waits for the server to be done with a client, and returns its connection.
func (s *Server) Transcript(c *Client) (found trace.Connection) {
	s.t.Helper()
	Eventually(s.t, "the transcript to close", func() bool {
		connections, _ := s.Trace.Read("", 0)
		for _, connection := range connections {
			if connection.Peer.String() == c.LocalAddr().String() {
				found = connection
			}
		}
		return !found.Closed.IsZero()
	})
	return found
}

// WantTrace checks a client's verdict, and that its transcript holds each phrase.
func (s *Server) WantTrace(c *Client, verdict string, phrases ...string) {
	s.t.Helper()
	connection := s.Transcript(c)
	var all strings.Builder
	for _, entry := range connection.Entries {
		fmt.Fprintf(&all, "%s %s %s", entry.Kind, entry.Bytes, entry.Meaning)
		if entry.Violation != nil {
			all.WriteString(entry.Error())
		}
		all.WriteString("\n")
	}
	if connection.Verdict != verdict {
		s.t.Errorf("the verdict is %q, want %q:\n%s", connection.Verdict, verdict, &all)
	}
	for _, phrase := range phrases {
		if !strings.Contains(all.String(), phrase) {
			s.t.Errorf("the transcript lacks %q:\n%s", phrase, &all)
		}
	}
}

// Eventually waits for something that gives no signal.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
