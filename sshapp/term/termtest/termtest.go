// Package termtest reads what a program sends through a terminal emulator, as a player would see it.
package termtest

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"parlor/sshapp/term"
)

// Keys as a terminal sends them.
const (
	Up, Down, Right, Left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	Enter, Escape, Tab    = "\r", "\x1b", "\t"
	Backspace, CtrlC      = "\x7f", "\x03"
)

const patience = 20 * time.Second

// Screen is an emulated terminal with a keyboard. Write the program's output to it.
type Screen struct {
	tb       testing.TB
	Keyboard io.Writer

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      []byte
	shown    int // bytes of raw that the emulator has had
	changed  chan struct{}
}

// NewScreen returns a blank screen. The caller connects its Keyboard.
func NewScreen(tb testing.TB, width, height int) *Screen {
	return &Screen{tb: tb, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
}

// Start runs a model on a new screen until the test ends. Wake may be nil.
func Start(tb testing.TB, width, height int, palette *term.Palette, wake <-chan struct{}, model term.Model) *Screen {
	screen := NewScreen(tb, width, height)
	in, keyboard := io.Pipe()
	screen.Keyboard = keyboard
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() {
		done <- term.Run(ctx, term.Terminal{
			In: in, Out: screen, Window: term.NewWindow(width, height),
			Profile: colorprofile.TrueColor, Palette: palette, Wake: wake,
		}, model)
	}()
	tb.Cleanup(func() {
		stop()
		_ = keyboard.Close()
		if crash, ok := (<-done).(*term.PanicError); ok { //nolint:errorlint // Run does not wrap it
			tb.Errorf("%v\n%s", crash, crash.Stack)
		}
	})
	return screen
}

func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.raw = append(s.raw, p...)
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return len(p), nil
}

// Look calls see with the emulator, brought up to date and held still.
func (s *Screen) Look(see func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = s.emulator.Write(s.raw[s.shown:])
	s.shown = len(s.raw)
	see(s.emulator)
}

// Text returns what is on the screen.
func (s *Screen) Text() (text string) {
	s.Look(func(e *vt.Emulator) { text = e.String() })
	return text
}

// Raw returns every byte received so far.
func (s *Screen) Raw() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.raw)
}

// Press types keys.
func (s *Screen) Press(keys ...string) {
	s.tb.Helper()
	if _, err := io.WriteString(s.Keyboard, strings.Join(keys, "")); err != nil {
		s.tb.Fatalf("pressing %q: %v\n%s", keys, err, s.Text())
	}
}

// Click waits for text and clicks on its first character.
func (s *Screen) Click(text string) {
	s.tb.Helper()
	before, _, _ := strings.Cut(s.Wait(text), text)
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	s.Press(fmt.Sprintf("\x1b[<0;%d;%dM", column+1, strings.Count(before, "\n")+1))
}

// Wait returns the screen once it shows all of texts.
func (s *Screen) Wait(texts ...string) string {
	s.tb.Helper()
	return s.Until(fmt.Sprintf("%q", texts), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// WaitGone returns the screen once it no longer shows text.
func (s *Screen) WaitGone(text string) string {
	s.tb.Helper()
	return s.Until(fmt.Sprintf("%q to go", text), func(screen string) bool { return !strings.Contains(screen, text) })
}

// Until returns the screen once it satisfies done, and fails the test if it never does.
func (s *Screen) Until(what string, done func(screen string) bool) string {
	s.tb.Helper()
	timeout := time.After(patience)
	for {
		screen := s.Text()
		if done(screen) {
			return screen
		}
		select {
		case <-s.changed:
		case <-timeout:
			s.tb.Fatalf("waited in vain for %s:\n%s", what, screen)
		}
	}
}
