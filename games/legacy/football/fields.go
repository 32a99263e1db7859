package football

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/stadium"
	"parlor/games/text"
	"parlor/games/trace"
)

// maxName is the most bytes of a name. Even variants with a longer field draw from a short one.
const maxName = stadium.MaxWireName

func integer(datagram []byte, at int) int32 { return int32(binary.LittleEndian.Uint32(datagram[at:])) }

func putInteger[N ~int | ~int32](datagram []byte, at int, n N) {
	binary.LittleEndian.PutUint32(datagram[at:], uint32(n))
}

// team reads 0 as red and anything else as blue.
func team(n int32) games.Seat {
	if n == 0 {
		return rules.Red
	}
	return rules.Blue
}

// read returns the string up to its NUL, or to the end of the field or the datagram.
func (f field) read(datagram []byte) string {
	s, _, _ := bytes.Cut(datagram[min(f.at, len(datagram)):min(f.at+f.size, len(datagram))], []byte{0})
	return string(s)
}

// write puts as much of s as fits in a zeroed field, and returns the offset after its NUL.
func (f field) write(datagram []byte, s string) int {
	return f.at + copy(datagram[f.at:], text.CutBytes(s, f.size-1)) + 1
}

// wireName is a name as a client may be given it: clean, short, and harmless as a printf format.
func wireName(name string) string {
	return strings.TrimSpace(text.CutBytes(strings.ReplaceAll(text.Clean(name), "%", "_"), maxName))
}

// quote makes s a printf format that prints s, of at most n bytes.
func quote(s string, n int) string {
	s = text.CutBytes(strings.ReplaceAll(text.Clean(s), "%", "%%"), n)
	if strings.Count(s, "%")%2 == 1 { // the cut fell within a pair
		s = s[:len(s)-1]
	}
	return s
}

// unquote undoes [quote].
func unquote(s string) string { return text.Clean(strings.ReplaceAll(s, "%%", "%")) }

func broken(rule, expected string, args ...any) *trace.Violation {
	return &trace.Violation{Rule: rule, Expected: fmt.Sprintf(expected, args...)}
}
