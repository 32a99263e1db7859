// Package sshapp is the SSH front end: it lets clients in, keeps them within their limits, and
// runs one command, or one full-screen program, for each session.
package sshapp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"parlor/games/gate"
	"parlor/keys"
	"parlor/sshapp/admin"
	"parlor/sshapp/command"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const (
	handshakeTime = 30 * time.Second
	maxAuthTries  = 100 // an agent offers every key that it holds

	maxHandshakes        = 2000
	handshakesPerAddress = 100
	connectEvery         = 200 * time.Millisecond // from one address, after a burst of connectBurst
	connectBurst         = 200

	// goodbyeTime is how long a session that was told to end may take, before its connection is cut.
	goodbyeTime = 2 * time.Second
	hangUpTime  = 300 * time.Millisecond
)

// adminUser is the user name that accepts admin keys only, so that an agent goes on to the right one.
const adminUser = "admin"

// Config is what a server is made from.
type Config struct {
	Service         *command.Service
	Desk            *admin.Desk
	HostKey         gossh.Signer
	Admins, Graders *keys.List
	PublicHost      string // "games.example.org" or "host:port"; if empty, the address that each client dialled

	Trusted            gate.Networks
	MaxSessions        int
	SessionsPerAddress int
}

// Server is the SSH server.
type Server struct {
	config     Config
	ssh        *ssh.Server
	palette    *term.Palette
	handshakes gate.Quota // connections that have yet to start a session
	sessions   gate.Quota
	connects   gate.Pace[netip.Prefix]
	parsing    gate.Labor

	ctx     context.Context // ends when the server stops
	running sync.WaitGroup  // sessions

	mu          sync.Mutex
	stopped     bool
	connections map[*connection]struct{}
}

// New returns a server that is ready to Serve.
func New(config Config) (*Server, error) {
	s := &Server{
		config: config, palette: look.Palette(), connections: map[*connection]struct{}{},
		handshakes: gate.Quota{Total: maxHandshakes, PerAddress: handshakesPerAddress, Trusted: config.Trusted},
		sessions:   gate.Quota{Total: config.MaxSessions, PerAddress: config.SessionsPerAddress, Trusted: config.Trusted},
		connects:   gate.Pace[netip.Prefix]{Every: connectEvery, Burst: connectBurst},
		parsing:    gate.NewLabor(),
	}
	var err error
	s.ssh, err = wish.NewServer(
		wish.WithVersion("Parlor"),
		wish.WithPublicKeyAuth(s.acceptKey),
		wish.WithKeyboardInteractiveAuth(acceptGuest),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return s.runSession }),
		ssh.WrapConn(s.admit),
		func(server *ssh.Server) error {
			server.AddHostKey(config.HostKey)
			server.HandshakeTimeout = handshakeTime
			server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openChannel}
			server.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig {
				return &gossh.ServerConfig{MaxAuthTries: maxAuthTries}
			}
			return nil
		},
	)
	return s, err
}

// acceptKey is asked about every key that is offered, proven or not, so it must remember nothing.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	return ctx.User() != adminUser || s.config.Admins.Has(keys.Fingerprint(key))
}

// acceptGuest lets a client without a key in, and asks it nothing.
func acceptGuest(ctx ssh.Context, challenge gossh.KeyboardInteractiveChallenge) bool {
	if ctx.User() != adminUser {
		return true
	}
	if c := connectionOf(ctx); !c.advised {
		c.advised = true
		_, _ = challenge("", "The user name admin takes admin keys only. To play, use any other: ssh NAME@HOST", nil, nil)
	}
	return false
}

// Serve accepts clients until ctx ends, and returns once their sessions have finished.
func (s *Server) Serve(ctx context.Context, listeners []net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.ctx = ctx
	failures := make([]error, len(listeners))
	var accepting sync.WaitGroup
	for i, listener := range listeners {
		context.AfterFunc(ctx, func() { _ = listener.Close() })
		accepting.Go(func() {
			if err := s.ssh.Serve(listener); ctx.Err() == nil {
				failures[i] = fmt.Errorf("accepting SSH clients on %s: %w", listener.Addr(), err)
				stop()
			}
		})
	}
	s.watchConnections(ctx)
	accepting.Wait()

	s.mu.Lock()
	s.stopped = true
	s.mu.Unlock()
	s.running.Wait()
	// Closing a socket that has unread input would destroy the goodbyes, so clients get a moment to hang up first.
	for deadline := time.Now().Add(hangUpTime); len(s.allConnections()) > 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	for _, c := range s.allConnections() {
		_ = c.Close()
	}
	return errors.Join(failures...)
}

// begin counts a session as running, unless the server has stopped.
func (s *Server) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		s.running.Add(1)
	}
	return !s.stopped
}
