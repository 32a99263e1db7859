package football

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	rules "parlor/games/football"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/games/trace"
	"parlor/store"
)

func TestEveryVariantPlays(t *testing.T) {
	scenes := map[Variant]string{
		A: `{"red":[{"name":"ann","x":57,"y":24}],"blue":[],"ball":{"x":57,"y":12}}`,
		B: `{"red":[{"name":"ann","x":57,"y":24}],"blue":[],"ball":{"x":57,"y":12}}`,
		C: `{"reds":[{"name":"ann","x":57,"y":24}],"blues":[],"ball":{"x":57,"y":12}}`,
		D: `{"users":[{"name":"ann","team":0,"locx":55,"locy":23}],"ball":{"x":57,"y":12},"score":{"rscore":0,"bscore":0}}`,
		E: `{"rteam":[{"name":"ann","locx":55,"locy":23}],"bteam":[],"ball":{"x":57,"y":12}}`,
	}
	eachWire(t, func(t *testing.T, w wire) {
		inMemory(t, false, func(t *testing.T, r *rig) {
			ann := r.logIn(w.variant, "ann", 0)
			if w.variant != H {
				ann.send(ann.control(0, 3, -2, 0))
			}
			ann.send(ann.line("100% fit"))
			pass(12 * time.Second)
			if cell := r.stadium.OpenPitch().Players[0].Cell; w.variant != H && cell != (rules.Cell{X: 55, Y: 23}) {
				t.Errorf("ann ran to %v", cell)
			}
			if got := ann.last(w.game); got != scenes[w.variant] {
				t.Errorf("the scene is %s", got)
			}
			if scored := ann.last(w.score) != ""; scored != (scenes[w.variant] != "" && w.variant != D) {
				t.Errorf("FT_SCORE sent: %v", scored)
			}
			wantIn(t, ann.heard(), "Red defends the left", "ann: 100%% fit\n")
			ann.send(datagram(w.size, 0, w.fin))
			if verdict := r.transcript(ann).Verdict; verdict != "finished cleanly" || r.Hall.Online() != 0 || ann.dismissed() {
				t.Errorf("after FT_FIN: %s, with %d online", verdict, r.Hall.Online())
			}
		})
	})
}

func TestCAndFChatAlikeUntilAControlTellsThemApart(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		c, f := r.join(C, "cee", 0), r.join(F, "eff", 1)
		c.send(c.line("from C"))
		f.send(f.line("from F"))
		c.send(datagram(1072, 0, 0x04, 32, "@eff a secret that is long enough to reach offset 48"))
		pass(sceneTime)
		wantIn(t, c.heard(), "cee: from C\n", "eff: from F\n")
		wantIn(t, f.heard(), "cee: from C\n", "eff: from F\n", "cee: @eff a secret")

		c.send(c.control(0, 1, 0, 0))
		f.send(f.control(0, 1, 0, 0))
		scenes := len(f.frames(f.game))
		r.Hall.Announce("half time")
		pass(time.Second)
		if c.last(c.wall) != "half time" || f.last(f.wall) != "half time" || len(f.frames(f.game)) != scenes {
			t.Errorf("C reads %q and F %q; F got %d more scenes", c.last(c.wall), f.last(f.wall), len(f.frames(f.game))-scenes)
		}
	})
}

func TestScenesComeTenASecondAndDoNotFloodTheTrace(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.logIn(B, "ann", 0)
		if pass(startUpTime - time.Millisecond); len(ann.received()) != 2 {
			t.Errorf("%d datagrams came before the client's screen was up", len(ann.received()))
		}
		for range 600 {
			ann.send(ann.control(0, 1, 0, 0))
			pass(100 * time.Millisecond)
		}
		ann.send(datagram(ann.size, 0, ann.fin))
		if scenes, entries := len(ann.frames(ann.game)), len(r.transcript(ann).Entries); scenes != 600 || entries > 25 {
			t.Errorf("a minute gave %d scenes and %d entries in the trace", scenes, entries)
		}
		wantIn(t, r.wholeTrace(), "variant B", "move by 1, 0", "600 FT_GAME sent", "600 moves")
	})
}

func TestAGoalIsScoredAndAnnounced(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann, dee, gee := r.join(A, "ann", 0), r.join(D, "dee", 1), r.join(G, "gee", 1)
		for _, run := range [][2]int{{4, -5}, {0, -5}, {0, -3}} {
			ann.send(ann.control(0, run[0], run[1], 0))
			pass(2 * time.Second)
		}
		ann.send(ann.control(0x01, 0, 0, 3))
		pass(6 * time.Second)
		wantIn(t, ann.heard(), "dee joins blue.", "Goal by ann! Red 1, blue 0.")
		wantIn(t, ann.last(ann.score), `{"score":{"red":1,"blue":0}}`)
		wantIn(t, dee.last(dee.game), `"score":{"rscore":1,"bscore":0}`)
		if scores := dee.frames(dee.score); len(scores) != 1 || dee.last(dee.score) != `{"name":"ann"}` {
			t.Errorf("D got %d scores, the last %s", len(scores), dee.last(dee.score))
		}
		if gee.frames(gee.game, gee.score) != nil {
			t.Error("G got a frame that makes it exit")
		}
	})
}

