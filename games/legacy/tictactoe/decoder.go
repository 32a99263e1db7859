package tictactoe

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"parlor/games/trace"
)

// quietTime is the silence that makes a message of the bare word ACK.
const quietTime = 100 * time.Millisecond

// Stream is the reading half of a connection.
type Stream interface {
	io.Reader
	SetReadDeadline(time.Time) error
}

// Decoder reads the messages of a client or of a server, however TCP joins and splits them.
type Decoder struct {
	stream  Stream
	buffer  []byte
	ended   error // of the stream
	lost    bool  // after a violation there is no telling where a message starts
	pending atomic.Value
}

// NewDecoder returns a decoder, which takes over the stream's read deadline.
func NewDecoder(stream Stream) *Decoder {
	return &Decoder{stream: stream, buffer: make([]byte, 0, maxMessage)}
}

// Next returns the next message. With a [trace.Violation] it returns the bytes at fault in Raw; a
// call after that discards the rest of the stream. Any other error is the stream's.
func (d *Decoder) Next() (Received, error) {
	for quiet := false; ; quiet = d.fill() {
		if d.lost {
			d.buffer = d.buffer[:0]
		}
		received, err := parse(d.buffer, quiet || d.ended != nil)
		switch {
		case err == nil:
			d.buffer = d.buffer[:copy(d.buffer, d.buffer[len(received.Raw):])]
			d.pending.Store("")
			return received, nil
		case !errors.Is(err, errIncomplete):
		case d.ended == nil:
			continue
		case d.begun() == "":
			return Received{}, d.ended
		default:
			err = trace.Broken("a message is sent whole", "its verb, Host and one more header before the connection closed")
		}
		d.lost = true
		return Received{Raw: string(d.buffer)}, err
	}
}

// Pending returns the start of a message whose end Next is waiting for. Any goroutine may call it.
func (d *Decoder) Pending() string {
	pending, _ := d.pending.Load().(string)
	return pending
}

func (d *Decoder) begun() string { return strings.TrimLeft(string(d.buffer), blanks) }

// fill reads once, and reports whether it met silence after a bare ACK.
func (d *Decoder) fill() (quiet bool) {
	begun := d.begun()
	d.pending.Store(begun)
	var deadline time.Time
	if strings.TrimRight(begun, blanks) == string(Ack) {
		deadline = time.Now().Add(quietTime)
	}
	_ = d.stream.SetReadDeadline(deadline) // if it fails, so does the read
	n, err := d.stream.Read(d.buffer[len(d.buffer):maxMessage])
	d.buffer = d.buffer[:len(d.buffer)+n]
	if quiet = !deadline.IsZero() && errors.Is(err, os.ErrDeadlineExceeded); !quiet {
		d.ended = err
	}
	return quiet
}
