package sshapp

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"parlor/games"
	"parlor/games/hall"
	"parlor/games/tictactoe"
	"parlor/sshapp/admin"
	"parlor/sshapp/command"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/term/termtest"
	"parlor/store"
)

// These tests need minutes to pass, so they run on synctest's clock, over wires in memory.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wire is the client's end of a connection. What it writes is buffered, as by a kernel.
type wire struct {
	net.Conn
	out    chan []byte
	frozen chan struct{} // once closed, what is sent to the client is lost
	cut    chan struct{} // closed when the server hangs up
}

func (w *wire) Write(p []byte) (int, error) {
	select {
	case w.out <- append([]byte(nil), p...):
		return len(p), nil
	case <-w.cut:
		return 0, io.ErrClosedPipe
	}
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	select {
	case <-w.frozen:
		_, _ = io.Copy(io.Discard, w.Conn)
		return 0, io.EOF
	default:
		return n, err
	}
}

func (w *wire) isCut() bool {
	synctest.Wait()
	select {
	case <-w.cut:
		return true
	default:
		return false
	}
}

type serverEnd struct {
	net.Conn
	hangUp func()
}

func (e serverEnd) Close() error { e.hangUp(); return e.Conn.Close() }

type rig struct {
	t       *testing.T
	hall    *hall.Hall
	sockets chan net.Conn
	closed  chan struct{}
	close   func()
	log     strings.Builder
}

func (r *rig) Addr() net.Addr { return &net.TCPAddr{} }
func (r *rig) Close() error   { r.close(); return nil }

func (r *rig) Accept() (net.Conn, error) {
	select {
	case socket := <-r.sockets:
		return socket, nil
	case <-r.closed:
		return nil, net.ErrClosed
	}
}

func newRig(t *testing.T, newBoard func() board.Board) *rig {
	r := &rig{t: t, sockets: make(chan net.Conn), closed: make(chan struct{})}
	r.close = sync.OnceFunc(func() { close(r.closed) })
	log, game := slog.New(slog.NewTextHandler(&r.log, nil)), tictactoe.Game{}
	db := must(store.Open(filepath.Join(t.TempDir(), "parlor.db")))
	r.hall = must(hall.New(hall.Config{Store: db, Games: []games.Game{game}, Log: log, TurnTime: 24 * time.Hour, SignUps: 1}))
	server := must(New(Config{
		Service: &command.Service{Hall: r.hall, Log: log, Screens: screen.Config{
			Games: []screen.Game{{Info: game.Info(), NewBoard: newBoard}}, IdleTime: 10 * time.Minute,
		}},
		Desk: new(admin.Desk), MaxSessions: 10, SessionsPerAddress: 10,
		HostKey: must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))),
	}))
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, []net.Listener{r}) }()
	t.Cleanup(func() {
		r.hall.Close()
		stop()
		if err := errors.Join(<-served, db.Close()); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) plug() *wire {
	near, far := net.Pipe()
	w := &wire{near, make(chan []byte, 1000), make(chan struct{}), make(chan struct{})}
	go func() {
		for {
			select {
			case p := <-w.out:
				_, _ = near.Write(p)
			case <-w.cut:
				return
			}
		}
	}()
	r.t.Cleanup(func() { _ = near.Close() })
	r.sockets <- serverEnd{far, sync.OnceFunc(func() { close(w.cut) })}
	return w
}

func (r *rig) login() (*wire, *gossh.Client) {
	w := r.plug()
	conn, channels, requests, err := gossh.NewClientConn(w, "parlor:22", &gossh.ClientConfig{
		User: "ana", HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		Auth: []gossh.AuthMethod{gossh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })},
	})
	return w, gossh.NewClient(must(conn, err), channels, requests)
}

func (r *rig) open(command string) (*wire, *termtest.Screen) {
	w, client := r.login()
	session, screen := must(client.NewSession()), termtest.NewScreen(r.t, 80, 24)
	session.Stdout, session.Stderr, screen.Keyboard = screen, screen, must(session.StdinPipe())
	if err := errors.Join(session.RequestPty("xterm", 24, 80, nil), session.Start(command)); err != nil {
		r.t.Fatal(err)
	}
	return w, screen
}

func TestConnectionsThatStartNoSessionAreCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, board.NewTicTacToe)
		silent := r.plug()
		loggedIn, _ := r.login()
		lobbyWire, lobby := r.open("")
		lobby.Wait("1 online")
		time.Sleep(time.Second)
		sent := len(lobby.Raw())
		time.Sleep(time.Minute)
		if !silent.isCut() || !loggedIn.isCut() || lobbyWire.isCut() || len(lobby.Raw()) != sent {
			t.Errorf("cut: silent %v, logged in %v, lobby %v; the idle lobby got %q", silent.isCut(), loggedIn.isCut(), lobbyWire.isCut(), lobby.Raw()[sent:])
		}
	})
}

func TestADeadPeerIsFoundAndASilentSpectatorStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, board.NewTicTacToe)
		playerWire, player := r.open("play tictactoe --bot")
		player.Wait("YOUR TURN")
		_, spectator := r.open("watch tictactoe")
		deadWire, _ := r.open("watch tictactoe")
		player.Wait("2 watching")
		close(deadWire.frozen)
		time.Sleep(40 * time.Second)
		if player.Wait("1 watching"); !deadWire.isCut() || playerWire.isCut() {
			t.Errorf("cut: dead peer %v, player %v", deadWire.isCut(), playerWire.isCut())
		}
		for range 3 {
			time.Sleep(5 * time.Minute)
			player.Press(termtest.Up)
		}
		spectator.Wait("1 watching")
	})
}

func TestAWriteThatNeverEndsCountsAsSilence(t *testing.T) {
	var c connection
	c.sessions.Store(1)
	c.heard.Store(true)
	c.writing.Store(true)
	for range deadAfter + 1 {
		c.sweep()
	}
	if c.sweep() {
		t.Error("the connection is kept")
	}
}

func TestAPanicInOneScreenEndsOnlyThatSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, func() board.Board { return nil })
		_, bystander := r.open("")
		_, victim := r.open("")
		bystander.Wait("2 online")
		victim.Press("b")
		victim.Wait("something went wrong on our side")
		bystander.Wait("1 online")
		if synctest.Wait(); !strings.Contains(r.log.String(), "msg=panic in=screen") {
			t.Errorf("the log has only: %s", &r.log)
		}
	})
}
