package trace

import (
	"fmt"
	"net/netip"
	"strings"
	"time"

	"parlor/games/text"
)

// Connection is a transcript as it is read. All its strings are safe to print.
type Connection struct {
	ID         uint64         `json:"id"`
	Game       string         `json:"game"`
	Peer       netip.AddrPort `json:"peer"`
	Name       string         `json:"name,omitempty"`
	Opened     time.Time      `json:"opened"`
	Closed     time.Time      `json:"closed,omitzero"`
	Outcome    Outcome        `json:"outcome"`
	Violations int            `json:"violations"` // dropped entries count too
	Warnings   int            `json:"warnings"`
	Verdict    string         `json:"verdict"` // the three above in words: "2 violations, 1 warning"
	Dropped    int            `json:"dropped"` // entries from the middle that are no longer kept
	Entries    []Entry        `json:"entries"`
}

// Outcome is how a connection ended.
type Outcome string

// The outcomes.
const (
	StillOpen Outcome = "still open"
	Finished  Outcome = "finished cleanly"
	LeftEarly Outcome = "left early"
	CutShort  Outcome = "cut short" // by the server or the opponent
)

// Entry is one message, or a remark between messages.
type Entry struct {
	Number     int       `json:"number"` // from 1; a gap is entries that were dropped
	Time       time.Time `json:"time"`
	Kind       Kind      `json:"kind"`
	Bytes      string    `json:"bytes,omitempty"` // by [Escape]; a long message ends in \{N more}
	Meaning    string    `json:"meaning,omitempty"`
	*Violation           // of Refused and Warning
}

// Kind is the sort of an entry.
type Kind string

// The kinds, as the server sees them.
const (
	Received Kind = "received"
	Sent     Kind = "sent"
	Refused  Kind = "refused" // received, and against the rules
	Warning  Kind = "warning"
	Note     Kind = "note"
)

// read returns what happened after since and up to until, and whether anything did.
func (t *Transcript) read(since, until Cursor) (c Connection, news bool) {
	within := func(at Cursor) bool { return since < at && at <= until }
	var entries []entry
	t.mu.Lock()
	for _, part := range [...][]entry{t.start, t.end[t.oldest:], t.end[:t.oldest]} {
		for _, e := range part {
			if within(e.at) {
				entries = append(entries, e)
			}
		}
	}
	c = Connection{
		ID: t.id, Game: t.game, Peer: t.peer, Name: t.name, Opened: t.began, Outcome: StillOpen,
		Violations: t.violations, Warnings: len(t.warned), Dropped: t.entries - len(t.start) - len(t.end),
	}
	if within(t.closed) {
		c.Closed, c.Outcome = t.began.Add(t.lasted), t.outcome
	}
	t.mu.Unlock()
	if len(entries) == 0 && !within(t.opened) && c.Outcome == StillOpen {
		return Connection{}, false
	}
	c.Name, c.Verdict, c.Entries = text.Clean(c.Name), c.verdict(), make([]Entry, len(entries))
	for i, e := range entries {
		c.Entries[i] = t.show(e)
	}
	return c, true
}

func (t *Transcript) show(e entry) Entry {
	bytes := []byte(e.bytes)
	if e.meaning == "" && t.explain != nil && (e.kind == Received || e.kind == Sent) {
		e.meaning = t.explain(e.kind, bytes)
	}
	shown := Entry{Number: e.number, Time: t.began.Add(e.after), Kind: e.kind, Bytes: Escape(bytes), Meaning: text.Clean(e.meaning)}
	if more := e.size - len(bytes); more > 0 {
		shown.Bytes += fmt.Sprintf(`\{%d more}`, more)
	}
	if e.fault != nil {
		shown.Violation = &Violation{Rule: text.Clean(e.fault.Rule), Expected: text.Clean(e.fault.Expected)}
	}
	return shown
}

func (c Connection) verdict() string {
	var parts []string
	if c.Violations == 0 || c.Outcome == StillOpen {
		parts = append(parts, string(c.Outcome))
	}
	if c.Violations > 0 {
		parts = append(parts, text.Count(c.Violations, "violation"))
	}
	if c.Warnings > 0 {
		parts = append(parts, text.Count(c.Warnings, "warning"))
	}
	return strings.Join(parts, ", ")
}

// Escape spells bytes in printable ASCII: \r, \n, \t, \\ and \xf1, and \{227 NULs} for padding.
func Escape(bytes []byte) string {
	var out []byte
	for i := 0; i < len(bytes); i++ {
		b, nuls := bytes[i], 0
		for i+nuls < len(bytes) && bytes[i+nuls] == 0 {
			nuls++
		}
		switch named := strings.IndexByte("\r\n\t\\", b); {
		case nuls > 4:
			out = fmt.Appendf(out, `\{%d NULs}`, nuls)
			i += nuls - 1
		case named >= 0:
			out = append(out, '\\', `rnt\`[named])
		case b < ' ' || b > '~':
			out = fmt.Appendf(out, `\x%02x`, b)
		default:
			out = append(out, b)
		}
	}
	return string(out)
}