func TestASmallSceneHoldsTheRecipientAndThoseNearTheBall(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		for i := range 21 {
			r.logIn(B, fmt.Sprintf("player-%02d", i), i%2)
		}
		dee := r.join(D, "dee", 1)
		wantIn(t, dee.last(dee.game), `{"users":[{"name":"dee"`, "player-00", "player-01", `"bscore":0}}`)
		wantNotIn(t, dee.last(dee.game), "player-20")
		wantIn(t, r.logIn(B, "late", 0).refusal(), "eleven people")
	})
}

func TestInputBeyondTheRateIsDroppedButNotTheGoodbye(t *testing.T) {
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann := r.join(B, "ann", 0)
		for range inputBurst {
			ann.send(ann.control(0, 0, 0, 0))
		}
		ann.send(ann.line("one too many"))
		pass(sceneTime)
		wantNotIn(t, ann.heard(), "one too many")
		for range inputBurst {
			ann.send([]byte("junk"))
		}
		ann.send(datagram(ann.size, 0, ann.fin))
		if r.Hall.Online() != 0 {
			t.Error("FT_FIN was dropped")
		}
		wantIn(t, r.wholeTrace(), "at most 60 datagrams a second")
	})
}

func TestTheServerSaysGoodbye(t *testing.T) {
	for want, end := range map[string]func(*rig){
		"an admin has disconnected you: rude": func(r *rig) { r.Hall.Kick("~ann", "rude") },
		"you are banned":                      func(r *rig) { r.ban() },
		"an admin ended it":                   func(r *rig) { legacytest.Must(r.t, r.Hall.End(r.stadium.OpenPitch().ID, "an admin ended it")) },
		"the server is shutting down":         func(r *rig) { r.Shutdown() },
	} {
		for _, v := range []Variant{A, B, J} {
			inMemory(t, false, func(t *testing.T, r *rig) {
				ann := r.join(v, "ann", 0)
				end(r)
				pass(sceneTime)
				wantIn(t, ann.heard(), want)
				if outcome := r.transcript(ann).Outcome; !ann.dismissed() || outcome != trace.CutShort || r.Hall.Online()+r.Quota.Held() != 0 {
					t.Errorf("%s, %v: FT_FIN sent: %v; %s", want, v, ann.dismissed(), outcome)
				}
			})
		}
	}
}

func (r *rig) ban() {
	_, err := r.Hall.Ban(store.Ban{Kind: store.BanNetwork, Target: "127.0.0.0/8"})
	legacytest.Must(r.t, err)
}

func logTo(log *strings.Builder) func(*hall.Config) {
	return func(config *hall.Config) { config.Log = slog.New(slog.NewTextHandler(log, nil)) }
}

func TestAPanicEndsOnePlayer(t *testing.T) {
	var log strings.Builder
	inMemory(t, false, func(t *testing.T, r *rig) {
		ann, bob := r.join(B, "ann", 0), r.join(B, "bob", 1)
		ann.change(func() { ann.cursed = true })
		pass(time.Second)
		if !ann.dismissed() || bob.dismissed() {
			t.Errorf("FT_FIN to ann: %v, to bob: %v", ann.dismissed(), bob.dismissed())
		}
		wantIn(t, bob.heard(), "ann leaves.")
	}, logTo(&log))
	wantIn(t, log.String(), "a cursed datagram")
}

func TestRandomDatagramsHurtNobody(t *testing.T) {
	var log strings.Builder
	for _, trusted := range []bool{false, true} {
		inMemory(t, trusted, func(t *testing.T, r *rig) {
			source := rand.NewChaCha8([32]byte{})
			random, bystander := rand.New(source), r.join(B, "bystander", 1)
			var senders []*client
			for _, w := range wires() {
				senders = append(senders, r.join(w.variant, w.variant.String(), 0), r.dial(w.variant, "127.0.0.1"))
			}
			for range 3000 {
				c := senders[random.IntN(len(senders))]
				data := make([]byte, []int{random.IntN(16), random.IntN(5000), c.size, c.size, c.login}[random.IntN(5)])
				_, _ = source.Read(data) // never fails
				if len(data) >= 4 && random.IntN(4) > 0 {
					copy(data, datagram(4, 0, []int{c.ctl, c.say, c.ack, c.game}[random.IntN(4)]))
				}
				c.send(data)
				pass(5 * time.Millisecond)
			}
			bystander.send(bystander.line("still here"))
			pass(sceneTime)
			wantIn(t, bystander.heard(), "bystander: still here")
			if _, err := B.DecodeScene(bystander.last(bystander.game)); err != nil {
				t.Error(err)
			}
		}, logTo(&log))
	}
	wantNotIn(t, log.String(), "panic")
}
