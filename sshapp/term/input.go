package term

import (
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/time/rate"
)

const (
	escapeWait = 50 * time.Millisecond

	// A held key repeats up to 100 times a second; a paste without brackets arrives all at once.
	inputRate  = 500
	inputBurst = 4000
)

// Flood tells a model that keys are coming faster than anyone types, and are being dropped.
type Flood struct{}

// readInput sends what the player types until the stream ends.
func readInput(in io.Reader, send func(tea.Msg)) {
	var (
		mu       sync.Mutex // the Escape timer shares the rest
		input    decoder
		limiter  = rate.NewLimiter(inputRate, inputBurst)
		flooding bool
	)
	emit := func(msg tea.Msg) {
		allowed := limiter.Allow()
		if allowed {
			send(msg)
		} else if !flooding {
			send(Flood{})
		}
		flooding = !allowed
	}
	flush := func() {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(input.fedAt) >= escapeWait {
			input.flushEscape(emit)
		}
	}
	feed := func(data []byte) {
		mu.Lock()
		defer mu.Unlock()
		if input.feed(data, time.Now(), emit); input.holdsEscape() {
			time.AfterFunc(escapeWait, flush)
		}
	}
	buf := make([]byte, 256)
	for {
		n, err := in.Read(buf)
		if n > 0 {
			feed(buf[:n])
		}
		if err != nil {
			return
		}
	}
}
