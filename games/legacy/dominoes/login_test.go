package dominoes

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	rules "parlor/games/dominoes"
	"parlor/games/legacy/legacytest"
)

func TestRegisterThenLogIn(t *testing.T) {
	s := serve(t)
	owner, c := s.connect("A"), s.connect("telnet")
	owner.ask("REGISTRO –u Ana –p año –d Ana Gil –c Córdoba", "+OK. Usuario registrado y sesión iniciada.")
	owner.ask("USUARIO Ana", alreadyIn)
	owner.ask("AYUDA", helpHeading, "\tINICIAR-PARTIDA", "\tAYUDA", "\tSALIR")
	if hash, _ := s.Hall.Store().UserHash("Ana"); !strings.HasPrefix(hash, "$argon2id$") {
		t.Errorf("stored %q", hash)
	}
	for _, user := range []string{"Ana -p other", "Ana,x -p x", "a\x1b -p x", "a -p x,y", strings.Repeat("n", 33) + " -p x"} {
		c.ask("REGISTRO -u "+user, notRegistered)
	}
	c.ask("STATS", badCommand)
	c.ask("USUARIO", badFormat)
	c.ask("INICIAR-PARTIDA", notIn)
	c.ask("PASO-TURNO", notPlaying)
	c.ask("USUARIO Ana", userKnown)
	c.ask("USUARIO ana", userUnknown)
	c.ask("PASSWORD año", noUserYet)
	c.ask("USUARIO Ana", userKnown)
	c.ask("PASSWORD other", notValidated)
	c.ask("PASSWORD año", validated)
}

func TestOneOfTwoRacingRegistrationsWins(t *testing.T) {
	s := serve(t)
	first, second := s.connect("netcat"), s.connect("netcat")
	first.send("REGISTRO -u ana -p one")
	second.send("REGISTRO -u ana -p two")
	if got := first.reply() + second.reply(); got != registered+notRegistered && got != notRegistered+registered {
		t.Errorf("got %q", got)
	}
}

func TestGuessesAreSlowedButNotTheOwner(t *testing.T) {
	for name, guess := range map[string]func(i int) (netip.Addr, string){
		"at one name":         func(i int) (netip.Addr, string) { return netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}), "u0" },
		"from a trusted host": func(i int) (netip.Addr, string) { return netip.MustParseAddr("127.0.0.1"), fmt.Sprint("u", i) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := prepare(t, rules.Game{}).openPipes()
				var took time.Duration
				for i := range 60 {
					s.enrol(fmt.Sprint("u", i))
					from, user := guess(i)
					start := time.Now()
					if err := s.port.users.verify(t.Context(), from, user, "pw"); err != nil || time.Since(start) > 0 {
						t.Fatalf("the owner got %v after %v", err, time.Since(start))
					}
					err := s.port.users.verify(t.Context(), from, user, "wrong")
					if took = time.Since(start); !errors.Is(err, errPassword) || (took > 0) != (i >= 3) {
						t.Fatalf("guess %d got %v after %v", i+1, err, took)
					}
				}
				if took < 4*time.Second {
					t.Errorf("the last guess took %v", took)
				}
			})
		})
	}
}

func TestManyConnectionsGuessNoFasterThanOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := prepare(t, rules.Game{}).openPipes()
		s.enrol("ana")
		s.enrol("bo")
		guess := func(password string) *client {
			c := s.connect("netcat")
			c.ask("USUARIO ana", userKnown)
			c.send("PASSWORD " + password)
			synctest.Wait()
			return c
		}
		start := time.Now()
		for range 20 {
			guess("wrong").HangUp()
		}
		lucky := guess("pw")

		for who, user := range map[string]attempt{
			"the owner, elsewhere":       {netip.MustParsePrefix("192.0.2.1/32"), "ana"},
			"a neighbour of the guesser": {netip.MustParsePrefix("127.0.0.1/32"), "bo"},
		} {
			asked := time.Now()
			if err := s.port.users.verify(t.Context(), user.from.Addr(), user.name, "pw"); err != nil || time.Since(asked) > 5*time.Second {
				t.Errorf("%s got %v after %v", who, err, time.Since(asked))
			}
		}

		time.Sleep(time.Until(start.Add(80 * time.Second)))
		if online := s.stats().Connections; online < 2 {
			t.Errorf("%d connections are left: the guesses that hung up have lost their places", online)
		}
		if reply := lucky.reply(); reply != validated || time.Since(start) < 17*5*time.Second {
			t.Errorf("the 21st guess got %q after %v", reply, time.Since(start))
		}
		if users := s.port.users; len(users.attemptTurns.lines)+len(users.addressTurns.lines)+len(users.nameTurns.lines) > 0 {
			t.Error("empty lines are kept")
		}
	})
}

func TestOnlyUntrustedRegistrationsArePaced(t *testing.T) {
	s := prepare(t, rules.Game{}).open(Options{})
	s.port.users.signUps.Burst = 1
	for i, want := range []error{nil, errSignUps} {
		legacytest.Must(t, s.port.users.add(t.Context(), netip.MustParseAddr("127.0.0.1"), fmt.Sprint("near", i), "pw"))
		if err := s.port.users.add(t.Context(), netip.MustParseAddr("192.0.2.1"), fmt.Sprint("far", i), "pw"); !errors.Is(err, want) {
			t.Errorf("registration %d: got %v, want %v", i+1, err, want)
		}
	}
}

func TestImportIsAllOrNothing(t *testing.T) {
	s := serve(t)
	s.enrol("bo")
	if _, err := s.port.ImportUsers(t.Context(), strings.NewReader("ana,x\n\nbo,y\n")); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || s.stats().Users != 1 {
		t.Errorf("got %v, and %+v", err, s.stats())
	}
	if n, err := s.port.ImportUsers(t.Context(), strings.NewReader("ana,x\ncy,y\n")); n != 2 || err != nil {
		t.Fatal(n, err)
	}
	c := s.connect("netcat")
	c.ask("USUARIO cy", userKnown)
	c.ask("PASSWORD y", validated)
}
