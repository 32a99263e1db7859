package legacy

import (
	"net"
	"sync/atomic"
	"time"

	"parlor/games/trace"
)

// Message is what a decoder made of a client's bytes.
type Message[M any] struct {
	Value     M
	Violation *trace.Violation // if set, Value holds whatever the decoder returned beside it
}

// Messages calls next, which decodes from c, on a goroutine of its own until Play returns. A
// [trace.Violation] is delivered like a message, and decoding goes on. Any other error means that
// the client has gone, and closes the channel. Next runs one message ahead of the adapter, so a
// value must not share the decoder's buffer.
func Messages[M any](c *Conn, next func() (M, error)) <-chan Message[M] {
	messages := make(chan Message[M])
	c.work.Go(func() {
		defer close(messages)
		c.contain(func() {
			for {
				value, err := next()
				message := Message[M]{Value: value}
				if err != nil {
					if message.Violation = trace.AsViolation(err); message.Violation == nil {
						return
					}
				}
				c.heard.Store(true)
				select {
				case messages <- message:
				case <-c.over:
					return
				}
			}
		})
	})
	return messages
}

// Read reads from the socket, and traces nothing. The hall cannot expel a client that is not in it,
// so this is also where a new ban on its network reaches one.
func (c *Conn) Read(p []byte) (int, error) {
	select {
	case <-c.over:
		return 0, net.ErrClosed
	default:
	}
	n, err := c.socket.Read(p)
	c.ack.Stop()
	if !c.entered.Load() {
		if ban := c.Hall.Barred(c.Addr); ban != nil {
			c.end(ban)
			return 0, ban
		}
	}
	return n, err
}

// SetReadDeadline is the socket's, for a protocol in which a pause ends a message.
func (c *Conn) SetReadDeadline(t time.Time) error { return c.socket.SetReadDeadline(t) }

// silence times a client that is due to speak.
type silence struct {
	heard  atomic.Bool // a message has come since the timer was set
	timing bool
	timer  *time.Timer
}

// Silence is a case for the adapter's select. It fires once the client has been due for
// [Config].Idle with no whole message. A client that waits for an opponent, or for the other
// side's move, is not due.
func (c *Conn) Silence(due bool) <-chan time.Time {
	if !due || c.Idle == 0 {
		c.timing = false
		return nil
	}
	if heard := c.heard.Swap(false); c.timer == nil {
		c.timer = time.NewTimer(c.Idle)
	} else if heard || !c.timing {
		c.timer.Reset(c.Idle)
	}
	c.timing = true
	return c.timer.C
}

// NoteSilence puts a time-out in the transcript, with what the client should have sent.
func (c *Conn) NoteSilence(expected string) {
	c.Trace.Note("no whole message for " + c.Idle.String() + "; expected " + expected)
}
