// Package term runs a Bubble Tea program on a byte stream, for much less than its own renderer costs.
//
// A [Model] takes ordinary Bubble Tea messages and returns ordinary commands, but draws on a
// [Canvas] instead of returning a string. After each message the painter sends the cells that
// changed, at once and in one write, so an idle session has no work and sends nothing.
package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// Model is a Bubble Tea model that draws on a canvas. Its first message is a tea.WindowSizeMsg.
// Its methods are called one at a time, though not always on one goroutine.
type Model interface {
	Update(msg tea.Msg) tea.Cmd
	Draw(c Canvas)
}

// Refresh tells a model that something it shows may have changed: [Terminal].Wake fired, or the
// time given to [Canvas.RedrawAt] has come.
type Refresh struct{}

type exitMsg struct{ err error }

// Exit returns the command that ends the program, and makes [Run] return err.
func Exit(err error) tea.Cmd { return func() tea.Msg { return exitMsg{err} } }

// PanicError is what [Run] returns after a model panicked.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v", e.Value) }

// Terminal is the far end of a program.
type Terminal struct {
	In      io.Reader // raw input; the goroutine that reads it ends when its owner closes it
	Out     io.Writer
	Window  *Window
	Profile colorprofile.Profile
	Palette *Palette
	Wake    <-chan struct{} // each receive becomes a Refresh
}

// Run shows model until it quits, ctx ends or a write fails. However it ends, the terminal is
// restored. If ctx ended it, the error is the context's cause.
func Run(ctx context.Context, t Terminal, model Model) error {
	p := &program{model: model, window: t.Window, painter: newPainter(t.Out, t.Palette.codes[t.Profile])}
	p.timer = time.NewTimer(time.Hour)
	p.timer.Stop()
	defer p.timer.Stop()
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	loop := tea.NewProgram(p,
		tea.WithContext(running), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(t.Profile), tea.WithoutRenderer(), tea.WithoutSignalHandler(),
		tea.WithFPS(1), // the frame timer ticks even without a renderer
	)
	p.stop = stop
	go func() {
		defer p.contain()
		readInput(t.In, loop.Send)
	}()
	var waker sync.WaitGroup
	waker.Go(func() {
		for {
			select {
			case <-running.Done():
				return
			case <-t.Wake:
			case <-t.Window.changed:
			case <-p.timer.C:
			}
			// A pass through Bubble Tea's loop wakes three more goroutines, a quarter of a football frame's cost.
			if cmd := p.step(Refresh{}); cmd != nil {
				loop.Send(tea.BatchMsg{cmd})
			}
		}
	})
	_, err := loop.Run()
	stop(exitError{err})
	waker.Wait()
	restored := p.painter.restore()
	err = context.Cause(running)
	if exit, ok := errors.AsType[exitError](err); ok {
		err = exit.err
	}
	if err != nil {
		return err
	}
	return restored
}

// exitError carries a program's result, which may be nil, as the cause of its context.
type exitError struct{ err error }

func (e exitError) Error() string { return fmt.Sprint("exit: ", e.err) }

// program is the tea.Model that stands in for a [Model].
type program struct {
	mu      sync.Mutex // held for each step
	model   Model
	window  *Window
	resizes uint64
	painter painter
	timer   *time.Timer
	timerAt time.Time
	stop    context.CancelCauseFunc
	stopped bool
}

func (p *program) Init() tea.Cmd { return p.step(Refresh{}) }

func (p *program) View() tea.View { return tea.View{} }

func (p *program) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.EnvMsg, tea.ColorProfileMsg: // Bubble Tea's guesses about the server's own terminal
		return p, nil
	}
	return p, p.step(msg)
}

// step gives the model one message, and paints.
func (p *program) step(msg tea.Msg) (cmd tea.Cmd) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return nil
	}
	p.stopped = true // unless the end of this function is reached
	defer p.contain()
	if size, resizes := p.window.current(); resizes != p.resizes {
		p.resizes = resizes
		p.painter.resize(size)
		cmd = p.model.Update(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
	}
	switch m := msg.(type) {
	case exitMsg:
		p.stop(exitError(m))
		return nil
	case tea.MouseClickMsg:
		msg = p.painter.sheet.hotspots.clicked(m)
	case Refresh:
		p.timerAt = time.Time{}
	}
	if msg != nil {
		cmd = tea.Batch(cmd, p.model.Update(msg))
	}
	if err := p.painter.paint(p.model.Draw); err != nil {
		p.stop(err)
		return nil
	}
	p.setTimer(p.painter.sheet.redrawAt)
	p.stopped = false
	return cmd
}

func (p *program) contain() {
	if value := recover(); value != nil {
		p.stop(&PanicError{value, debug.Stack()})
	}
}

func (p *program) setTimer(at time.Time) {
	if at.IsZero() {
		p.timer.Stop()
	} else if !at.Equal(p.timerAt) {
		p.timer.Reset(time.Until(at))
	}
	p.timerAt = at
}
