package football

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"parlor/games/trace"
)

const (
	// keptRoutine is how many scenes, moves and the like are traced of each sort. The rest are counted.
	keptRoutine = 3

	// A move of more cells than anyone can type in a tenth of a second is uninitialised memory.
	plausibleMove = 100
)

// transcript keeps a trace readable and private. Clients leave stale memory in their frames, which
// may hold private chat, so it is given no datagram as it came: only what was read, encoded afresh.
type transcript struct {
	*trace.Transcript
	routine map[string]int
}

func newTranscript(t *trace.Transcript) *transcript {
	return &transcript{Transcript: t, routine: map[string]int{}}
}

// keeps counts one more message of a sort, and reports whether to trace it.
func (t *transcript) keeps(sort string) bool {
	t.routine[sort]++
	return t.routine[sort] <= keptRoutine
}

func (t *transcript) refuse(bytes []byte, fault *trace.Violation) error {
	t.Refused(bytes, fault)
	return fault
}

func (t *transcript) overRate() {
	t.keeps("datagrams dropped for their rate")
	t.Warn(broken("a client sends its moves ten times a second", "at most %d datagrams a second; the rest are dropped", inputRate))
}

// frame traces a client's frame, which came in a datagram of this size.
func (t *transcript) frame(v Variant, f Frame, size int) {
	var meaning, sort string
	wild := max(f.Control.DX, -f.Control.DX, f.Control.DY, -f.Control.DY) > plausibleMove
	switch _, private := whisper(f.Text); {
	case f.Kind == Ack:
		meaning, sort, f.Cookie = "the answer to a heartbeat, shown without its cookie", "FT_ACK received", Cookie{}
	case f.Kind == Fin:
		meaning = "the player leaves"
	case wild:
		meaning, sort, f.Control = "a move of an absurd length", "moves", Control{}
	case f.Kind == Ctl:
		meaning, sort = f.Control.explain()
	case private:
		meaning, f.Text = "private chat", hidden
	default:
		meaning = "chat: " + f.Text
	}
	if sort == "" || t.keeps(sort) {
		datagram := v.EncodeClient(f)
		t.Received(datagram[:min(size, len(datagram))], fmt.Sprintf("%v, %d bytes: %s", f.Kind, size, meaning))
	}
	if wild {
		t.Warn(broken("dirx and diry count the keys pressed since the last move", "small numbers; is the struct zeroed?"))
	}
	if l := v.layout(); l.whole && size != l.size {
		t.Warn(broken("a frame is a whole FootBallMsg", "%d bytes, not %d", l.size, size))
	}
}

func (c Control) explain() (meaning, sort string) {
	switch {
	case c.Action&Kick != 0:
		return fmt.Sprintf("kick with strength %d", c.Strength), "kicks"
	case c.Action&Carry != 0:
		return "carry the ball", "carries"
	case c.Action&Stop != 0:
		return "stop the ball", "stops"
	}
	return fmt.Sprintf("move by %d, %d", c.DX, c.DY), "moves"
}

// typeOf returns all that may be traced of a datagram that was not understood: its type, if that
// is too small a number to be text.
func typeOf(datagram []byte) []byte {
	if len(datagram) < typeSize || uint32(integer(datagram, 0)) >= 0x200 {
		return nil
	}
	return datagram[:typeSize]
}

func (t *transcript) close() {
	var totals []string
	for _, sort := range slices.Sorted(maps.Keys(t.routine)) {
		if count := t.routine[sort]; count > keptRoutine {
			totals = append(totals, fmt.Sprintf("%d %s", count, sort))
		}
	}
	if totals != nil {
		t.Note("in all, with only the first few of each shown: " + strings.Join(totals, ", "))
	}
	t.Close()
}
