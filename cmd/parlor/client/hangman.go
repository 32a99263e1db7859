package client

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	xterm "golang.org/x/term"

	"parlor/games/legacy/hangman"
	"parlor/games/text"
)

type hangmanClient struct {
	Server remote `embed:""`
}

func (c hangmanClient) Run(ctx context.Context) error {
	err := c.Relay(ctx, standardStreams())
	if err == nil && xterm.IsTerminal(int(os.Stdout.Fd())) {
		fmt.Println() // the course's expected output has no last line end, but a prompt needs one
	}
	return err
}

// Relay plays one word.
func (c hangmanClient) Relay(ctx context.Context, streams Streams) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn, err := c.Server.dial(ctx)
	if err != nil {
		return err
	}
	game := hangmanGame{Streams: streams, conn: conn, wire: bufio.NewReader(conn), timeout: c.Server.Wait.Timeout}
	err = game.play(ctx)
	return cmp.Or(context.Cause(ctx), err)
}

type hangmanGame struct {
	Streams
	conn    net.Conn
	wire    *bufio.Reader
	timeout time.Duration
}

func (g *hangmanGame) play(ctx context.Context) error {
	g.queue()
	frame, err := g.read()
	if err != nil {
		return err
	}
	if broken := blame(frame.CheckOpening()); broken != nil {
		return broken.by(string(frame.Bytes()))
	}
	letters := typed(ctx, bufio.NewReader(g.In).ReadByte)
	for !frame.Over {
		if _, err := io.WriteString(g.Out, courseText(frame)); err != nil {
			return err
		}
		guess, err := nextGuess(ctx, letters)
		if err != nil {
			return err
		}
		if frame, err = g.guess(frame, guess); err != nil {
			return err
		}
	}
	_, err = io.WriteString(g.Out, courseText(frame))
	return err
}

// queue waits without limit for the first byte, since a course's server plays one client at a time.
func (g *hangmanGame) queue() {
	_ = g.conn.SetReadDeadline(time.Now().Add(g.timeout))
	if _, err := g.wire.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) {
		g.remark("still waiting for the first frame; the server may be playing with another client")
		_ = g.conn.SetReadDeadline(time.Time{})
		_, _ = g.wire.Peek(1) // the next read meets the same error
	}
}

func (g *hangmanGame) read() (hangman.Frame, error) {
	_ = g.conn.SetReadDeadline(time.Now().Add(g.timeout))
	frame, err := hangman.ReadFrame(g.wire)
	switch broken := blame(err); {
	case broken != nil:
		return frame, broken
	case errors.Is(err, os.ErrDeadlineExceeded):
		return frame, broke("a server sends one frame on connecting, and one for every byte", fmt.Sprintf("a whole frame within %v", g.timeout))
	case err != nil:
		return frame, hungUp(err, "a frame")
	}
	return frame, nil
}

func (g *hangmanGame) guess(before hangman.Frame, letter byte) (hangman.Frame, error) {
	send(g.conn, []byte{letter})
	reply, err := g.read()
	if err != nil {
		return reply, err
	}
	broken := blame(before.CheckReply(letter, reply))
	if broken == nil {
		return reply, nil
	}
	broken = broken.by(string(reply.Bytes()))
	if reply.Over && !reply.Won() && before.Left > 1 { // which is also the protocol's only way to stop a game
		return reply, fmt.Errorf("the game was ended as lost with %d attempts left: either it was stopped, as by a time-out or a shutdown, or %w", before.Left, broken)
	}
	return reply, broken
}

// nextGuess returns the next typed byte that is no line end.
func nextGuess(ctx context.Context, letters <-chan arrival[byte]) (byte, error) {
	for {
		select {
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		case letter := <-letters:
			if letter.err != nil {
				return 0, errors.New("the input ended before the game did")
			}
			if letter.message != '\n' && letter.message != '\r' {
				return letter.message, nil
			}
		}
	}
}

func courseText(frame hangman.Frame) string {
	switch word := text.Clean(frame.Word); {
	case frame.Won():
		return "Ganaste!!"
	case frame.Over:
		return "Perdiste! La palabra secreta era: '" + word + "'"
	default:
		return fmt.Sprintf("Palabra secreta: %s\nTe quedan %d intentos\nIngrese letra:\n", word, frame.Left)
	}
}
