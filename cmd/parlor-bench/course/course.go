// Package course plays matches on the legacy TCP ports, with both clients of a match in one hand.
package course

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"parlor/cmd/parlor-bench/load"
	"parlor/games"
)

// Match is two clients who play each other.
type Match interface {
	// Move plays the next move, and returns how long its player waited for the reply. Once the
	// match is over it does nothing, and returns zero.
	Move() (time.Duration, error)
	// Result returns the winner that both clients were told, or games.Nobody for a tie.
	Result() (winner games.Seat, over bool)
}

// Port is all the clients of one port.
type Port struct {
	Addr    string
	sockets []net.Conn
}

// Close hangs up every client.
func (p *Port) Close() {
	for _, socket := range p.sockets {
		_ = socket.Close() // the server may have gone first
	}
	p.sockets = nil
}

// client speaks in lines. Its first error sticks, and makes all later calls do nothing.
type client struct {
	socket net.Conn
	lines  *bufio.Reader
	err    error
}

func (p *Port) dial() *client {
	socket, err := net.DialTimeout("tcp", p.Addr, load.Patience)
	if err != nil {
		return &client{err: err}
	}
	p.sockets = append(p.sockets, socket)
	return &client{socket: socket, lines: bufio.NewReaderSize(socket, 1024)}
}

func (c *client) send(line string) {
	if c.err == nil {
		_, c.err = io.WriteString(c.socket, line+"\n")
	}
}

// await reads up to the first line that has one of the prefixes, and returns it.
func (c *client) await(prefixes ...string) string {
	if c.err == nil {
		c.err = c.socket.SetReadDeadline(time.Now().Add(load.Patience))
	}
	for c.err == nil {
		line, err := c.lines.ReadString('\n')
		for _, prefix := range prefixes {
			if err == nil && strings.HasPrefix(line, prefix) {
				return line[:len(line)-1]
			}
		}
		if err != nil {
			c.err = fmt.Errorf("waiting for %q: %w", prefixes, err)
		} else if strings.HasPrefix(line, "-ERR") {
			c.err = fmt.Errorf("waiting for %q: got %q", prefixes, line)
		}
	}
	return ""
}

// table is what the matches of all ports have in common.
type table struct {
	clients [2]*client
	names   games.Names
	turn    games.Seat
	winner  games.Seat
	over    bool
}

// Names returns the players of the match with this number.
func Names(match int) games.Names { return games.Names{load.Name(2 * match), load.Name(2*match + 1)} }

func (t *table) Result() (games.Seat, bool) { return t.winner, t.over }

func (t *table) err() error {
	for _, c := range t.clients {
		if c.err != nil {
			return c.err
		}
	}
	return nil
}

// end takes the result as each client was told it, and the words for a tie and for each seat's win.
func (t *table) end(told [2]string, tie string, win func(name string) string) error {
	t.over = true
	for winner, words := range map[games.Seat]string{games.Nobody: tie, 0: win(t.names[0]), 1: win(t.names[1])} {
		if t.err() != nil || told == [2]string{words, words} {
			t.winner = winner
			return t.err()
		}
	}
	return fmt.Errorf("the players %q were told %q", t.names, told)
}

// Echo returns two clients of an echo server, who take turns to send a line as long as a move.
func (p *Port) Echo() (load.Act, error) {
	const line = "COLOCAR-FICHA |6|2|,derecha"
	t := table{clients: [2]*client{p.dial(), p.dial()}}
	return func() (time.Duration, error) {
		c, start := t.clients[t.turn], time.Now()
		t.turn = t.turn.Other()
		c.send(line)
		c.await(line)
		return time.Since(start), c.err
	}, t.err()
}
