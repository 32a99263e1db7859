package football

import (
	"fmt"
	"net"
	"testing"
	"time"

	"parlor/games/legacy/legacytest"
)

func TestAnUnprovenAddressGetsAtMost600BytesALogin(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.join(A, "ann", 0)
		for _, logins := range []int{1, 5} {
			victim := r.dial(A, "127.0.0.2")
			for range logins {
				victim.send(victim.loginOf("forged", 0))
			}
			for range 70 {
				victim.send(datagram(4144, 0, victim.ack, 4, "a guess!"))
				victim.send(victim.control(0, 1, 1, 0))
				victim.send(victim.line("forged chat"))
				ann.send(ann.line("@forged hello"))
				pass(time.Second)
			}
			if got := victim.bytes(); got != logins*(516+12)+4*12 || got > logins*600 {
				t.Errorf("%d logins earned %d bytes", logins, got)
			}
		}
		wantNotIn(t, ann.heard(), "forged chat")
		wantNotIn(t, ann.heard(), "joins")
		wantIn(t, r.wholeTrace(), "an FT_ACK echoes its FT_HEART", "within 10s of the login")
	})
}

func TestAStrangerGetsNoReplyButAnExplanation(t *testing.T) {
	inMemory(t, true, func(t *testing.T, r *rig) {
		stub := r.dial(A, "127.0.0.1")
		for range 200 {
			stub.send([]byte("seventeen bytes!!"))
		}
		pass(time.Second)
		if connections, _ := r.Trace.Read("", 0); stub.bytes() != 0 || len(connections) > 10 {
			t.Errorf("%d bytes in reply, and %d transcripts", stub.bytes(), len(connections))
		}
		wantIn(t, r.wholeTrace(), "536 bytes, not 17")
	})
}

func TestATrustedCourseClientNeedsNoEcho(t *testing.T) {
	inMemory(t, true, func(t *testing.T, r *rig) {
		// One answers with a fresh struct, and only to whole frames. The other never answers.
		strict, deaf := r.dial(A, "127.0.0.1"), r.dial(A, "127.0.0.1")
		strict.change(func() {
			strict.answer = func(heartbeat []byte) []byte {
				if len(heartbeat) != 4144 {
					return nil
				}
				return datagram(4144, 0, 0x08)
			}
		})
		strict.send(strict.loginOf("strict", 0))
		deaf.send(deaf.loginOf("deaf", 1))
		pass(50 * time.Second)
		deaf.send(deaf.line("at last"))
		pass(time.Second)
		wantIn(t, strict.heard(), "deaf: at last")
		wantIn(t, deaf.last(deaf.game), "strict", "deaf")
	})
}

func TestAnUnknownSizeGetsOnlyHeartbeats(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		odd := r.dial(A, "127.0.0.1")
		odd.change(func() { odd.answer = wire{size: 700, ack: 0x08}.echo })
		odd.send(odd.loginOf("odd", 0))
		pass(30 * time.Second)
		if beats := len(odd.frames(0x01, 0x41)); beats != 10 || len(odd.received()) != 1+beats {
			t.Errorf("%d of %d datagrams are heartbeats", beats, len(odd.received()))
		}
		wantIn(t, r.wholeTrace(), "another variant's size, not 700")
		odd.send(odd.control(0, 1, 0, 0))
		pass(time.Second)
		wantIn(t, odd.last(odd.game), "odd")
	})
}

func TestACourseClientMayEchoJustWhatItRead(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.dial(A, "127.0.0.1")
		ann.change(func() {
			ann.answer = func(heartbeat []byte) []byte { return ann.echo(heartbeat)[:len(heartbeat)] }
		})
		ann.send(ann.loginOf("ann", 0))
		pass(2 * time.Second)
		wantIn(t, ann.last(ann.game), "ann")
	})
}

