package dominoes

import "parlor/games/text"

// MaxMessage is the most bytes in a command, and the size of the larger records.
const MaxMessage = 250

// shortRecord is the size of the smaller records. Only they have stale bytes in their padding.
const shortRecord = 100

// Framing is how a client marks off its commands, and so how it needs its replies.
type Framing int

// The framings. A connection only ever moves down this list.
const (
	Unknown     Framing = iota // nothing has been received yet
	Lines                      // netcat and telnet
	Short                      // client E: text, LF, NUL and stale bytes, 100 in all
	Padded                     // client A: text and NULs, 250 in all
	PaddedLines                // clients B, C and D: text, LF and NULs, 250 in all
)

// variant is what sets the clients of one framing apart.
type variant struct {
	name    string
	end     string  // after the text of a command
	record  int     // what commands and replies are padded to, if anything
	longest int     // the longest reply that is safe, without its LF
	goodbye []Reply // answers SALIR
	exits   []Reply // stop the clients that would spin on a closed connection
}

func (f Framing) variant() variant {
	const longest = MaxMessage - len("\n\x00")
	switch f {
	case Lines:
		return variant{"plain lines", "\n", 0, longest, []Reply{goodbye}, nil}
	case Short:
		return variant{"100-byte records", "\n", shortRecord, longest, []Reply{goodbye}, nil}
	case Padded:
		return variant{"250-byte records without LF", "", MaxMessage, longest, []Reply{goodbye}, nil}
	case PaddedLines:
		return variant{"250-byte records with LF", "\n", MaxMessage, longest, []Reply{goodbyeB, goodbyeC}, []Reply{goodbyeB, closedC, closedD}}
	default:
		return variant{"unknown", "\n", 0, shortRecord - len("\n\x00"), nil, nil}
	}
}

func (f Framing) String() string { return f.variant().name }

// AppendCommand frames a command as a client does. The text must fit a record, with its ending and a NUL.
func (f Framing) AppendCommand(wire []byte, command string) []byte {
	v := f.variant()
	return appendPadded(wire, command+v.end, v.record)
}

// AppendReply frames a reply. Clients print each read as a C string, so every record ends in a NUL.
func (f Framing) AppendReply(wire []byte, reply Reply) []byte {
	record, line := f.variant().record, string(reply)+"\n"
	for record > 0 && len(line) >= record {
		piece := text.CutBytes(line, record-1)
		wire, line = appendPadded(wire, piece, record), line[len(piece):]
	}
	return appendPadded(wire, line, record)
}

func appendPadded(wire []byte, s string, size int) []byte {
	return append(append(wire, s...), make([]byte, max(size-len(s), 0))...)
}
