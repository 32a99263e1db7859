package admin

import (
	"bufio"
	"fmt"
	"strings"
	"time"

	"parlor/games/text"
	"parlor/games/trace"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// A transcript's line is a time, a label, and then bytes with their meaning, or words.
const (
	lineTime   = "15:04:05.000"
	labelWidth = len("expected")
	bytesWidth = 36
	textWidth  = 94 // which makes lines of 120
)

// narrator writes transcripts for a person to read.
type narrator struct {
	out       *bufio.Writer // its first error stays, for tell to return
	skipping  bool          // entries are left out on purpose
	following bool          // connections come in parts
	current   uint64        // the connection of the last line written
}

func (n *narrator) tell(connections []trace.Connection) error {
	for _, c := range connections {
		open := c.Outcome == trace.StillOpen
		if n.following && open && n.skipping && len(c.Entries) == 0 {
			continue
		}
		if c.ID != n.current {
			n.heading(c)
		}
		for i, entry := range c.Entries {
			if i > 0 && !n.skipping && entry.Number > c.Entries[i-1].Number+1 {
				n.words("", "...", "no longer kept: "+text.Count(entry.Number-c.Entries[i-1].Number-1, "line"))
			}
			n.entry(entry)
		}
		if !open {
			n.words(clock(c.Closed), "VERDICT", verdict(c))
		} else if !n.following {
			n.words("", "VERDICT", c.Verdict)
		}
	}
	return n.out.Flush()
}

func (n *narrator) heading(c trace.Connection) {
	if n.current != 0 {
		_ = n.out.WriteByte('\n')
	}
	n.current = c.ID
	who := c.Peer.String()
	if c.Name != "" {
		who = c.Name + " at " + who
	}
	_, _ = fmt.Fprintf(n.out, "#%d %s: %s, connected %s UTC\n", c.ID, c.Game, who, c.Opened.UTC().Format(time.DateTime))
}

func (n *narrator) entry(e trace.Entry) {
	at := clock(e.Time)
	switch e.Kind {
	case trace.Received:
		n.message(at, "client >", e)
	case trace.Sent:
		n.message(at, "server <", e)
	case trace.Note:
		n.words(at, "note", e.Meaning)
	case trace.Refused, trace.Warning:
		if e.Bytes != "" {
			n.message(at, "client >", e)
			at = ""
		}
		n.words(at, strings.ToUpper(string(e.Kind)), e.Rule)
		n.words("", "expected", e.Expected)
	}
}

// message never wraps the bytes, so that they can be copied and searched for.
func (n *narrator) message(at, label string, e trace.Entry) {
	beside := fmt.Sprintf("%-*s  # %s", bytesWidth, e.Bytes, e.Meaning)
	switch {
	case e.Meaning == "":
		n.line(at, label, e.Bytes)
	case term.Width(beside) <= textWidth:
		n.line(at, label, beside)
	default:
		n.line(at, label, e.Bytes)
		for _, part := range look.Wrap(e.Meaning, textWidth-4) {
			n.line("", "", "  # "+part)
		}
	}
}

func (n *narrator) words(at, label, text string) {
	for _, part := range look.Wrap(text, textWidth) {
		n.line(at, label, part)
		at, label = "", ""
	}
}

func (n *narrator) line(at, label, text string) {
	_, _ = fmt.Fprintf(n.out, "  %*s  %-*s  %s\n", len(lineTime), at, labelWidth, label, text)
}

func clock(t time.Time) string { return t.UTC().Format(lineTime) }

// verdict adds how the connection ended, where violations have taken its place.
func verdict(c trace.Connection) string {
	if c.Violations > 0 && c.Outcome == trace.Finished {
		return c.Verdict + "; it did reach the end"
	} else if c.Violations > 0 {
		return c.Verdict + "; " + string(c.Outcome)
	}
	return c.Verdict
}
