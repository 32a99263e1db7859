package term

import (
	"bytes"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	maxPaste    = 4096 // bytes kept of one paste
	maxSequence = 32   // no key or mouse report is longer

	// An arrow key's tail can arrive so late that its Escape was already taken for a key.
	lateTail = time.Second
	// A paste that stalls this long will not end, and the keyboard is given back. So it is for a Ctrl-C by itself.
	pasteStall = 5 * time.Second
)

// decoder turns terminal input into messages. It cuts the stream into whole sequences and
// keeps pastes apart, neither of which uv.EventDecoder does, and leaves their meaning to that.
type decoder struct {
	keys    uv.EventDecoder
	held    []byte // an incomplete sequence
	pasting bool
	paste   []byte
	escaped bool // the last message was an Escape that nothing followed in time
	afterCR bool
	fedAt   time.Time
}

// feed decodes the next bytes of the stream.
func (d *decoder) feed(data []byte, now time.Time, emit func(tea.Msg)) {
	silence := now.Sub(d.fedAt)
	if d.pasting && (silence > pasteStall || silence > escapeWait && string(data) == "\x03") {
		d.pasting, d.paste, d.held = false, nil, nil
	}
	if d.escaped && silence < lateTail && isTail(data) {
		d.held = append(d.held, ansi.ESC)
	}
	d.escaped, d.fedAt = false, now
	if len(d.held) > 0 {
		data = append(d.held, data...)
	}
	for len(data) > 0 {
		var n int
		if d.pasting {
			n = d.takePaste(data, emit)
		} else if n = sequenceLength(data); n > 0 {
			d.takeSequence(data[:n], emit)
		}
		if n == 0 {
			break
		}
		data = data[n:]
	}
	d.held = append(d.held[:0], data...)
}

// holdsEscape reports whether the input so far ends in an Escape that may start a sequence.
func (d *decoder) holdsEscape() bool {
	return !d.pasting && len(d.held) == 1 && d.held[0] == ansi.ESC
}

// flushEscape decides that the Escape being held was the key.
func (d *decoder) flushEscape(emit func(tea.Msg)) {
	if d.holdsEscape() {
		d.held, d.escaped = d.held[:0], true
		emit(tea.KeyPressMsg{Code: tea.KeyEscape})
	}
}

func isTail(data []byte) bool {
	return len(data) > 0 && data[0] == '[' || len(data) > 1 && data[0] == 'O' && data[1] >= 'A' && data[1] <= 'D'
}

// sequenceLength returns the length of the first key or report, or 0 if it is incomplete.
func sequenceLength(data []byte) int {
	whole := func(n int) int {
		if len(data) < n {
			return 0
		}
		return n
	}
	switch {
	case data[0] != ansi.ESC:
		if !utf8.FullRune(data) {
			return 0
		}
		_, n := utf8.DecodeRune(data)
		return n
	case len(data) == 1:
		return 0
	case data[1] == ansi.ESC || data[1] >= utf8.RuneSelf:
		return 1
	case data[1] == 'O':
		return whole(3)
	case data[1] != '[':
		return 2
	case bytes.HasPrefix(data, []byte("\x1b[M")): // a mouse report of three raw bytes
		return whole(6)
	case bytes.HasPrefix(data, []byte("\x1b[[")): // a function key of the Linux console
		return whole(4)
	}
	for i := 2; i < len(data); i++ {
		if data[i] < ' ' || i == maxSequence {
			return i
		}
		if data[i] >= '@' {
			return i + 1
		}
	}
	return 0
}

func (d *decoder) takeSequence(sequence []byte, emit func(tea.Msg)) {
	afterCR := d.afterCR
	d.afterCR = sequence[0] == '\r'
	switch string(sequence) {
	case ansi.BracketedPasteStart:
		d.pasting = true
		return
	case "\n": // Enter, on phones and in scripts
		if !afterCR {
			emit(tea.KeyPressMsg{Code: tea.KeyEnter})
		}
		return
	case "\b": // Backspace, on PuTTY and others
		emit(tea.KeyPressMsg{Code: tea.KeyBackspace})
		return
	}
	// We ask the terminal nothing and turn on no keyboard protocol, so other reports are noise.
	isReport := len(sequence) > 2 && sequence[1] == '[' && sequence[2] != 'M'
	if !utf8.Valid(sequence[:1]) && !utf8.Valid(sequence) ||
		isReport && strings.IndexByte("ABCDFHZ~M", sequence[len(sequence)-1]) < 0 {
		return
	}
	n, event := d.keys.Decode(sequence)
	if n != len(sequence) {
		return
	}
	switch event := event.(type) {
	case uv.KeyPressEvent:
		emit(tea.KeyPressMsg(event))
	case uv.MouseClickEvent:
		emit(tea.MouseClickMsg(event))
	case uv.MouseWheelEvent:
		emit(tea.MouseWheelMsg(event))
	}
}

// takePaste consumes pasted text, short of what may be the start of the end mark.
func (d *decoder) takePaste(data []byte, emit func(tea.Msg)) int {
	text, _, ended := bytes.Cut(data, []byte(ansi.BracketedPasteEnd))
	if !ended {
		text = data[:max(len(data)-len(ansi.BracketedPasteEnd)+1, 0)]
	}
	d.paste = append(d.paste, text[:min(len(text), maxPaste-len(d.paste))]...)
	if !ended {
		return len(text)
	}
	emit(tea.PasteMsg{Content: string(d.paste)})
	d.pasting, d.paste = false, nil
	return len(text) + len(ansi.BracketedPasteEnd)
}
