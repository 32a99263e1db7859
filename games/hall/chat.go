package hall

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/text"
	"parlor/store"
)

// MaxChat is the most characters in a line of chat.
const MaxChat = 200

// chatBurst is how many lines a player may send at once; after that it is one a second.
const chatBurst = 8

// Say posts a line in a room, or, if it starts with "@name ", to that player alone.
func (v *Visitor) Say(room *Room, said string) error {
	h := v.hall
	said = strings.TrimSpace(text.Clean(said))
	if said == "" {
		return nil
	}
	if utf8.RuneCountInString(said) > MaxChat {
		return fmt.Errorf("a line has %d characters at most", MaxChat)
	}
	if err := v.mayTalk(); err != nil {
		return err
	}
	addressed, private := strings.CutPrefix(said, "@")
	if !private {
		h.post(room, Line{From: v.Player(), Text: said})
		return nil
	}
	name, said, _ := strings.Cut(addressed, " ")
	if said = strings.TrimSpace(said); name == "" || said == "" {
		return errors.New("a private line is @name, a space and your text")
	}
	target := v.addressee(room, name)
	if target == nil {
		return fmt.Errorf("nobody called %s is online", name)
	}
	line := Line{From: v.Player(), To: target.player(), Text: said}
	if target != v.member {
		h.post(&target.inbox, line)
	}
	h.post(&v.member.inbox, line)
	return nil
}

func (v *Visitor) mayTalk() error {
	if err := v.hall.muted(v.Player()); err != nil {
		return err
	}
	if !v.member.talk.Allow() {
		return errors.New("you are talking too fast; wait a moment")
	}
	return nil
}

// addressee finds who is meant by a name. Walk-ins can be reached only in the room, since anyone
// can take their names; and to a walk-in, which sees no marks, a bare name is first another walk-in's.
func (v *Visitor) addressee(room *Room, name string) *member {
	walkIn, other := room.walkIn(name), v.hall.memberNamed(name)
	if v.Player().Kind == store.KindWalkIn {
		return cmp.Or(walkIn, other)
	}
	return cmp.Or(other, walkIn)
}

// Chat yields what the visitor may read in a room, newest first, with its private lines and
// notices in between. With a nil room it yields only those.
func (v *Visitor) Chat(room *Room) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		newest := v.hall.ChatSeq()
		public, own, profile := room.read(), v.member.inbox.read(), v.Profile()
		for len(public)+len(own) > 0 {
			next := &public
			if len(public) == 0 || len(own) > 0 && own[len(own)-1].Seq > public[len(public)-1].Seq {
				next = &own
			}
			line := (*next)[len(*next)-1]
			*next = (*next)[:len(*next)-1]
			if line.Seq <= newest && (line.Notice() || !profile.Ignores(line.From)) && !yield(line) {
				return
			}
		}
	}
}

// ChatSince returns the lines of [Visitor.Chat] that came after line seq, oldest first.
func (v *Visitor) ChatSince(room *Room, seq uint64) (lines []Line) {
	for line := range v.Chat(room) {
		if line.Seq <= seq {
			break
		}
		lines = append(lines, line)
	}
	slices.Reverse(lines)
	return lines
}

// ChatSeq returns the number of the newest line anywhere, for a reader that wants only what follows.
func (h *Hall) ChatSeq() uint64 { return h.chatSeq.Load() }

// Announce sends a notice to everyone online.
func (h *Hall) Announce(notice string) {
	line, told := Line{Text: text.Clean(notice)}, map[*member]bool{}
	for _, v := range h.allVisitors() {
		if !told[v.member] {
			told[v.member] = true
			h.post(&v.member.inbox, line)
		}
	}
}
