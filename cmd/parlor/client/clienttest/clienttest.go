// Package clienttest runs the bundled clients from their command lines, on terminals and streams of a test's own.
package clienttest

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/colorprofile"

	"parlor/cmd/parlor/client"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

const patience = 20 * time.Second

// parse returns the client that the words after "parlor client" name.
func parse(t *testing.T, args []string) any {
	t.Helper()
	command, err := kong.Must(new(client.Command)).Parse(args)
	if err != nil {
		t.Fatal(err)
	}
	return command.Selected().Target.Interface()
}

// Relay runs a client of plain lines to its end.
func Relay(t *testing.T, in io.Reader, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), patience)
	defer stop()
	var out, errOut strings.Builder
	err = parse(t, args).(interface {
		Relay(context.Context, client.Streams) error
	}).Relay(ctx, client.Streams{In: in, Out: &out, Err: &errOut})
	return out.String(), errOut.String(), err
}

// Player is a full-screen client in a window of 80x24.
type Player struct {
	*termtest.Screen
	Window *term.Window

	t       *testing.T
	done    chan struct{}
	outcome string
	err     error
}

// Start runs a full-screen client until it ends, or the test does.
func Start(t *testing.T, args ...string) *Player {
	t.Helper()
	game := parse(t, args).(interface {
		Play(context.Context, term.Terminal) (string, error)
	})
	p := &Player{Screen: termtest.NewScreen(t, 80, 24), Window: term.NewWindow(80, 24), t: t, done: make(chan struct{})}
	in, keyboard := io.Pipe()
	p.Keyboard = keyboard
	go func() {
		defer close(p.done)
		p.outcome, p.err = game.Play(t.Context(), term.Terminal{
			In: in, Out: p.Screen, Window: p.Window, Profile: colorprofile.TrueColor, Palette: look.Palette(),
		})
	}()
	t.Cleanup(func() {
		<-p.done
		_ = keyboard.Close()
	})
	return p
}

// End waits for the client to end, and returns what it would print.
func (p *Player) End() (outcome string, err error) {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.t.Fatalf("the client did not end:\n%s", p.Text())
	}
	return p.outcome, p.err
}

// Quit presses keys that end the client, which must not fail, and returns its outcome.
func (p *Player) Quit(keys ...string) string {
	p.t.Helper()
	p.Press(keys...)
	outcome, err := p.End()
	if err != nil {
		p.t.Fatal(err)
	}
	return outcome
}

// Fire aims at a cell of a battleship board, counted from 0 in reading order, and shoots.
func (p *Player) Fire(cell int) {
	p.t.Helper()
	p.Press(strings.Repeat("hk", 8), strings.Repeat("j", cell/9), strings.Repeat("l", cell%9), termtest.Enter)
}
