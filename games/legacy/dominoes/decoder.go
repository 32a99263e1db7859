package dominoes

import "strings"

// Frame is the text of one command, trimmed and never empty, or else the news that one was too long.
type Frame struct {
	Text    string
	TooLong bool
}

// Decoder finds the commands in a client's bytes, however TCP has cut or joined them, and learns
// the client's framing from them. It holds at most [MaxMessage] bytes. The zero value is ready.
type Decoder struct {
	place  place
	offset int // of the next byte, from the start of the command
	text   []byte
	record bool // a NUL has been seen
	long   bool // one lay beyond a short record
	lineIn bool // a record has held an LF
	heard  bool
}

// place is where in a command the next byte falls.
type place int

const (
	inText place = iota
	afterLF
	inPadding
)

// Decode appends the frames that data completes. It never waits for a record's padding.
func (d *Decoder) Decode(frames []Frame, data []byte) []Frame {
	for _, b := range data {
		d.heard = true
		if d.place != inText {
			if d.skip(b) {
				d.offset++
				continue
			}
			d.place, d.offset = inText, 0
		}
		switch {
		case b == '\n' || b == 0:
			if text := strings.TrimSpace(string(d.text)); text != "" {
				frames = append(frames, Frame{Text: text})
			}
			d.text, d.place = d.text[:0], afterLF
			if b == 0 {
				d.pad()
			}
		case d.offset < MaxMessage:
			d.text = append(d.text, b)
		case d.offset == MaxMessage:
			frames, d.text = append(frames, Frame{TooLong: true}), d.text[:0]
		}
		d.offset++
	}
	return frames
}

// skip reports whether b, which follows the end of a command, is padding.
func (d *Decoder) skip(b byte) bool {
	if b != 0 {
		return d.Unpadded()
	}
	d.lineIn = d.lineIn || d.place == afterLF
	d.pad()
	return true
}

func (d *Decoder) pad() {
	d.place, d.record, d.long = inPadding, true, d.long || d.offset >= shortRecord
}

// Framing returns what the bytes so far say of the client.
func (d *Decoder) Framing() Framing {
	switch {
	case d.long && d.lineIn:
		return PaddedLines
	case d.long:
		return Padded
	case d.record:
		return Short
	case d.heard:
		return Lines
	}
	return Unknown
}

// Unfinished reports whether a command has begun and not ended.
func (d *Decoder) Unfinished() bool { return len(d.text) > 0 }

// Unpadded reports whether a record has ended in NUL, and the rest of its padding has still to come.
func (d *Decoder) Unpadded() bool { return d.place == inPadding && d.offset < shortRecord }
