package football

import (
	"encoding/binary"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// wire is a variant as its clients' C structs have it. It owes nothing to the table in variant.go.
type wire struct {
	variant                               Variant
	size, login, chat                     int // of a frame, a login and a line of chat
	text, capacity                        int
	action, dirX, dirY, strength          int
	wall, ack, ctl, game, score, fin, say int
}

func wires() []wire {
	return []wire{
		{A, 4144, 536, 4144, 32, 4096, 4128, 4132, 4136, 4140, 0x02, 0x08, 0x10, 0x20, 0x40, 0x100, 0x04},
		{B, 2096, 536, 2096, 48, 2048, 32, 36, 40, 44, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{C, 1072, 536, 1024, 32, 1024, 1056, 1060, 1064, 1068, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{D, 560, 596, 512, 48, 512, 32, 40, 44, 36, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{E, 620, 596, 512, 108, 512, 92, 100, 104, 96, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{F, 1072, 536, 1072, 48, 1024, 32, 40, 44, 36, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{G, 1076, 536, 1076, 52, 1024, 32, 40, 44, 48, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{H, 1132, 536, 1132, 108, 1024, 0, 0, 0, 0, 0x02, 0x08, 0x20, 0x40, 0x80, 0x10, 0x04},
		{J, 1072, 536, 1072, 32, 1024, 1056, 1060, 1064, 1068, 0x08, 0x02, 0x10, 0x20, 0x80, 0x40, 0x08},
	}
}

func wireOf(v Variant) (found wire) {
	for _, w := range wires() {
		if w.variant == v {
			found = w
		}
	}
	return found
}

func eachWire(t *testing.T, test func(*testing.T, wire)) {
	for _, w := range wires() {
		t.Run(w.variant.String(), func(t *testing.T) { test(t, w) })
	}
}

// datagram lays out offsets and their values, which are integers or strings.
func datagram(size int, fields ...any) []byte {
	out := make([]byte, size)
	for i := 0; i < len(fields); i += 2 {
		switch value := fields[i+1].(type) {
		case int:
			binary.LittleEndian.PutUint32(out[fields[i].(int):], uint32(value))
		case string:
			copy(out[fields[i].(int):], value)
		}
	}
	return out
}

func (w wire) loginOf(name string, team int) []byte {
	return datagram(w.login, 0, name, w.login-516, team, w.login-512, "hello")
}

func (w wire) line(text string) []byte { return datagram(w.chat, 0, w.say, w.text, text) }

func (w wire) control(action, dx, dy, strength int) []byte {
	return datagram(w.size, 0, w.ctl, w.action, action, w.dirX, dx, w.dirY, dy, w.strength, strength)
}
