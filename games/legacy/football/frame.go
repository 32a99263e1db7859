package football

import (
	"math/bits"
	"slices"

	"parlor/games"
	"parlor/games/text"
)

// Frame is any datagram after the login, the course's FootBallMsg. Decoding fills only the fields
// that its kind uses, since clients leave stale memory in the others.
type Frame struct {
	Kind    Kind
	Cookie  Cookie     // of Heart and Ack
	Team    games.Seat // of a server's Msg
	Name    string     // likewise
	Text    string     // of Msg and Wall; of Game and Score, the JSON
	Control Control    // of Ctl
}

// Cookie is what an FT_ACK echoes of its FT_HEART, in place of the size and the team.
type Cookie [8]byte

// Action is a set of things to do to the ball.
type Action int32

// The actions.
const (
	Kick  Action = 0x01
	Carry Action = 0x02
	Stop  Action = 0x04
)

// Control is an action or, without one, a move by DX and DY cells.
type Control struct {
	Action   Action
	DX, DY   int
	Strength int // of a kick, from 1 to 3
}

const (
	maxStrength = 3

	// probeType is FT_HEART to every variant. The other bit keeps a related chat client, to which
	// 0x01 alone means goodbye, from exiting.
	probeType = 0x41
)

// probe is the heartbeat for a client whose variant is not yet known.
func probe(cookie Cookie) []byte {
	datagram := make([]byte, probeSize)
	putInteger(datagram, 0, probeType)
	copy(datagram[cookieAt:], cookie[:])
	return datagram
}

// EncodeClient returns a client's frame, at the variant's full size.
func (v Variant) EncodeClient(f Frame) []byte {
	datagram, _ := v.layout().encode(f)
	return datagram
}

// EncodeServer returns a server's frame, cut after its last field where the variant allows that.
// Clients hand names and chat to printf as the format, so it makes both harmless.
func (v Variant) EncodeServer(f Frame) []byte {
	l := v.layout()
	f.Name = wireName(f.Name)
	if f.Kind == Msg || f.Kind == Wall {
		f.Text = quote(f.Text, l.text.size-1)
	}
	datagram, used := l.encode(f)
	if l.whole {
		return datagram
	}
	return datagram[:used]
}

func (l *layout) encode(f Frame) (datagram []byte, used int) {
	datagram = make([]byte, l.size)
	putInteger(datagram, 0, l.flags[f.Kind])
	switch c := f.Control; {
	case f.Kind == Heart || f.Kind == Ack:
		return datagram, cookieAt + copy(datagram[cookieAt:], f.Cookie[:])
	case f.Kind == Ctl && l.ctl != (controls{}):
		if c.Action == 0 {
			c.Action = Action(l.moves)
		}
		putInteger(datagram, l.ctl.action, c.Action)
		putInteger(datagram, l.ctl.dirX, c.DX)
		putInteger(datagram, l.ctl.dirY, c.DY)
		putInteger(datagram, l.ctl.strength, c.Strength)
		return datagram, l.size
	}
	putInteger(datagram, teamAt, f.Team)
	field{nameAt, l.name}.write(datagram, f.Name)
	return datagram, l.text.write(datagram, f.Text)
}

// DecodeClient reads a frame from a client. Chat comes as Msg or as Wall, and may be any bytes.
// The error is a [trace.Violation] that quotes nothing from the datagram but a plausible type.
func (v Variant) DecodeClient(datagram []byte) (Frame, error) {
	l, sendable := v.layout(), []Kind{Ack, Msg, Wall, Ctl, Fin}
	if l.ctl == (controls{}) {
		sendable = []Kind{Ack, Msg, Wall, Fin}
	}
	kind, err := l.kind(datagram, "client", sendable)
	if err != nil {
		return Frame{}, err
	}
	return l.decode(kind, datagram)
}

// DecodeServer reads a frame from a server. Names and chat come back safe to show.
func (v Variant) DecodeServer(datagram []byte) (Frame, error) {
	l := v.layout()
	if len(datagram) >= typeSize && integer(datagram, 0) == probeType {
		return l.decode(Heart, datagram)
	}
	kind, err := l.kind(datagram, "server", []Kind{Heart, Msg, Wall, Game, Score, GameOver, Fin})
	if err != nil {
		return Frame{}, err
	}
	f, err := l.decode(kind, datagram)
	if err == nil && kind == Msg {
		f.Team, f.Name = team(integer(datagram, teamAt)), text.Clean(field{nameAt, l.name}.read(datagram))
	}
	if kind == Msg || kind == Wall {
		f.Text = unquote(f.Text)
	}
	return f, err
}

// kind reads the type of a frame, which must be one of those that its sender may use.
func (l *layout) kind(datagram []byte, sender string, sendable []Kind) (Kind, error) {
	if len(datagram) < typeSize {
		return 0, broken("a frame starts with a 32-bit type", "a FootBallMsg of %d bytes, not %d", l.size, len(datagram))
	}
	sent := integer(datagram, 0)
	for _, kind := range sendable {
		switch l.flags[kind] {
		case sent:
			return kind, nil
		case int32(bits.ReverseBytes32(uint32(sent))):
			return 0, broken("integers are little-endian", "%s as it lies in memory, without htonl", l.spell([]Kind{kind}))
		}
	}
	rule := "a " + sender + "'s frame has exactly one of its types"
	if i := slices.Index(l.flags[:], sent); i >= 0 {
		rule = "a " + sender + " does not send " + l.spell([]Kind{Kind(i)})
	}
	return 0, broken(rule, "one of %s (variant %v)", l.spell(sendable), l.variant)
}

func (l *layout) decode(kind Kind, datagram []byte) (Frame, error) {
	f := Frame{Kind: kind}
	short := func(what string, at int) error {
		return broken("a frame holds the fields that its type needs",
			"%v with %s at offset %d of a %d-byte FootBallMsg; the datagram has %d bytes", kind, what, at, l.size, len(datagram))
	}
	switch kind {
	case Heart, Ack:
		copy(f.Cookie[:], datagram[cookieAt:])
	case Msg, Wall, Game, Score:
		if len(datagram) <= l.text.at {
			return Frame{}, short("its text", l.text.at)
		}
		f.Text = l.text.read(datagram)
	case Ctl:
		if len(datagram) < max(l.ctl.dirY, l.ctl.strength)+4 {
			return Frame{}, short("its four controls", l.ctl.action)
		}
		f.Control = l.ctl.read(datagram)
	}
	return f, nil
}

// read ignores the direction beside an action, where some clients send uninitialised memory.
func (at controls) read(datagram []byte) Control {
	c := Control{Action: Action(integer(datagram, at.action)) & (Kick | Carry | Stop)}
	switch {
	case c.Action == 0:
		c.DX, c.DY = int(integer(datagram, at.dirX)), int(integer(datagram, at.dirY))
	case c.Action&Kick != 0:
		c.Strength = min(max(int(integer(datagram, at.strength)), 1), maxStrength)
	}
	return c
}
