package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"parlor/games/legacy/dominoes"
	"parlor/games/text"
)

type dominoesClient struct {
	Server  remote `embed:""`
	Framing string `default:"250" enum:"250,250-lf,100,lines" env:"-" help:"How commands are sent: 250 (NUL-padded records, as the course's client does), 250-lf or 100 (records with a line end), or lines."`
}

func (c dominoesClient) Run(ctx context.Context) error { return c.Relay(ctx, standardStreams()) }

// Relay sends each line of the input and prints each reply, until one end says goodbye.
func (c dominoesClient) Relay(ctx context.Context, streams Streams) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn, err := c.Server.dial(ctx)
	if err != nil {
		return err
	}
	replies, hangUp := listen(ctx, conn, dominoes.NewReplyReader(conn).Read)
	defer hangUp()
	r := relay{Streams: streams, conn: conn, timeout: c.Server.Wait.Timeout, framing: map[string]dominoes.Framing{
		"250": dominoes.Padded, "250-lf": dominoes.PaddedLines, "100": dominoes.Short, "lines": dominoes.Lines,
	}[c.Framing]}
	err = r.run(ctx, replies, typed(ctx, lineReader(streams.In)))
	return r.breaches.and(err)
}

func lineReader(in io.Reader) func() (string, error) {
	lines := bufio.NewScanner(in)
	return func() (string, error) {
		if lines.Scan() {
			return strings.TrimSpace(text.Clean(lines.Text())), nil
		}
		if err := lines.Err(); err != nil {
			return "", fmt.Errorf("the input cannot be read: %w", err)
		}
		return "", io.EOF
	}
}

// relay is one connection to a dominoes server.
type relay struct {
	Streams
	conn    net.Conn
	framing dominoes.Framing
	timeout time.Duration

	owed     string           // what the server has to send next, if anything
	overdue  <-chan time.Time // set along with owed
	greeted  bool
	leaving  bool // SALIR is sent
	breaches breaches
}

func (r *relay) run(ctx context.Context, replies <-chan arrival[dominoes.Reply], commands <-chan arrival[string]) error {
	r.await("a greeting")
	for {
		// A course's server takes one read for one command, so piped lines must not run ahead.
		next := commands
		if r.owed != "" {
			next = nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-r.overdue:
			return broke("a server greets, and answers every command, with a reply that ends in LF", fmt.Sprintf("%s within %v", r.owed, r.timeout))
		case reply := <-replies:
			if over, err := r.hear(reply.message, reply.err); over || err != nil {
				return err
			}
		case command := <-next:
			switch {
			case errors.Is(command.err, io.EOF):
				r.say(string(dominoes.Quit))
			case command.err != nil:
				return command.err
			case command.message != "":
				r.say(command.message)
			}
		}
	}
}

func (r *relay) await(owed string) { r.owed, r.overdue = owed, time.After(r.timeout) }

func (r *relay) say(line string) {
	wire := r.framing.AppendCommand(nil, line)
	if len(wire) > dominoes.MaxMessage || r.framing != dominoes.Lines && wire[len(wire)-1] != 0 {
		r.remark(fmt.Sprintf("not sent: a command of %d bytes is too long for %v", len(line), r.framing))
		return
	}
	send(r.conn, wire)
	if r.leaving = line == string(dominoes.Quit); r.leaving {
		r.await("a goodbye or a close after " + line)
	} else {
		r.await("a reply to the last command") // which may hold a password
	}
}

// hear prints a reply, and reports whether the conversation is over.
func (r *relay) hear(reply dominoes.Reply, readErr error) (over bool, _ error) {
	if readErr == nil || reply != "" {
		if _, err := fmt.Fprintln(r.Out, text.Clean(string(reply))); err != nil {
			return true, err
		}
	}
	switch {
	case errors.Is(readErr, dominoes.ErrLongReply):
		r.breaches.add(broke(readErr.Error(), "a long text cut into several replies").by(string(reply)))
	case errors.Is(readErr, io.ErrUnexpectedEOF):
		return true, broke("a reply ends in LF", "one before the connection closed").by(string(reply))
	case readErr != nil:
		return true, r.closed(readErr)
	case reply.Closing() && !r.greeted:
		return true, errors.New("the server turned the connection away; try again when it has room")
	case reply.Closing():
		return true, nil
	}
	if r.greeted = true; !r.leaving {
		r.owed, r.overdue = "", nil
	}
	return false, nil
}

// closed judges the end of the stream, which is a fault only while a reply is owed.
func (r *relay) closed(why error) error {
	switch {
	case r.leaving:
	case r.owed != "":
		return hungUp(why, r.owed)
	default:
		r.remark("the server closed the connection")
	}
	return nil
}
