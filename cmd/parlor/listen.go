package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
)

// sockets is everything that the server listens on. All are opened before any is served, so that a
// port which is taken stops the start before anyone has been let in.
type sockets struct {
	ssh, dominoes, battleship, tictactoe, hangman, metrics []net.Listener
	football                                               []net.PacketConn

	all    []io.Closer
	listed []string // a line each for the operator
	faults []error
}

func listen(settings listenSettings) (*sockets, error) {
	s := new(sockets)
	s.ssh = s.tcp("ssh", settings.SSH)
	s.dominoes = s.tcp("dominoes", settings.Dominoes)
	s.battleship = s.tcp("battleship", settings.Battleship)
	s.tictactoe = s.tcp("tictactoe", settings.Tictactoe)
	s.hangman = s.tcp("hangman", settings.Hangman)
	s.football = open(s, "football", "udp", settings.Football, net.ListenPacket, net.PacketConn.LocalAddr)
	s.metrics = s.tcp("metrics", settings.Metrics)
	if err := errors.Join(s.faults...); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *sockets) tcp(flag string, at addresses) []net.Listener {
	return open(s, flag, "tcp", at, net.Listen, net.Listener.Addr)
}

func open[S io.Closer](s *sockets, flag, network string, at addresses, listen func(network, address string) (S, error), addr func(S) net.Addr) (opened []S) {
	var bound []string
	for _, address := range at {
		socket, err := listen(network, address)
		if err != nil {
			s.faults = append(s.faults, explainListen(flag, address, err))
			continue
		}
		opened, s.all, bound = append(opened, socket), append(s.all, socket), append(bound, addr(socket).String())
	}
	if len(bound) > 0 {
		s.listed = append(s.listed, fmt.Sprintf("%-11s %s %s", flag, network, strings.Join(bound, ", ")))
	}
	return opened
}

func explainListen(flag, address string, err error) error {
	const inUseOnWindows = syscall.Errno(10048)
	_, port, _ := net.SplitHostPort(address)
	advice := fmt.Sprintf("choose another with --%s, or turn it off with --%[1]s=off", flag)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		return fmt.Errorf("port %s is in use; %s", port, advice)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("port %s needs privileges that this process lacks; %s", port, advice)
	}
	return fmt.Errorf("--%s: %w", flag, err)
}

func (s *sockets) close() {
	for _, socket := range s.all {
		_ = socket.Close() // most were closed by whoever served them
	}
}
