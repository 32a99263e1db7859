package sshapp

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	"github.com/alecthomas/kong"

	"parlor/games/hall"
	"parlor/keys"
	"parlor/sshapp/admin"
	"parlor/sshapp/command"
	"parlor/sshapp/term"
)

// commands is everything that can follow "ssh HOST".
type commands struct {
	command.Player `embed:""`

	Admin admin.Commands `cmd:"" help:"Run the server; for admins and graders."`
}

// parser spares players' commands the cost of building the admins'. Building is still much of what a
// command costs, so taking turns at it spreads out a crowd of scripts that start together.
func (s *Server) parser(word string, options ...kong.Option) (parser *kong.Kong, err error) {
	var root any
	if word == "admin" || strings.HasPrefix(word, "-") {
		root, options = new(commands), append(options, kong.Bind(s.config.Desk))
	} else {
		root = command.Only(word)
	}
	if s.parsing.Do(s.ctx, func() { parser, err = kong.New(root, options...) }) != nil {
		return nil, hall.ErrClosing
	}
	return parser, err
}

func (s *Server) runSession(sess ssh.Session) {
	if !s.begin() {
		return
	}
	defer s.running.Done()
	ch, conn := sess.Context().(*channel), connectionOf(sess.Context())
	conn.settle()
	conn.used.Store(true)
	conn.sessions.Add(1)
	defer conn.sessions.Add(-1)

	ctx, end := context.WithCancelCause(ch.open)
	defer end(nil)
	defer context.AfterFunc(s.ctx, func() { end(hall.ErrClosing) })()
	defer cutAfterGoodbye(ctx, conn)()

	session := s.newSession(ctx, end, sess, ch)
	_ = sess.Exit(session.Finish(s.run(session, sess))) // it fails only if the client has gone
}

// cutAfterGoodbye closes the connection if the session outlasts its context, until done is
// called. A write to a client that has stopped reading ends in no other way.
func cutAfterGoodbye(ctx context.Context, conn net.Conn) (done func()) {
	finished := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(goodbyeTime):
			_ = conn.Close()
		}
	})
	return sync.OnceFunc(func() { stop(); close(finished) })
}

func (s *Server) newSession(ctx context.Context, end context.CancelCauseFunc, sess ssh.Session, ch *channel) *command.Session {
	session := &command.Session{
		Service: s.config.Service, Ctx: ctx, End: end, In: ch.raw, Out: sess, Err: sess.Stderr(),
		Dial:    Dial(cmp.Or(s.config.PublicHost, sess.LocalAddr().String())),
		Arrival: hall.Arrival{Transport: "ssh", Addr: connectionOf(ch).addr, Wish: sess.User()},
		Connected: func() bool {
			_, err := ch.raw.SendRequest(keepAliveName, true, nil)
			return err == nil
		},
	}
	// PublicKey is the key that finished authentication, never one that was only offered.
	if key := sess.PublicKey(); key != nil {
		fingerprint := keys.Fingerprint(key)
		session.IsAdmin = func() bool { return s.config.Admins.Has(fingerprint) }
		session.IsGrader = func() bool { return s.config.Graders.Has(fingerprint) }
		session.Arrival.Key, session.Arrival.Immune = fingerprint, session.IsAdmin()
	} else {
		session.IsAdmin = func() bool { return false }
		session.IsGrader = session.IsAdmin
	}
	pty, _, hasPty := sess.Pty()
	session.Pty = hasPty
	if hasPty && pty.Term != "dumb" {
		session.Terminal = &term.Terminal{
			In: ch.raw, Out: ch.raw, Window: ch.window, Palette: s.palette,
			Profile: term.Profile(append(sess.Environ(), "TERM="+pty.Term)),
		}
	}
	return session
}

func (s *Server) run(session *command.Session, sess ssh.Session) (err error) {
	defer func() {
		if value := recover(); value != nil {
			session.Hall.LogPanic("command", value)
			err = command.ErrCrashed
		}
	}()
	if !session.Arrival.Immune { // an admin gets into a full server
		release, err := s.sessions.Take(session.Arrival.Addr)
		if err != nil {
			return err
		}
		defer release()
	}
	args := sess.Command()
	if len(args) == 0 && strings.TrimSpace(sess.RawCommand()) != "" {
		return errors.New("the command has a quote that is not closed")
	}
	session.Parser = s.parser
	return session.Run(args)
}

// Dial returns what follows "ssh" to reach an address.
func Dial(address string) string {
	host, port, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return address
	case host == "127.0.0.1", host == "::1", host == "0.0.0.0", host == "::":
		host = "localhost"
	}
	if port == "22" {
		return host
	}
	return "-p " + port + " " + host
}
