package dominoes

import (
	"io"
	"sync/atomic"

	"parlor/games/trace"
)

// maxFiller is the most bytes in a row that may hold no command: a thousand empty records.
const maxFiller = 1000 * MaxMessage

// heard is a frame, and whether it came without the padding that its NUL promised.
type heard struct {
	Frame
	unpadded bool
}

// ear reads a client's frames, on the goroutine of legacy.Messages.
type ear struct {
	wire    io.Reader
	decoder Decoder
	buffer  [4 * MaxMessage]byte // whole records of either size
	frames  []Frame
	taken   int
	filler  int

	// For the session's goroutine.
	framing    atomic.Int32
	unfinished atomic.Bool
}

// next returns a violation only for a flood.
func (e *ear) next() (heard, error) {
	for e.taken == len(e.frames) {
		if e.filler > maxFiller {
			return heard{}, &trace.Violation{
				Rule:     "250,000 bytes in a row held no command; a client that misses the end of its keyboard input sends empty records for ever",
				Expected: "SALIR when fgets returns NULL, and an LF or NUL after each command",
			}
		}
		n, err := e.wire.Read(e.buffer[:])
		if n == 0 && err != nil {
			return heard{}, err
		}
		e.frames, e.taken, e.filler = e.decoder.Decode(e.frames[:0], e.buffer[:n]), 0, e.filler+n
		e.framing.Store(int32(e.decoder.Framing()))
		e.unfinished.Store(e.decoder.Unfinished())
	}
	e.taken, e.filler = e.taken+1, 0
	return heard{e.frames[e.taken-1], e.taken == len(e.frames) && e.decoder.Unpadded()}, nil
}
