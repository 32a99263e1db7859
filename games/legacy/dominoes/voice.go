package dominoes

import (
	"errors"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/legacy"
)

// voice queues replies in a client's framing. All that are queued leave in one write.
type voice struct {
	conn    *legacy.Conn
	framing Framing
	record  []byte
}

func (v *voice) say(replies ...Reply) {
	for _, reply := range replies {
		v.record = v.framing.AppendReply(v.record[:0], reply)
		v.conn.Queue(v.record, "")
	}
}

func (v *voice) inform(notice string) { v.say(v.framing.notice(notice)...) }

// dismiss tells the client why the server is about to hang up. One that has not spoken may be any
// client, and gets the records that stop them all.
func (v *voice) dismiss(why error) {
	if v.framing == Unknown {
		v.framing = PaddedLines
	}
	switch {
	case errors.Is(why, gate.ErrFull), errors.Is(why, gate.ErrAddressFull):
		v.say(serverFull()...)
		return
	case errors.Is(why, hall.ErrClosing):
		v.say(closingSoon)
	default:
		v.inform(why.Error())
	}
	v.say(v.framing.variant().exits...)
}
