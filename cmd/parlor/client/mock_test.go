package client_test

import (
	"bufio"
	"io"
	"net"
	"strings"
	"testing"
)

// hostile is text that a terminal would obey.
const hostile = "a\x1b]0;owned\x07\u009b2J\u202ez"

// mock is the server's end of one connection.
type mock struct {
	net.Conn
	*bufio.Reader
	t *testing.T
}

// serve runs a script for one client on loopback, and then waits for it to hang up.
func serve(t *testing.T, script func(*mock)) (address string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		if conn, err := listener.Accept(); err == nil {
			m := &mock{conn, bufio.NewReader(conn), t}
			script(m)
			_, _ = io.Copy(io.Discard, m.Reader)
			_ = conn.Close()
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		<-done
	})
	return listener.Addr().String()
}

// talk is a script of steps: "<" and the bytes that the client must send, hangUp, or bytes to send it.
func talk(steps ...string) func(*mock) {
	return func(m *mock) {
		for _, step := range steps {
			switch want, hears := strings.CutPrefix(step, "<"); {
			case hears:
				got := make([]byte, len(want))
				if _, err := io.ReadFull(m.Reader, got); err != nil || string(got) != want {
					m.t.Errorf("the client sent %q (%v), want %q", got, err, want)
				}
			case step == hangUp:
				_ = m.Close()
			default:
				_, _ = io.WriteString(m.Conn, step)
			}
		}
	}
}

const hangUp = ""

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("no %q in: %v", part, err)
		}
	}
	wantHarmless(t, err.Error())
}

func wantHarmless(t *testing.T, shown string) {
	t.Helper()
	if strings.Contains(shown, "\x1b]") || strings.ContainsAny(shown, "\x07\u009b\u202e") {
		t.Errorf("a server's escape codes got through: %q", shown)
	}
}
