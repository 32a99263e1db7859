package dominoes

import (
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	rules "parlor/games/dominoes"
	"parlor/games/legacy/legacytest"
	"parlor/store"
)

func TestAFullPortStopsEachClient(t *testing.T) {
	s := prepare(t, rules.Game{}).open(Options{MaxConnections: 2})
	first, _ := s.connect("netcat"), s.connect("A")
	for _, m := range models() {
		(&client{Client: s.dial(), t: t, model: m}).wantExit()
	}
	s.dial().Expect(padded("-ERR. Se ha superado el número máximo de usuarios conectados\n", 250))
	first.ask("SALIR", goodbye)
	first.ExpectClose()
	s.connect("netcat")
}

func TestShutdownStopsEachClient(t *testing.T) {
	s := serve(t)
	ana, bo := s.pair("netcat")
	ana.until(yourTurn, theirTurn)
	bo.until(yourTurn, theirTurn)
	var clients []*client
	for variant := range models() {
		clients = append(clients, s.logIn(variant, variant))
	}
	clients = append(clients, s.connect("B"), s.connect("C"), s.connect("D")) // these have not spoken
	var shutdown sync.WaitGroup
	defer shutdown.Wait()
	shutdown.Go(s.Shutdown)
	for _, c := range []*client{ana, bo} {
		c.want(annulled, "*INFO. El servidor va a cerrar")
		c.ExpectClose()
	}
	for _, c := range clients {
		c.want(closingSoon)
		c.wantExit()
	}
}

func TestNoticesReachEveryoneAndStopNobody(t *testing.T) {
	s := serve(t)
	silent, nameless, ana := s.connect("netcat"), s.connect("E"), s.logIn("B", "ana")
	nameless.ask("HOLA", badCommand)
	s.Hall.Announce("TABLERO y FICHAS\n+Ok. Desconexion procesada")
	for _, c := range []*client{silent, nameless, ana} {
		c.want("*INFO. tablero y fichas +ok. Desconexion procesada")
	}
	s.Hall.Announce(strings.Repeat("x", 200) + " " + strings.Repeat("y", 200))
	ana.want(info+Reply(strings.Repeat("x", 200)), info+Reply(strings.Repeat("y", 200)))
	ana.ask("INICIAR-PARTIDA", queued)
}

func TestKicksAndBansGiveTheirReason(t *testing.T) {
	s := serve(t)
	ana := s.logIn("D", "ana")
	s.Hall.Kick("~ana", "FICHAS")
	ana.want("*INFO. an admin has disconnected you: fichas")
	ana.wantExit()

	_, err := s.Hall.Ban(store.Ban{Kind: store.BanAccount, Target: string(store.WalkInID("dominoes", "ana")), Reason: "rude"})
	legacytest.Must(t, err)
	ana = s.connect("netcat")
	ana.ask("USUARIO ana", userKnown)
	ana.ask("PASSWORD pw", "*INFO. you are banned: rude")
	ana.ExpectClose()

	present := s.connect("C")
	_, err = s.Hall.Ban(store.Ban{Kind: store.BanNetwork, Target: "127.0.0.0/8", Reason: "floods"})
	legacytest.Must(t, err)
	for _, c := range []*client{present, {Client: s.dial(), t: t, model: models()["B"]}} {
		c.want("*INFO. you are banned: floods")
		c.wantExit()
	}
}

func TestFloodsEndThatClientAlone(t *testing.T) {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, test := range map[string]struct{ flood, why string }{
		"no line end":   {strings.Repeat("x", 1<<20), "-ERR. Formato no válido\n*INFO. " + errFlood.Error()},
		"empty records": {padded("", 1<<20), errFlood.Error()},
		"random bytes":  {string(noise), errNonsense.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t)
			ana, bo := s.pair("netcat")
			flooder := s.connect("netcat")
			var flooding sync.WaitGroup
			defer flooding.Wait()
			flooding.Go(func() { _, _ = io.WriteString(flooder, test.flood) }) // the server may hang up first
			if told, err := io.ReadAll(flooder); !strings.Contains(string(told), test.why) {
				t.Errorf("got %.200q, %v", told, err)
			}
			playBoth(t, ana, bo)
		})
	}
}

func TestSilenceEndsAConnectionUnlessItWaitsForAGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := prepare(t, rules.Game{}).openPipes()
		ana, dripper := s.logIn("netcat", "ana"), s.connect("B")
		ana.ask("INICIAR-PARTIDA", queued)
		for range 2 {
			dripper.send("")
			time.Sleep(s.Idle / 2)
		}
		dripper.want(info + Reply(errSilent.Error()))
		dripper.wantExit()
		time.Sleep(time.Hour)
		ana.ask("INICIAR-PARTIDA", alreadyWaiting)
	})
}

func TestAClientInALoopIsSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := prepare(t, rules.Game{}).openPipes().connect("E"), time.Now()
		for range freeCommands + 10 {
			c.ask("ROBAR-FICHA", notPlaying)
		}
		if took := time.Since(start); took != 10*commandPause {
			t.Errorf("took %v", took)
		}
	})
}
