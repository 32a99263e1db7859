package legacytest

import (
	"bufio"
	"io"
	"net"
	"testing"
	"time"
)

// Client is a raw client whose every failure ends the test. It is closed when the test ends.
type Client struct {
	net.Conn
	t      testing.TB
	reader *bufio.Reader
}

// Dial connects to a TCP port.
func Dial(t testing.TB, addr string) *Client {
	t.Helper()
	socket, err := net.Dial("tcp", addr)
	Must(t, err)
	return newClient(t, socket)
}

func newClient(t testing.TB, socket net.Conn) *Client {
	c := &Client{Conn: socket, t: t, reader: bufio.NewReader(patient{socket})}
	t.Cleanup(c.HangUp)
	return c
}

// patient gives each read a deadline of its own.
type patient struct{ net.Conn }

func (p patient) Read(b []byte) (int, error) {
	_ = p.SetReadDeadline(time.Now().Add(Patience)) // if it fails, so does the read
	return p.Conn.Read(b)
}

// Read gives up after [Patience].
func (c *Client) Read(b []byte) (int, error) { return c.reader.Read(b) }

// Send writes bytes as they are, in one write.
func (c *Client) Send(bytes string) {
	c.t.Helper()
	_, err := io.WriteString(c.Conn, bytes)
	Must(c.t, err)
}

// Take reads n bytes.
func (c *Client) Take(n int) string {
	c.t.Helper()
	got := make([]byte, n)
	if read, err := io.ReadFull(c, got); err != nil {
		c.t.Fatalf("got %q, then %v; want %d bytes", got[:read], err, n)
	}
	return string(got)
}

// Line reads a line, and returns it without its LF.
func (c *Client) Line() string {
	c.t.Helper()
	line, err := c.reader.ReadString('\n')
	if err != nil {
		c.t.Fatalf("got %q, then %v; want a line", line, err)
	}
	return line[:len(line)-1]
}

// Expect reads exactly these bytes.
func (c *Client) Expect(want string) {
	c.t.Helper()
	got := make([]byte, len(want))
	if n, err := io.ReadFull(c, got); string(got[:n]) != want {
		c.t.Fatalf("got %q (error: %v), want %q", got[:n], err, want)
	}
}

// ExpectClose reads an orderly end of the stream with nothing before it, and then hangs up.
func (c *Client) ExpectClose() {
	c.t.Helper()
	if rest, err := io.ReadAll(c); err != nil || len(rest) > 0 {
		c.t.Fatalf("got %q (error: %v), want the connection closed", rest, err)
	}
	c.HangUp()
}

// HangUp closes the client's end.
func (c *Client) HangUp() { _ = c.Close() }
