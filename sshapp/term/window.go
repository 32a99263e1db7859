package term

import (
	"image"
	"sync"
)

// A larger window is drawn as if it had this size, which bounds a session's memory.
const (
	maxWidth  = 500
	maxHeight = 200
)

// Window is the size of a terminal. It is safe for concurrent use.
type Window struct {
	changed chan struct{}

	mu      sync.Mutex
	size    image.Point
	resizes uint64
}

// NewWindow returns a window of the given size.
func NewWindow(width, height int) *Window {
	w := &Window{changed: make(chan struct{}, 1)}
	w.Resize(width, height)
	return w
}

// Resize notes a new size, and never waits. A terminal that does not know its size is taken for 80x24.
func (w *Window) Resize(width, height int) {
	if width <= 0 || height <= 0 {
		width, height = 80, 24
	}
	size := image.Pt(min(width, maxWidth), min(height, maxHeight))
	w.mu.Lock()
	defer w.mu.Unlock()
	if size == w.size {
		return
	}
	w.size = size
	w.resizes++
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

func (w *Window) current() (size image.Point, resizes uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.size, w.resizes
}
