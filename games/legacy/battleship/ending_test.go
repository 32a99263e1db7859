package battleship

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/store"
)

func (h *harbour) wantRecord(name string, want store.Record) {
	h.t.Helper()
	if standing, err := h.Hall.Store().Standing(store.WalkInID(game, name), game); err != nil || standing.People != want {
		h.t.Errorf("the record of %s is %+v (%v), want %+v", name, standing.People, err, want)
	}
}

func TestALiarForfeits(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	ana.fire(0)
	bo.Expect("JUGADA:0:0\n")
	bo.Send("IMPACTO:Portaviones:true\n")
	ana.Expect("FIN_JUEGO\n")
	ana.expectWinner("ana")
	bo.lastShot("ana")
	h.WantTrace(ana.Client, "finished cleanly")
	h.WantTrace(bo.Client, "1 violation", "IMPACTO:Portaviones:true cannot be the answer to JUGADA:0:0 (a1): a carrier has 5 cells")
	h.wantRecord("bo", store.Record{Lost: 1})
}

func TestAPrematureEndIsALie(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	ana.fire(0)
	bo.Line()
	bo.Send("FIN_JUEGO\n")
	bo.expectWinner("ana")
	h.WantTrace(bo.Client, "1 violation", "on the 17th hit")
}

func TestAClientIsLedToTheEndFromAnyStage(t *testing.T) {
	for stage, play := range map[string]func(ana, bo *captain, hangUp func()){
		"shooting": func(ana, _ *captain, hangUp func()) {
			hangUp()
			ana.lastShot("ana")
		},
		"awaiting an answer": func(ana, bo *captain, hangUp func()) {
			ana.fire(0)
			bo.Line()
			hangUp()
			ana.Expect("FIN_JUEGO\n")
			ana.expectWinner("ana")
		},
		"awaiting a shot": func(ana, bo *captain, hangUp func()) {
			ana.shoot(bo, 0)
			hangUp()
			ana.Expect("JUGADA:8:8\n")
			ana.Send("AGUA\n")
			ana.lastShot("ana")
		},
		"answering": func(ana, bo *captain, hangUp func()) {
			ana.shoot(bo, 0)
			bo.fire(0)
			ana.Line()
			hangUp()
			ana.Send("AGUA\n")
			ana.lastShot("ana")
		},
	} {
		t.Run(stage, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h := openPipes(t)
				ana, bo := h.pair()
				play(ana, bo, func() { bo.HangUp(); synctest.Wait() })
				h.WantTrace(ana.Client, "finished cleanly", "~bo left the table")
				h.WantTrace(bo.Client, "left early")
				h.wantRecord("ana", store.Record{Won: 1})
			})
		})
	}
}

func TestAClientThatLeftTheQueueIsNotPaired(t *testing.T) {
	h := open(t)
	gone := h.queue("gone")
	gone.HangUp()
	h.WantTrace(gone.Client, "left early", "wait for two INFO lines")
	ana, bo := h.pair()
	ana.shoot(bo, 0)
}

func TestAShutdownAnnulsTheMatchAndTellsBoth(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	waiting := h.queue("cy")
	var shutdown sync.WaitGroup
	defer shutdown.Wait()
	shutdown.Go(h.Shutdown)
	waiting.ExpectClose()
	bo.Expect("JUGADA:8:8\n")
	bo.Send("AGUA\n")
	bo.lastShot(nobody)
	ana.lastShot(nobody)
	h.WantTrace(waiting.Client, "cut short", "shutting down")
	h.wantRecord("ana", store.Record{})
}

func TestAKickedClientIsToldThatItLost(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	h.Hall.Kick("~bo", "")
	bo.Expect("JUGADA:8:8\n")
	bo.Send("AGUA\n")
	bo.lastShot("ana")
	ana.lastShot("ana")
}

func TestALineOutOfPlaceForfeits(t *testing.T) {
	for line, rule := range map[string]string{
		"AGUA\n":                             "only sent as the one answer",
		"JUGADOR:ana\n":                      "gives its name once",
		"GANADOR:ana\n":                      "only the server sends GANADOR",
		"JUGADA:0,0\n":                       "colons separate the fields",
		strings.Repeat("JUGADA:0:0\n", 1000): "the turn passes after every shot",
	} {
		h := open(t)
		ana, _ := h.pair()
		ana.Send(line)
		ana.ExpectClose()
		verdict := "1 violation"
		if len(line) > MaxLine {
			verdict += ", 1 warning"
		}
		h.WantTrace(ana.Client, verdict, rule)
		legacytest.Eventually(t, "the forfeit", func() bool { return len(h.Hall.Listings()) == 0 })
		h.wantRecord("ana", store.Record{Lost: 1})
	}
}

func TestJunkClosesThatClientAlone(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	noise := make([]byte, 1<<16)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	for _, junk := range []string{strings.Repeat("a", 1<<20), string(noise), "GET / HTTP/1.1\r\n\r\n", "JUGADA:0:0\n"} {
		c := h.dial()
		c.Send(junk)
		c.ExpectClose()
		h.WantTrace(c, "1 violation", "expected JUGADOR:<name>")
	}
	ana.sink(bo)
	ana.expectWinner("ana")
}

func TestSilenceEndsOnlyAClientThatIsDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openPipes(t)
		mute, unflushed, patient := h.dial(), h.dial(), h.queue("ana")
		unflushed.Send("JUGADOR:bo")
		time.Sleep(10 * h.Idle)
		mute.ExpectClose()
		unflushed.ExpectClose()
		h.WantTrace(mute, "left early", "no whole message for 1m0s; expected JUGADOR:<name>")
		h.WantTrace(unflushed, "1 violation", "refused JUGADOR:bo every message ends with a line end")
		h.join("cy")
		patient.Expect("INFO:ana:0:0\n")
	})
}

func TestAClientThatNeverAnswersLosesOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openPipes(t, func(c *hall.Config) { c.TurnTime = 5 * time.Second })
		ana, bo := h.pair()
		ana.fire(0)
		bo.Line()
		ana.Expect("FIN_JUEGO\n")
		ana.expectWinner("ana")
		time.Sleep(h.Idle)
		bo.ExpectClose()
		h.WantTrace(bo.Client, "1 violation", "answers each shot at once")
	})
}

func TestAStalledReaderForfeitsAndDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openPipes(t)
		ana, stalled := h.pair()
		ana.fire(0)
		synctest.Wait()
		start := time.Now()
		cy, di := h.pair()
		cy.sink(di)
		cy.expectWinner("ana")
		di.expectWinner("ana")
		if took := time.Since(start); took > time.Second {
			t.Errorf("another match took %v of the test's clock", took)
		}
		time.Sleep(5 * time.Second)
		ana.Expect("FIN_JUEGO\n")
		ana.expectWinner("ana")
		h.WantTrace(stalled.Client, "1 violation", "reads what it is sent")
	})
}
