// Package trace keeps the recent connections of the legacy ports, message by message, so that a
// grader can tell a student why a client fails.
//
// A port opens a [Transcript] for each connection or UDP peer and writes to it; [Log.Read] turns
// them into plain values. A transcript keeps whatever bytes it is given, so callers first take out
// passwords, stale padding and private chat.
package trace

import (
	"cmp"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// maxTranscripts is per game, so that a flood on one port does not erase another's connections.
const maxTranscripts = 128

// Log holds the transcripts. The zero value is ready, and it is safe for concurrent use.
type Log struct {
	clock atomic.Uint64 // the last Cursor given out

	mu     sync.Mutex
	lastID uint64
	byGame map[string][]*Transcript // oldest first
}

// Cursor is a moment in a log. Zero is before everything.
type Cursor uint64

func (l *Log) tick() Cursor { return Cursor(l.clock.Add(1)) }

// Explain says what a message meant. It is called when the log is read, on any goroutine, for
// messages that were written with no meaning; that keeps formatting off a move's path.
type Explain func(kind Kind, bytes []byte) string

// Open starts a transcript, which the caller must Close. Explain may be nil. To make room, the
// game's oldest closed transcript is forgotten, or its oldest if all are open.
func (l *Log) Open(game string, peer netip.AddrPort, explain Explain) *Transcript {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byGame == nil {
		l.byGame = map[string][]*Transcript{}
	}
	kept := l.byGame[game]
	if len(kept) == maxTranscripts {
		i := max(slices.IndexFunc(kept, (*Transcript).isClosed), 0)
		kept[i].forget()
		kept = slices.Delete(kept, i, i+1)
	}
	l.lastID++
	t := &Transcript{log: l, id: l.lastID, game: game, peer: peer, explain: explain, began: time.Now(), opened: l.tick()}
	l.byGame[game] = append(kept, t)
	return t
}

// Read returns the connections of a game, or of all if game is empty, on which anything happened
// after since. They come oldest first, with only their new entries. To follow the log, call again
// with next: each entry, and each connection's final verdict, then comes once.
func (l *Log) Read(game string, since Cursor) (connections []Connection, next Cursor) {
	var transcripts []*Transcript
	l.mu.Lock()
	next = Cursor(l.clock.Load())
	for name, kept := range l.byGame {
		if game == "" || game == name {
			transcripts = append(transcripts, kept...)
		}
	}
	l.mu.Unlock()
	slices.SortFunc(transcripts, func(a, b *Transcript) int { return cmp.Compare(a.id, b.id) })
	connections = []Connection{}
	for _, t := range transcripts {
		if connection, news := t.read(since, next); news {
			connections = append(connections, connection)
		}
	}
	return connections, next
}
