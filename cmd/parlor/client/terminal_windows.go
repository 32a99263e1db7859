package client

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"

	"parlor/games/gate"
	"parlor/sshapp/term"
)

// obeyEscapes makes a console act on escape codes, which it would otherwise print.
func obeyEscapes(out *os.File) (restore func()) {
	console := windows.Handle(out.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}

// followSize keeps window at the terminal's size until ctx ends. Windows has no signal for a resize.
func followSize(ctx context.Context, fd int, window *term.Window) {
	width, height := size(fd)
	for gate.Sleep(ctx, 250*time.Millisecond) {
		if w, h := size(fd); w != width || h != height {
			width, height = w, h
			window.Resize(w, h)
		}
	}
}
