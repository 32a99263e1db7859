//go:build unix

package client

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"parlor/sshapp/term"
)

// obeyEscapes has nothing to do where every terminal does.
func obeyEscapes(*os.File) (restore func()) { return func() {} }

// followSize keeps window at the terminal's size until ctx ends.
func followSize(ctx context.Context, fd int, window *term.Window) {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	defer signal.Stop(resized)
	for {
		select {
		case <-ctx.Done():
			return
		case <-resized:
			window.Resize(size(fd))
		}
	}
}
