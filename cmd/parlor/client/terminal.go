package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"

	tea "charm.land/bubbletea/v2"
	xterm "golang.org/x/term"

	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

var errNoTerminal = errors.New("this client fills the screen, so its input and output must be a terminal; run it in one, with no pipe or redirection")

// fullScreen lends the local terminal to a client, and then prints the outcome on the normal screen.
func fullScreen(ctx context.Context, play func(context.Context, term.Terminal) (outcome string, err error)) error {
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	if !xterm.IsTerminal(in) || !xterm.IsTerminal(out) {
		return errNoTerminal
	}
	if os.Getenv("TERM") == "dumb" {
		return errors.New("this client fills the screen, which a terminal with TERM=dumb cannot show")
	}
	outcome, err := func() (string, error) {
		cooked, err := xterm.MakeRaw(in)
		if err != nil {
			return "", fmt.Errorf("the terminal cannot be set up: %w", err)
		}
		defer func() { _ = xterm.Restore(in, cooked) }()
		defer obeyEscapes(os.Stdout)()

		window := term.NewWindow(size(out))
		ctx, stop := context.WithCancel(ctx)
		var watcher sync.WaitGroup
		defer watcher.Wait()
		defer stop()
		watcher.Go(func() { followSize(ctx, out, window) })
		return play(ctx, term.Terminal{In: os.Stdin, Out: os.Stdout, Window: window, Profile: term.Profile(os.Environ()), Palette: look.Palette()})
	}()
	if outcome != "" {
		fmt.Println(outcome)
	}
	return err
}

// size returns zeros if the terminal does not say, which a window takes for 80x24.
func size(fd int) (width, height int) {
	width, height, _ = xterm.GetSize(fd)
	return width, height
}

// waker has a page drawn again.
type waker chan struct{}

func newWaker() waker { return make(waker, 1) }

func (w waker) wake() { offer(w, struct{}{}) }

// offer sends a value unless the channel is full.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

// errDismissed is how a talk closes its page when nothing is wrong.
var errDismissed = errors.New("the server ended the session")

// converse shows a page while talk runs beside it, until the player leaves or talk fails. If talk
// returns nil the page stays. Both have ended when converse returns.
func converse(ctx context.Context, t term.Terminal, wake waker, page term.Model, talk func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	var talking sync.WaitGroup
	defer talking.Wait()
	defer stop(nil)
	talking.Go(func() {
		defer func() { // a crash here would leave the terminal raw
			if value := recover(); value != nil {
				stop(fmt.Errorf("panic: %v\n%s", value, debug.Stack()))
			}
		}()
		if err := talk(ctx); err != nil {
			stop(err)
		}
	})
	t.Wake = wake
	if err := term.Run(ctx, t, &window{page: page}); !errors.Is(err, errDismissed) {
		return err
	}
	return nil
}

// window is what every page shares: ctrl+c, and the notice for too little room.
type window struct {
	page  term.Model
	small bool
}

func (w *window) Update(msg tea.Msg) tea.Cmd {
	if size, resized := msg.(tea.WindowSizeMsg); resized {
		w.small = look.TooSmall(size.Width, size.Height)
	}
	switch {
	case look.Key(msg) == "ctrl+c":
		return term.Exit(nil)
	case w.small:
		return nil
	}
	return w.page.Update(msg)
}

func (w *window) Draw(c term.Canvas) {
	if w.small {
		look.AskForRoom(c)
	} else {
		w.page.Draw(c)
	}
}

// question is the dialog before leaving. Escape always asks, because a slow line can make one out of an arrow key.
type question struct{ open bool }

func (q *question) answer(key string) tea.Cmd {
	switch key {
	case "y", "Y":
		return term.Exit(nil)
	case "n", "N", "esc", "enter":
		q.open = false
	}
	return nil
}

func (q *question) draw(c term.Canvas, consequence string) {
	if q.open {
		look.Dialog(c, "Leave?", []string{consequence}, look.Hint{Key: "y", Does: "leave"}, look.Hint{Key: "n", Does: "stay"})
	}
}
