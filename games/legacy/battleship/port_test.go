package battleship

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	rules "parlor/games/battleship"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/store"
)

func TestTwoRawClientsPlayAndKeepTheirRecords(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	early := h.queue("bo") // its record changes while it waits
	ana.sink(bo)
	ana.expectWinner("ana")
	bo.expectWinner("ana")
	h.WantTrace(ana.Client, "finished cleanly", `received JUGADOR:ana\n joins as "ana"`, `sent FIN_JUEGO\n the last ship is sunk`)
	h.WantTrace(bo.Client, "finished cleanly", "a hit that sinks a carrier", "~ana wins: all five ships sunk")

	h.join("ana").Expect("INFO:ana:1:0\nINFO:bo:0:1\n2\n")
	early.Expect("INFO:bo:0:1\nINFO:ana:1:0\n1\n")
}

func TestNamesAreEchoedAsTheyCame(t *testing.T) {
	long := strings.Repeat("n", 300)
	for _, test := range []struct{ given, echoed, verdict string }{
		{"Mu\xf1oz", "Mu\xf1oz", "left early"},
		{"Muñoz 100% +\r", "Muñoz 100% +", "left early"},
		{"\x1b[31mred", "[31mred", "left early"},
		{"bo", "bo", "left early"}, // the same as its opponent's
		{"O'Higgins", "O'Higgins", "left early, 1 warning"},
		{"a:b", "a", "left early, 1 warning"},
		{"", "client-1", "left early, 1 warning"},
		{long, long, "left early, 1 warning"},
	} {
		h := open(t)
		first, bo := h.queue(test.given), h.join("bo")
		first.Expect("INFO:" + test.echoed + ":0:0\nINFO:bo:0:0\n1\n")
		bo.Expect("INFO:bo:0:0\nINFO:" + test.echoed + ":0:0\n2\n")
		first.HangUp()
		h.WantTrace(first.Client, test.verdict)
		bo.HangUp()
	}
}

func awaitDue(t *testing.T, chair *hall.Chair) {
	t.Helper()
	legacytest.Eventually(t, "the visitor's turn", func() bool { return chair.Latest().Due() })
}

func sit(t *testing.T, visitor *hall.Visitor) *hall.Chair {
	t.Helper()
	chair, err := visitor.Sit(hall.Request{Game: game})
	legacytest.Must(t, err)
	return chair
}

func TestAnEarlyShotWaitsForTheSSHPlayersFleet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openPipes(t)
		ana := h.queue("ana")
		chair := sit(t, h.Visitor("cy"))
		ana.Expect("INFO:ana:0:0\nINFO:cy:0:0\n1\n")
		cells := cellsOf(ana.fleet[:]) // cy takes the same fleet, after the first shot is fired
		ana.fire(cells[0])
		synctest.Wait()
		legacytest.Must(t, chair.Play(rules.ReadyWith(ana.fleet)))
		ana.Expect("IMPACTO:Portaviones:false\n")
		for i, cell := range cells[1:] {
			awaitDue(t, chair)
			legacytest.Must(t, chair.Play(rules.Fire(cells[i])))
			want := ana.answer()
			if i > 0 && want == "AGUA\n" {
				t.Fatalf("the shot at %s went elsewhere", cells[i])
			}
			ana.fire(cell)
			ana.Expect(string(AnswerMessage(ana.fleet.Answer(cell, ana.taken)).Append(nil)))
		}
		ana.expectWinner("ana")
		if result := chair.Latest().Result; result == nil || result.Winner != 0 || result.Early {
			t.Errorf("cy sees the result %+v", result)
		}
	})
}

func TestAnSSHPlayerShootsFirstAndWins(t *testing.T) {
	h := open(t)
	chair := sit(t, h.Visitor("cy"))
	ana := h.join("ana")
	ana.Expect("INFO:ana:0:0\nINFO:cy:0:0\n2\n")
	legacytest.Must(t, chair.Play(rules.Ready()))
	for i, cell := range cellsOf(ana.fleet[:]) {
		awaitDue(t, chair)
		legacytest.Must(t, chair.Play(rules.Fire(cell)))
		if ana.answer() != "FIN_JUEGO\n" {
			ana.fire(rules.Cell(i))
			ana.Line()
		}
	}
	ana.expectWinner("cy")
	sit(t, h.Visitor("cy"))
	h.join("ana").Expect("INFO:ana:0:1\nINFO:cy:1:0\n2\n")
}

func TestWithoutCrossPlayRawClientsKeepToThemselves(t *testing.T) {
	h := open(t, func(s *legacytest.Server) { s.CrossPlay = false })
	chair := sit(t, h.Visitor("cy"))
	h.pair()
	if phase := chair.Latest().Phase; phase != hall.Waiting {
		t.Errorf("the SSH player is %s", phase)
	}
}

func TestALoneClientPlaysABot(t *testing.T) {
	h := open(t, func(s *legacytest.Server) { s.BotAfter = time.Millisecond })
	ana := h.join("ana")
	ana.Expect("INFO:ana:0:0\nINFO:normal bot:0:0\n1\n")
	winner := ""
	for cell := rules.Cell(0); winner == ""; cell++ {
		if ana.fire(cell); ana.Line() == "FIN_JUEGO" {
			winner = "ana"
		} else if ana.answer() == "FIN_JUEGO\n" {
			winner = "normal bot"
		}
	}
	ana.expectWinner(winner)
	h.WantTrace(ana.Client, "finished cleanly")
	standing, err := h.Hall.Store().Standing(store.WalkInID(game, "ana"), game)
	if err != nil || standing.Practice.Played() != 1 || standing.People.Played() != 0 {
		t.Errorf("ana's standing is %+v, %v", standing, err)
	}
}

func TestStrayClicksAreIgnored(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	ana.Send("JUGADA:8:8\r\nJUGADA:7:7\r\n")
	bo.Expect("JUGADA:8:8\n")
	bo.Send("AGUA\nJUGADA:8:8\n")
	ana.Expect("AGUA\nJUGADA:8:8\n")
	ana.Send("AGUA\n")
	bo.Expect("AGUA\n")
	ana.sink(bo)
	bo.fire(0)
	bo.expectWinner("ana")
	ana.expectWinner("ana")
	h.WantTrace(ana.Client, "finished cleanly, 1 warning", "stray click")
}

func TestARepeatedShotIsAnsweredAgain(t *testing.T) {
	h := open(t)
	ana, bo := h.pair()
	for i := range rules.Cell(2) {
		ana.shoot(bo, bo.fleet[0].Bow)
		bo.shoot(ana, i)
	}
	ana.HangUp()
	h.WantTrace(ana.Client, "left early, 1 warning", "shoot at a cell twice")
}
