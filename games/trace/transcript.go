package trace

import (
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"parlor/games/text"
)

// A long transcript keeps its start, its end, and the first faults in between.
const (
	keptStart  = 100
	keptEnd    = 300
	keptFaults = 20
	maxBytes   = 256 // of one message
	maxText    = 400 // bytes of a name, meaning, rule or expectation
)

// Transcript is the writing end of one connection. It is safe for concurrent use, and copies the
// bytes that it keeps.
type Transcript struct {
	log     *Log
	id      uint64
	game    string
	peer    netip.AddrPort
	explain Explain
	began   time.Time
	opened  Cursor

	mu         sync.Mutex
	name       string
	start      []entry
	end        []entry // a ring, once it is full
	oldest     int     // in end
	entries    int
	violations int
	warned     []string // rules
	outcome    Outcome
	closed     Cursor
	lasted     time.Duration
	forgotten  bool
}

type entry struct {
	at           Cursor
	after        time.Duration
	number, size int
	kind         Kind
	bytes        string
	meaning      string
	fault        *Violation
}

// ID numbers the connection, from 1.
func (t *Transcript) ID() uint64 { return t.id }

// SetName says who the peer is.
func (t *Transcript) SetName(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.name = clip(name)
}

// Received records a message from the peer. An empty meaning is left to the port's [Explain].
func (t *Transcript) Received(bytes []byte, meaning string) { t.add(Received, bytes, meaning, nil) }

// Sent records a message to the peer. An empty meaning is left to the port's [Explain].
func (t *Transcript) Sent(bytes []byte, meaning string) { t.add(Sent, bytes, meaning, nil) }

// Refused records, in place of Received, a message that broke a rule. Bytes may be nil, where the
// fault is something that the peer failed to send or that was recorded before.
func (t *Transcript) Refused(bytes []byte, broken *Violation) { t.add(Refused, bytes, "", broken) }

// Warn records that the last message was tolerated, though the course forbids it. Each rule is
// recorded once per connection.
func (t *Transcript) Warn(bent *Violation) { t.add(Warning, nil, "", bent) }

// Note records something that is no message: "the opponent left".
func (t *Transcript) Note(what string) { t.add(Note, nil, what, nil) }

// Finish says that the peer has done all that the protocol asks, so that it may now go.
func (t *Transcript) Finish() { t.settle(Finished) }

// CutShort says that the connection ends through no fault of the peer, and notes why. It does
// nothing once an outcome is set.
func (t *Transcript) CutShort(why string) {
	if t.settle(CutShort) {
		t.Note(why)
	}
}

// Close ends the transcript. Without Finish or CutShort before it, the peer left early.
func (t *Transcript) Close() {
	t.settle(LeftEarly)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed == 0 {
		t.closed, t.lasted = t.log.tick(), time.Since(t.began)
	}
}

// settle sets the outcome, and reports whether it was the first to.
func (t *Transcript) settle(outcome Outcome) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.outcome != "" {
		return false
	}
	t.outcome = outcome
	return true
}

func (t *Transcript) add(kind Kind, bytes []byte, meaning string, fault *Violation) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.forgotten || t.closed != 0 {
		return
	}
	if fault != nil {
		fault = &Violation{Rule: clip(fault.Rule), Expected: clip(fault.Expected)}
	}
	switch kind {
	case Refused:
		t.violations++
	case Warning:
		if len(t.warned) == keptFaults || slices.Contains(t.warned, fault.Rule) {
			return
		}
		t.warned = append(t.warned, fault.Rule)
	}
	t.entries++
	t.keep(entry{
		at: t.log.tick(), after: time.Since(t.began), number: t.entries, size: len(bytes),
		kind: kind, bytes: string(bytes[:min(len(bytes), maxBytes)]), meaning: clip(meaning), fault: fault,
	})
}

func (t *Transcript) keep(e entry) {
	switch {
	case len(t.start) < keptStart:
		t.start = append(t.start, e)
	case len(t.end) < keptEnd:
		t.end = append(t.end, e)
	default:
		if old := t.end[t.oldest]; old.fault != nil && len(t.start) < keptStart+keptFaults {
			t.start = append(t.start, old)
		}
		t.end[t.oldest], t.oldest = e, (t.oldest+1)%keptEnd
	}
}

func clip(s string) string {
	if len(s) <= maxText {
		return s
	}
	return strings.Clone(text.CutBytes(s, maxText))
}

func (t *Transcript) isClosed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.closed != 0
}

// forget frees a transcript that has left the log, though its connection may go on.
func (t *Transcript) forget() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.forgotten, t.start, t.end, t.oldest = true, nil, nil, 0
}
