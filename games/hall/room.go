package hall

import (
	"sync"
	"sync/atomic"
	"time"

	"parlor/store"
)

// roomLines is how much of its chat a room keeps.
const roomLines = 200

// Line is one line of chat. Its text is safe to show.
type Line struct {
	Seq  uint64 // rises across all rooms
	At   time.Time
	From store.Player // the zero value for a notice from the server
	To   store.Player // set on a private line
	Text string
}

// Notice reports whether the line is the server's own.
func (l Line) Notice() bool { return l.From.Kind == "" }

// Private reports whether the line is for one player only.
func (l Line) Private() bool { return l.To.Kind != "" }

// Room is the chat of the lobby, a table or a pitch.
type Room struct {
	lines atomic.Pointer[[]Line]
	wake  func() // if set, it tells the readers

	mu        sync.Mutex
	listeners map[*Visitor]struct{}
}

// NewRoom returns a room without listeners.
func NewRoom() *Room { return &Room{listeners: map[*Visitor]struct{}{}} }

// Listen says whether new lines should wake v.
func (r *Room) Listen(v *Visitor, listen bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if listen {
		r.listeners[v] = struct{}{}
	} else {
		delete(r.listeners, v)
	}
}

// read returns the lines, oldest first. A nil room has none.
func (r *Room) read() []Line {
	if r != nil {
		if lines := r.lines.Load(); lines != nil {
			return *lines
		}
	}
	return nil
}

// post adds a line to a room. Every line up to Hall.chatSeq is in its room already, so a reader
// that goes no further than that misses none, however many rooms it merges.
func (h *Hall) post(r *Room, line Line) {
	h.chatMu.Lock()
	line.Seq, line.At = h.chatSeq.Load()+1, time.Now()
	// Readers share the array, but never look past the length that they were given.
	lines := r.read()
	lines = append(lines[max(len(lines)+1-roomLines, 0):], line)
	r.lines.Store(&lines)
	h.chatSeq.Store(line.Seq)
	h.chatMu.Unlock()

	r.mu.Lock()
	defer r.mu.Unlock()
	for v := range r.listeners {
		v.Nudge()
	}
	if r.wake != nil {
		r.wake()
	}
}

// walkIn returns the raw client in the room that has this name, with or without its mark.
func (r *Room) walkIn(name string) *member {
	r.mu.Lock()
	defer r.mu.Unlock()
	for v := range r.listeners {
		if p := v.Player(); p.Kind == store.KindWalkIn && (p.Name == name || p.Label() == name) {
			return v.member
		}
	}
	return nil
}
