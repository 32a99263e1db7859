package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const columns, rows = 100, 30

// Session is a terminal of 100x30 that reads everything it is sent.
type Session struct {
	channel ssh.Channel
	ended   chan struct{}
	awaited atomic.Pointer[answer]
	watcher atomic.Pointer[func([]byte)]

	frames, bytes atomic.Int64
}

// answer is a marker that has yet to arrive.
type answer struct {
	marker  []byte
	tail    []byte // of the output so far, which may hold the marker's start
	arrived chan time.Time
}

// Open starts a command, or the lobby if that is empty, and returns once its screen has shown the marker.
func (c *Client) Open(command, marker string) (*Session, error) {
	channel, err := c.start(command, true)
	if err != nil {
		return nil, err
	}
	s := &Session{channel: channel, ended: make(chan struct{})}
	first := s.expect(marker)
	c.crowd.readers.Go(s.read)
	_, err = s.await(first, Patience)
	return s, err
}

func (s *Session) read() {
	defer close(s.ended)
	buf := make([]byte, 4096)
	for {
		n, err := s.channel.Read(buf)
		if err != nil {
			return
		}
		s.bytes.Add(int64(n))
		if n < len(buf) {
			s.frames.Add(1)
		}
		if a := s.awaited.Load(); a != nil && a.find(buf[:n]) {
			s.awaited.CompareAndSwap(a, nil)
			a.arrived <- time.Now()
		}
		if watch := s.watcher.Load(); watch != nil {
			(*watch)(buf[:n])
		}
	}
}

// find reports whether output completes the marker.
func (a *answer) find(output []byte) bool {
	keep := len(a.marker) - 1
	a.tail = append(a.tail, output[:min(keep, len(output))]...)
	if bytes.Contains(a.tail, a.marker) || bytes.Contains(output, a.marker) {
		return true
	}
	if len(output) > keep {
		a.tail = append(a.tail[:0], output[len(output)-keep:]...)
	}
	return false
}

func (s *Session) expect(marker string) *answer {
	a := &answer{marker: []byte(marker), arrived: make(chan time.Time, 1)}
	s.awaited.Store(a)
	return a
}

func (s *Session) await(a *answer, patience time.Duration) (time.Time, error) {
	select {
	case at := <-a.arrived:
		return at, nil
	case <-s.ended:
		why, _ := io.ReadAll(s.channel.Stderr()) // the channel has ended, so this cannot wait
		return time.Time{}, fmt.Errorf("a session ended before it showed %q, saying %q", a.marker, why)
	case <-time.After(patience):
		return time.Time{}, fmt.Errorf("a screen did not show %q within %v", a.marker, patience)
	}
}

// Watch has all later output passed to watch as it arrives, on the session's own goroutine.
func (s *Session) Watch(watch func(output []byte)) { s.watcher.Store(&watch) }

// Output is what a screen has been sent, without SSH's own bytes. Frames that reach a screen
// together count as one, since nobody sees the first.
type Output struct{ Frames, Bytes int }

// Count returns the output since it was last called.
func (s *Session) Count() Output { return Output{int(s.frames.Swap(0)), int(s.bytes.Swap(0))} }

// Stall starts a command and never reads its screen. Frames alone would take minutes to fill the
// channel's window, so it presses a key that repaints the screen until the server's writes to it are blocked.
func (c *Client) Stall(command, key string) error {
	const (
		window = 2 << 20 // that x/crypto/ssh gives each channel
		quiet  = 100 * time.Millisecond
	)
	channel, err := c.start(command, true)
	if err != nil {
		return err
	}
	for start := time.Now(); time.Since(start) < Patience; {
		before := c.socket.received.Load()
		if _, err := io.WriteString(channel, key); err != nil {
			return err
		}
		time.Sleep(time.Millisecond)
		if before >= window && c.socket.received.Load() == before {
			if time.Sleep(quiet); c.socket.received.Load() == before {
				return nil
			}
		}
	}
	return errors.New("the server's writes to a client that reads nothing were never blocked")
}
