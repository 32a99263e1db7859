// Package baseline is the servers that Parlor is compared with, written as the libraries' own
// examples would have them, with default settings.
package baseline

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"
	gliderlabs "github.com/gliderlabs/ssh"

	"parlor/cmd/parlor-bench/load"
)

// Name is a baseline.
type Name string

// The stock servers are wish and Bubble Tea. The echoes are the least that a server can do.
const (
	StockLobby Name = "stock-lobby"
	StockPitch Name = "stock-pitch"
	SSHEcho    Name = "ssh-echo"
	TCPEcho    Name = "tcp-echo"
)

// Listener is what the baseline calls its address when it prints it.
func (n Name) Listener() string {
	if n == TCPEcho {
		return "echo"
	}
	return "ssh"
}

// Greeting is what the SSH echo sends first.
const Greeting = "ready"

// Serve runs a baseline on a free loopback port until ctx ends, and prints its address as Parlor does.
// Connections end with the process.
func Serve(ctx context.Context, name Name) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	fmt.Println(name.Listener(), "tcp", listener.Addr())
	switch name {
	case StockLobby:
		return serveStock(listener, new(guestbook).newLobby)
	case StockPitch:
		return serveStadium(ctx, listener)
	case SSHEcho:
		return serveSSHEcho(listener)
	case TCPEcho:
		return serveTCPEcho(listener)
	}
	return fmt.Errorf("there is no baseline called %q", name)
}

func serveStock(listener net.Listener, handler bubbletea.Handler) error {
	server, err := wish.NewServer(
		func(server *ssh.Server) error { server.AddHostKey(load.Key(-1)); return nil }, // Ed25519, as Parlor's is
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(bubbletea.Middleware(handler)),
	)
	if err != nil {
		return err
	}
	return server.Serve(listener)
}

func serveSSHEcho(listener net.Listener) error {
	server := &gliderlabs.Server{
		HostSigners:      []gliderlabs.Signer{load.Key(-1)},
		PublicKeyHandler: func(gliderlabs.Context, gliderlabs.PublicKey) bool { return true },
		Handler: func(session gliderlabs.Session) {
			_, _ = io.WriteString(session, Greeting) // if this fails, so does the echo
			echo(session)
		},
	}
	return server.Serve(listener)
}

func serveTCPEcho(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go echo(conn)
	}
}

// echo does without io.Copy, whose buffer of 32 KiB would flatter Parlor's memory.
func echo(stream io.ReadWriteCloser) {
	defer func() { _ = stream.Close() }()
	buf := make([]byte, 256)
	for {
		n, err := stream.Read(buf)
		if err == nil {
			_, err = stream.Write(buf[:n])
		}
		if err != nil {
			return
		}
	}
}

func serveStadium(ctx context.Context, listener net.Listener) error {
	s, err := newStadium()
	if err != nil {
		return err
	}
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	playing.Go(func() { s.play(ctx) })
	return serveStock(listener, s.newViewer)
}
