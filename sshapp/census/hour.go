package census

import (
	"context"
	"slices"
	"sync"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
)

const sampleEvery = 5 * time.Second

// Load is how busy the server is.
type Load struct{ Online, Matches int }

// Load returns the census in two figures.
func (c Census) Load() Load { return Load{c.Online.Total(), c.Playing.Total()} }

// Max returns the greater of each figure.
func (l Load) Max(other Load) Load {
	return Load{max(l.Online, other.Online), max(l.Matches, other.Matches)}
}

// Hour remembers the load of the last hour. The zero value is ready, and it is safe for concurrent use.
type Hour struct {
	mu      sync.Mutex
	samples []sample // oldest first
}

type sample struct {
	Load
	at time.Time
}

// Sample notes the hall's load every few seconds, until ctx ends.
func (h *Hour) Sample(ctx context.Context, in *hall.Hall) {
	for awake := true; awake; awake = gate.Sleep(ctx, sampleEvery) {
		h.Note(Take(in).Load())
	}
}

// Note adds the load of this moment.
func (h *Hour) Note(load Load) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	h.samples = append(slices.DeleteFunc(h.samples, func(s sample) bool { return now.Sub(s.at) >= time.Hour }), sample{load, now})
}

// Peaks cuts the last hour into equal parts and returns the highest load in each, oldest first.
// Parts from before the first sample are left out.
func (h *Hour) Peaks(parts int) []Load {
	h.mu.Lock()
	defer h.mu.Unlock()
	// The parts are fixed on the clock, so that a chart moves a whole column at a time.
	each := time.Hour / time.Duration(parts)
	end := time.Now().Truncate(each).Add(each)
	peaks, first := make([]Load, parts), parts
	for _, s := range h.samples {
		if i := parts - 1 - int((end.Sub(s.at)-1)/each); i >= 0 && i < parts {
			peaks[i], first = peaks[i].Max(s.Load), min(first, i)
		}
	}
	return peaks[first:]
}
