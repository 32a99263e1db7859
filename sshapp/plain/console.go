// Package plain plays the turn-based games in appended lines: text for screen readers and
// scripts, or one JSON object a line each way for players' own bots.
package plain

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"parlor/games/hall"
	"parlor/games/text"
)

const (
	maxLine   = 4096
	lineRate  = 200 // a second; a faster script is made to wait
	lineBurst = 1000
)

// ErrIdle ends a session that has sent nothing for too long.
var ErrIdle = errors.New("you typed nothing for too long")

// ErrInterrupted is Ctrl-C on a dumb terminal, which disconnects as it does on a full screen.
var ErrInterrupted = errors.New("interrupted")

var errLongLine = fmt.Errorf("a line has %d bytes at most", maxLine)

// Config is a console's session.
type Config struct {
	Visitor   *hall.Visitor
	In        io.Reader
	Out       io.Writer
	Echo      bool // the client's terminal is raw, so typing and erasing are ours to show
	Dial      string
	IdleTime  time.Duration
	Connected func() bool // tells the end of the input from a dropped line
}

// Console is one session's stream of lines.
type Console struct {
	Config
	JSON bool

	lines   chan input // closed at the end of the input
	stop    context.CancelFunc
	chatSeq uint64
	err     error // of the first write that failed
}

type input struct {
	line string
	err  error
}

// Open starts reading lines. The reader ends at Close, or if it is blocked, when its owner closes In.
func Open(config Config) *Console {
	ctx, stop := context.WithCancel(config.Visitor.Context())
	c := &Console{Config: config, lines: make(chan input), stop: stop, chatSeq: config.Visitor.Hall().ChatSeq()}
	config.Visitor.TellMissed()
	go c.read(ctx)
	return c
}

// Close stops reading.
func (c *Console) Close() { c.stop() }

func (c *Console) read(ctx context.Context) {
	defer close(c.lines)
	in, pace := bufio.NewReaderSize(c.In, 512), rate.NewLimiter(lineRate, lineBurst)
	echo := io.Discard
	if c.Echo {
		echo = c.Out
	}
	for pace.Wait(ctx) == nil {
		line, err := readLine(in, echo)
		if errors.Is(err, io.EOF) {
			return
		}
		if line == "" && err == nil {
			continue
		}
		select {
		case c.lines <- input{line, err}:
		case <-ctx.Done():
		}
	}
}

// readLine reads up to a CR or LF, with the little editing that a dumb terminal expects.
func readLine(in io.RuneReader, echo io.Writer) (string, error) {
	var line []byte
	long := false
	for {
		r, _, err := in.ReadRune()
		switch {
		case r == '\x03':
			return "", ErrInterrupted
		case r == '\x04' && len(line) == 0, err != nil && len(line) == 0: // Ctrl-D
			return "", io.EOF
		case r == '\r', r == '\n', err != nil:
			if len(line) > 0 {
				_, _ = io.WriteString(echo, "\n")
			}
			if long {
				return "", errLongLine
			}
			return strings.TrimSpace(text.Clean(string(line))), nil
		case r == '\b', r == '\x7f':
			if _, size := utf8.DecodeLastRune(line); size > 0 {
				line = line[:len(line)-size]
				_, _ = io.WriteString(echo, "\b \b")
			}
		case len(line) >= maxLine:
			long = true
		default:
			line = utf8.AppendRune(line, r)
			_, _ = io.WriteString(echo, text.Clean(string(r)))
		}
	}
}

// ReadLine waits for a line that is not empty, and meanwhile passes on notices and private chat.
// At the end of the input it returns io.EOF.
func (c *Console) ReadLine() (string, error) {
	for idle := time.After(c.IdleTime); ; {
		c.showChat(nil)
		select {
		case <-c.Visitor.Wake():
		case in, open := <-c.lines:
			if !open {
				return "", cmp.Or(context.Cause(c.Visitor.Context()), io.EOF)
			}
			return in.line, in.err
		case <-c.Visitor.Context().Done():
			return "", context.Cause(c.Visitor.Context())
		case <-idle:
			return "", ErrIdle
		}
	}
}

func (c *Console) showChat(room *hall.Room) {
	for _, line := range c.Visitor.ChatSince(room, c.chatSeq) {
		c.chatSeq = line.Seq
		c.send(chatMessage(line))
	}
}

// send writes a message as JSON, or else as its text, after any lines that lead up to it.
func (c *Console) send(m message, lead ...string) {
	if c.err != nil {
		return
	}
	if c.JSON {
		c.err = json.NewEncoder(c.Out).Encode(m)
		return
	}
	var out strings.Builder
	for _, line := range append(lead, m.Text) {
		out.WriteString(text.Clean(line) + "\n")
	}
	_, c.err = io.WriteString(c.Out, out.String())
}
