package hall

import (
	"strings"
	"sync"
	"testing"
	"time"
)

func heard(v *Visitor, room *Room) (texts []string) {
	for _, line := range v.ChatSince(room, 0) {
		texts = append(texts, line.Text)
	}
	return texts
}

func TestChatIsCleanAndStaysInItsRoom(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo := f.duel()
		f.ok(ana.visitor.Say(ana.Room(), " 日本語\u202e\x1b "))
		f.ok(ana.visitor.Say(ana.Room(), " \x07"))
		f.ok(ana.visitor.Say(f.LobbyRoom(), "hello"))
		f.refused(ana.visitor.Say(ana.Room(), strings.Repeat("é", MaxChat+1)), "at most")
		f.Announce("closing soon")
		f.equal(heard(bo.visitor, bo.Room()), []string{"日本語", "closing soon"})
		f.equal(heard(f.guest(), f.LobbyRoom()), []string{"hello"})
	})
}

func TestPrivateLineReachesOnlyItsAddressee(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo, cy, room := f.account("ana"), f.account("bo"), f.guest(), f.LobbyRoom()
		f.ok(cy.Say(room, "one"))
		f.ok(ana.Say(room, "@BO two"))
		f.equal(woken(bo), true)
		f.ok(cy.Say(room, "three"))
		f.refused(ana.Say(room, "@di hello"), "nobody called di")
		f.refused(ana.Say(room, "@bo"), "a private line is")
		f.equal(heard(ana, room), []string{"one", "two", "three"})
		f.equal(heard(bo, room), heard(ana, room))
		f.equal(heard(cy, room), []string{"one", "three"})
	})
}

func TestWalkInNeverGetsALineForTheAccountOfItsName(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, rawAna, rawBo, cy, room := f.account("ana"), f.walkIn("ana"), f.walkIn("bo"), f.guest(), NewRoom()
		f.refused(cy.Say(room, "@~ana hello"), "nobody called")
		room.Listen(rawAna, true)
		f.ok(cy.Say(room, "@ana account"))
		f.ok(cy.Say(room, "@~ana marked"))
		f.ok(rawBo.Say(room, "@ana raw"))
		f.equal(heard(ana, nil), []string{"account"})
		f.equal(heard(rawAna, nil), []string{"marked", "raw"})
	})
}

func TestIgnoreHidesLinesAndAnAccountRemembersIt(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, bo, guest, room := f.account("ana"), f.account("bo"), f.guest(), f.LobbyRoom()
		f.ok(ana.Ignore("Bo", true))
		f.ok(guest.Ignore("bo", true))
		ana.Close()
		ana = f.account("ana")
		f.ok(bo.Say(room, "public"))
		f.ok(bo.Say(room, "@ana private"))
		f.equal(len(heard(ana, room))+len(heard(guest, room)), 0)
		f.ok(ana.Ignore("bo", false))
		f.equal(heard(ana, room), []string{"public", "private"})
	})
}

func TestMuteOutlastsAReconnectAndThenEnds(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana := f.account("ana")
		f.Mute(must(f.Find("ana")), time.Minute)
		ana.Close()
		ana = f.account("ana")
		f.refused(ana.Say(f.LobbyRoom(), "hello"), "muted")
		f.refused(failure(ana.Challenge(f.guest().Player().Name, quick())), "muted")
		wait(time.Minute)
		f.ok(ana.Say(f.LobbyRoom(), "hello"))
	})
}

func TestChatIsPacedPerPlayerAndRoomsForget(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, room := f.account("ana"), f.LobbyRoom()
		for range chatBurst {
			f.ok(ana.Say(room, "old"))
		}
		f.refused(f.account("ana").Say(room, "more"), "too fast")
		for range roomLines {
			wait(time.Second)
			f.ok(ana.Say(room, "new"))
		}
		f.equal(strings.Join(heard(ana, room), ""), strings.Repeat("new", roomLines))
	})
}

func TestReaderOfTwoRoomsMissesNoLine(t *testing.T) {
	f := newFixture(t)
	for range 50 {
		v, room := f.guest(), NewRoom()
		var writers sync.WaitGroup
		seq := f.ChatSeq()
		last := seq + 2*roomLines
		for _, r := range []*Room{room, &v.member.inbox} {
			writers.Go(func() {
				for range roomLines {
					f.post(r, Line{})
				}
			})
		}
		for seq < last {
			for _, line := range v.ChatSince(room, seq) {
				f.equal(line.Seq, seq+1)
				seq = line.Seq
			}
		}
		writers.Wait()
	}
}