func TestSixMissedHeartbeatsEvict(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		bob, ann := r.join(B, "bob", 1), r.logIn(B, "ann", 0)
		replay := ann.echo(ann.received()[1])
		ann.change(func() { ann.answer = func([]byte) []byte { return replay } })
		for range 34 { // neither moves nor an old echo show that the address still listens
			ann.send(ann.control(0, 1, 0, 0))
			pass(time.Second)
		}
		if ann.dismissed() {
			t.Error("ann was evicted early")
		}
		pass(2 * time.Second)
		if beats := len(ann.frames(0x01)); beats != 6 || !ann.dismissed() || bob.dismissed() {
			t.Errorf("after %d heartbeats, FT_FIN to ann: %v, to bob: %v", beats, ann.dismissed(), bob.dismissed())
		}
		wantIn(t, bob.heard(), "ann leaves.")
		wantIn(t, r.wholeTrace(), "the last 6 heartbeats")
		r.join(B, "ann", 0)
	})
}

func TestLoginsAreRefusedWithAReason(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		r.join(E, "a-name-that-is-far-too-long", 0)
		for name, want := range map[string]string{
			"a-name-that-is-far-": "on the pitch already",
			"\x1b \x07":           "has a name",
			"%s%n":                "has no %%",
			"~ann":                "does not start with ~",
		} {
			c := r.logIn(A, name, 1)
			pass(time.Minute)
			if wantIn(t, c.refusal(), want); c.bytes() != 516 {
				t.Errorf("%q got %d bytes", name, c.bytes())
			}
		}
		r.ban()
		wantIn(t, r.logIn(A, "bob", 1).refusal(), "banned")
	})
}

func TestAPendingLoginHoldsNoName(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		slow := r.dial(B, "127.0.0.2")
		slow.send(slow.loginOf("ann", 0))
		ann := r.join(B, "ann", 0)
		slow.send(slow.echo(slow.received()[1]))
		wantIn(t, slow.heard(), "on the pitch already")
		if !slow.dismissed() || ann.dismissed() {
			t.Errorf("FT_FIN to the slow one: %v, to the quick one: %v", slow.dismissed(), ann.dismissed())
		}
	})
}

func TestAPlayersSecondLoginChangesNothing(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.join(B, "ann", 0)
		for name, refused := range map[string]byte{"ann": 0, "bob": 1} {
			ann.send(ann.loginOf(name, 1))
			got := ann.received()
			if last := got[len(got)-1]; len(last) != 516 || last[0] != refused || r.stadium.OpenPitch().Sides != [2]int{1, 0} {
				t.Errorf("as %s: %d bytes of type %d", name, len(last), last[0])
			}
		}
	})
}

func TestPendingLoginsAreCappedAndCrowdNobodyOut(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		forge := func(host string) string {
			c := r.dial(A, host)
			c.send(c.loginOf("forged", 0))
			return c.refusal()
		}
		answers := map[string]int{}
		for range 100 {
			answers[forge("127.0.0.2")]++
		}
		if answers["accepted"] != 32 || answers["no response"] != 36 {
			t.Errorf("one address got %v", answers)
		}
		for i := range 250 {
			forge(fmt.Sprintf("127.0.1.%d", i))
		}
		if held := r.port.pending.Held(); held != maxPending {
			t.Errorf("%d logins are pending", held)
		}
		r.join(B, "ann", 0)
		if pass(pendingTime); r.port.pending.Held() != 0 {
			t.Errorf("%d logins are never forgotten", r.port.pending.Held())
		}
	})
}

func TestTwoRealSocketsShareOnePitch(t *testing.T) {
	r, w := newRig(t, false), wireOf(B)
	await := func(conn net.Conn, frameType int) []byte {
		for buffer := make([]byte, w.size); ; {
			n, err := conn.Read(buffer)
			legacytest.Must(t, err)
			if int(buffer[0]) == frameType {
				return buffer[:n]
			}
		}
	}
	send := func(conn net.Conn, data []byte) {
		_, err := conn.Write(data)
		legacytest.Must(t, err)
	}
	var conns []net.Conn
	for team, name := range []string{"ann", "bob"} {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		legacytest.Must(t, err)
		r.serve(socket)
		conn, err := net.Dial("udp", socket.LocalAddr().String())
		legacytest.Must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		legacytest.Must(t, conn.SetDeadline(time.Now().Add(legacytest.Patience)))
		send(conn, w.loginOf(name, team))
		send(conn, w.echo(await(conn, 0x41)))
		wantIn(t, string(await(conn, w.game)), "ann", name)
		conns = append(conns, conn)
	}
	r.Shutdown()
	for _, conn := range conns {
		await(conn, w.fin)
	}
}
