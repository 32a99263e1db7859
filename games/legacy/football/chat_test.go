package football

import (
	"strings"
	"testing"
	"time"

	rules "parlor/games/football"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/games/stadium"
)

func TestPrivateChatReachesTwoPlayersAndNoTrace(t *testing.T) {
	inMemory(t, true, func(t *testing.T, r *rig) {
		ann, bob, cat := r.join(A, "ann", 0), r.join(J, "bob", 1), r.join(E, "cat", 0)
		for _, said := range []string{"@bob secret 1", " \x1b@bob secret 2", "@secret three", "@bobsecret", "@ secret"} {
			ann.send(ann.line(said))
		}
		bob.send(bob.line("@ann secret 4"))
		pass(sceneTime)
		wantIn(t, ann.heard(), "ann: @bob secret 1", "bob: @ann secret 4", "nobody called secret", "@name, a space")
		wantIn(t, bob.heard(), "ann: @bob secret 1", "ann: @bob secret 2")
		wantNotIn(t, bob.heard(), "three")
		wantNotIn(t, cat.heard(), "secret")

		// A client's buffer still holds the line when it is used for something else.
		stale := strings.Repeat("secret", 50)
		for _, data := range [][]byte{
			datagram(4144, 0, stale, 0, ann.ack),
			datagram(4144, 0, stale, 0, ann.ctl),
			datagram(4144, 0, stale, 0, ann.say, 32, "hello all\x00"),
			datagram(4144, 0, stale, 0, ann.game),
			datagram(4144, 0, stale),
			datagram(30, 0, stale, 0, ann.say),
			datagram(4144, 0, stale, 0, ann.fin),
			ann.line("@bob secret 5"),
			[]byte("@bob secret 6"),
		} {
			ann.send(data)
		}
		wantIn(t, r.wholeTrace(), "private chat", "chat: hello all")
		wantNotIn(t, r.wholeTrace(), "secr")
	})
}

func (r *rig) walkOn(name string) (*hall.Visitor, *stadium.Ticket) {
	visitor := r.Visitor(name)
	ticket, err := r.stadium.WalkOn(visitor, rules.Blue)
	legacytest.Must(r.t, err)
	return visitor, ticket
}

func chatOf(visitor *hall.Visitor, ticket *stadium.Ticket) (chat string) {
	for line := range visitor.Chat(ticket.Room()) {
		chat += line.From.Label() + ">" + line.To.Label() + ": " + line.Text + "\n"
	}
	return chat
}

func TestRawAndSSHPlayersShareThePitch(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.join(B, "ann", 0)
		visitor, ticket := r.walkOn("Αλεξανδρόπουλος")
		const cut = "Αλεξανδρό"
		ticket.RunBy(0, -4)
		legacytest.Must(t, visitor.Say(ticket.Room(), "50% "+strings.Repeat("long ", 36)+"end"))
		legacytest.Must(t, visitor.Say(ticket.Room(), "@ann psst"))
		ann.send(ann.line("5% \x1b[2Jhello"))
		ann.send(ann.line("@" + cut + " hush"))
		pass(2 * time.Second)

		wantIn(t, ann.last(ann.game), `"blue":[{"name":"`+cut+`","x":64,"y":22}]`)
		wantIn(t, ann.heard(), cut+" joins blue.", cut+": 50%% long", "long end\n", cut+": @ann psst", "ann: @"+cut+" hush")
		wantIn(t, chatOf(visitor, ticket), "~ann>: 5% [2Jhello", "~ann>Αλεξανδρόπουλος: hush")
		for _, frame := range ann.frames(ann.say) {
			line, blue := cString(frame[ann.text:]), frame[8] == 1
			if len(line) > lineColumns+1 || blue != (cString(frame[12:32]) == cut) {
				t.Errorf("%q came for team %d", line, frame[8])
			}
		}
		wantIn(t, r.logIn(B, cut, 0).refusal(), "on the pitch already")
	})
}

func TestAPrivateLineNeverGoesToANamesake(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		raw, bob := r.join(B, "ann", 0), r.join(B, "bob", 0)
		r.walkOn("ann")
		bob.send(bob.line("@ann2 secret"))
		pass(sceneTime)
		wantIn(t, bob.heard(), "ann2 joins", "ann2 cannot be reached")
		wantNotIn(t, raw.heard(), "secret")
	})
}
