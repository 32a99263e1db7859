package term_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"

	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

// echo shows its last message and its size.
type echo struct {
	last   string
	frames int
	alarm  time.Time
}

var errDone = errors.New("done")

func (e *echo) Update(msg tea.Msg) tea.Cmd {
	switch msg.(type) {
	case term.Refresh, tea.WindowSizeMsg:
		return nil
	}
	switch e.last = fmt.Sprint(msg); e.last {
	case "!":
		panic("boom")
	case "q":
		return tea.Quit
	case "x":
		return term.Exit(errDone)
	}
	return nil
}

func (e *echo) Draw(c term.Canvas) {
	e.frames++
	width, height := c.Size()
	c.Text(0, 0, fmt.Sprintf("%dx%d last=%s", width, height, e.last), 0)
	c.Text(4, 2, "button", 0)
	c.Sub(4, 2, 6, 1).OnClick("pressed")
	if time.Now().Before(e.alarm) {
		c.Text(0, 1, "ticking", 0)
		c.RedrawAt(e.alarm)
	}
}

func TestKeysClicksAndTimersReachTheModelAndIdlingIsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := &echo{alarm: time.Now().Add(time.Second)}
		screen := termtest.Start(t, 80, 24, term.NewPalette(nil), nil, model)
		screen.Wait("ticking")
		screen.Press(termtest.Escape)
		screen.Wait("last=esc")
		screen.Click("button")
		screen.Wait("last=pressed")
		screen.WaitGone("ticking")
		synctest.Wait()
		frames := model.frames
		time.Sleep(time.Hour)
		if synctest.Wait(); model.frames != frames {
			t.Errorf("%d frames were drawn while idle", model.frames-frames)
		}
	})
}

func TestTheTerminalIsRestoredHoweverTheProgramEnds(t *testing.T) {
	for key, want := range map[string]string{"q": "<nil>", "x": "done", "!": "panic: boom"} {
		screen := termtest.NewScreen(t, 80, 24)
		err := term.Run(t.Context(), term.Terminal{
			In: strings.NewReader(key), Out: screen, Window: term.NewWindow(80, 24), Palette: term.NewPalette(nil),
		}, new(echo))
		screen.Look(func(e *vt.Emulator) {
			if fmt.Sprint(err) != want || e.IsAltScreen() || e.CursorHidden() {
				t.Errorf("%s: %v, alternate screen %v, cursor hidden %v", key, err, e.IsAltScreen(), e.CursorHidden())
			}
		})
	}
}

func TestWindowsAreClamped(t *testing.T) {
	screen := termtest.NewScreen(t, 80, 24)
	in, keyboard := io.Pipe()
	window := term.NewWindow(9999, 9999)
	done := make(chan error)
	go func() {
		done <- term.Run(t.Context(), term.Terminal{In: in, Out: screen, Window: window, Palette: term.NewPalette(nil)}, new(echo))
	}()
	screen.Wait("500x200")
	window.Resize(0, 0)
	screen.Wait("80x24")
	screen.Keyboard = keyboard
	screen.Press("q")
	if err := errors.Join(<-done, keyboard.Close()); err != nil {
		t.Fatal(err)
	}
}
