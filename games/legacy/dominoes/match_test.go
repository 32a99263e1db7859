package dominoes

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games"
	rules "parlor/games/dominoes"
	"parlor/games/hall"
	"parlor/games/legacy/legacytest"
	"parlor/store"
)

const (
	sixes = "|6|6||6|5||6|4||6|3||6|2||6|1||5|5|"
	lows  = "|1|1||2|1||2|2||3|1||3|2||3|3||4|4|" // none fits the opening 6-6
)

func quickMatch() hall.Request { return hall.Request{Game: "dominoes"} }

// playBoth plays a game that has just been asked for, and returns the result that both were told.
func playBoth(t testing.TB, mover, other *client) Reply {
	t.Helper()
	if other.until(yourTurn, theirTurn); mover.until(yourTurn, theirTurn) == theirTurn {
		mover, other = other, mover
	}
	for {
		mine, theirs := mover.takeTurn(), other.until(yourTurn, finished)
		if mine == theirs {
			return mine
		}
		mover, other = other, mover
	}
}

func (s *server) record(name string) store.Record {
	standing, err := s.Hall.Store().Standing(store.WalkInID("dominoes", name), "dominoes")
	legacytest.Must(s.t, err)
	return standing.People
}

func (s *server) seat(name string) (*hall.Visitor, *hall.Chair) {
	visitor := s.Visitor(name)
	chair, err := visitor.Sit(quickMatch())
	legacytest.Must(s.t, err)
	return visitor, chair
}

func TestEachClientPlaysTwiceAndExits(t *testing.T) {
	for variant := range models() {
		t.Run(variant, func(t *testing.T) {
			s := serve(t)
			ana, bo := s.pair(variant)
			playBoth(t, ana, bo)
			bo.ask("INICIAR-PARTIDA", queued)
			ana.send("INICIAR-PARTIDA")
			playBoth(t, ana, bo)
			if played := s.record("ana").Played(); played != 2 {
				t.Errorf("%d games are on record", played)
			}
			switch variant {
			case "B":
				ana.Send("SALIR\x00")
				ana.wantExit()
			case "C", "D":
				ana.ask("SALIR", "+OK. Desconexion procesada", "+Ok. Desconexion procesada")
				ana.ExpectClose()
			default:
				ana.ask("SALIR", "+OK. Desconexión procesada")
				ana.ExpectClose()
			}
		})
	}
}

func TestResultsAreTheOnesOnRecord(t *testing.T) {
	s := serve(t)
	ana, bo := s.pair("E")
	told := map[Reply]int{}
	for games := 0; games < 20 || games < 2000 && told[tied] == 0; games++ {
		told[playBoth(t, ana, bo)]++
		ana.ask("INICIAR-PARTIDA", queued)
		bo.send("INICIAR-PARTIDA")
	}
	want := store.Record{Won: told[wonBy("ana")], Lost: told[wonBy("bo")], Drawn: told["+OK. Partida Finalizada. Tenemos un empate"]}
	if got := s.record("ana"); got != want || got.Drawn == 0 {
		t.Errorf("ana's record is %+v, but she was told %v", got, told)
	}
}

func TestAGameReplyByReply(t *testing.T) {
	ana, bo := prepare(t, stack(sixes, lows)).open(Options{}).pair("netcat")
	ana.want("+OK. Empieza la partida", "*INFO. Jugarás contra bo", "FICHAS "+sixes, "TABLERO |6|6|", "+OK. Turno del otro jugador")
	bo.want(started, "*INFO. Jugarás contra ana", "FICHAS "+lows, "TABLERO |6|6|", "FICHAS "+lows, "+OK. Turno de partida")
	ana.ask("COLOCAR-FICHA nonsense", notYourTurn)
	ana.ask("INICIAR-PARTIDA", alreadyPlaying)
	ana.ask("AYUDA", helpHeading, "\tAYUDA", "\tSALIR")
	bo.ask("AYUDA", helpHeading, "\tCOLOCAR-FICHA |valor1|valor2|,extremo(derecha/izquierda)", "\tPASO-TURNO", "\tROBAR-FICHA", "\tAYUDA", "\tSALIR")
	bo.ask("COLOCAR-FICHA nonsense", badFormat)
	bo.ask("COLOCAR-FICHA |6|5|,derecha", notHeld)
	bo.ask("COLOCAR-FICHA |1|1|,derecha", noFit)
	bo.ask("PASO-TURNO", mustDraw)
	bo.ask("ROBAR-FICHA", "FICHA |0|0|")
	for range 12 {
		bo.send("ROBAR-FICHA")
		bo.until("FICHA ")
	}
	bo.ask("ROBAR-FICHA", "FICHA |6|0|")
	bo.ask("ROBAR-FICHA", noNeedDraw)
	bo.ask("PASO-TURNO", noNeedPass)
	bo.ask("COLOCAR-FICHA |6|0|, IZQ", "TABLERO |0|6||6|6|", theirTurn)
	ana.want("TABLERO |0|6||6|6|", "FICHAS "+Reply(sixes[5:]), yourTurn)
	ana.ask("COLOCAR-FICHA |5|6|,izquierda", noFit)
	ana.ask("COLOCAR-FICHA |5|6|,derecha", "TABLERO |0|6||6|6||6|5|", theirTurn)
}

func TestLeavingAnnulsBetweenRawClients(t *testing.T) {
	for how, leave := range map[string]func(*client){
		"SALIR":   func(c *client) { c.ask("SALIR", annulled, goodbye) },
		"hang-up": (*client).HangUp,
	} {
		t.Run(how, func(t *testing.T) {
			s := serve(t)
			ana, bo := s.pair("netcat")
			ana.until(yourTurn, theirTurn)
			bo.until(yourTurn, theirTurn)
			leave(ana)
			bo.want(annulled)
			bo.ask("INICIAR-PARTIDA", queued)
			if s.record("ana").Played()+s.record("bo").Played() != 0 {
				t.Error("the game counted")
			}
		})
	}
}

func TestAWholeGameAgainstAnSSHPlayer(t *testing.T) {
	s := serve(t)
	visitor, chair := s.seat("TABLERO")
	var opponent sync.WaitGroup
	defer opponent.Wait()
	opponent.Go(func() {
		for update := chair.Latest(); update.Phase != hall.Over; update = chair.Latest() {
			if !update.Due() || chair.Play(update.View.Moves()[0]) != nil {
				select {
				case <-visitor.Wake():
				case <-time.After(legacytest.Patience):
					return
				}
			}
		}
	})
	ana := s.logIn("B", "ana")
	ana.ask("INICIAR-PARTIDA", started, "*INFO. Jugarás contra tablero")
	result := ana.playOut()
	opponent.Wait()
	want := map[games.Seat]Reply{0: finished + "tablero ha ganado la partida", 1: wonBy("ana"), games.Nobody: tied}[chair.Latest().Result.Winner]
	if result != want {
		t.Errorf("got %q, want %q", result, want)
	}
}

func TestEarlyEndsAgainstAnSSHPlayer(t *testing.T) {
	won := []Reply{youWon, "+OK. Partida Finalizada. ana ha ganado la partida"}
	for name, test := range map[string]struct {
		act  func(*server, *client, *hall.Visitor, *hall.Chair)
		want []Reply
		left store.Record
	}{
		"it resigns": {
			func(s *server, _ *client, _ *hall.Visitor, chair *hall.Chair) { legacytest.Must(s.t, chair.Resign()) },
			append([]Reply{"*INFO. cy se ha rendido"}, won...), store.Record{Won: 1},
		},
		"it drops": {
			func(_ *server, _ *client, visitor *hall.Visitor, _ *hall.Chair) { visitor.Close() },
			append([]Reply{"*INFO. cy ha abandonado la partida"}, won...), store.Record{Won: 1},
		},
		"it never moves": {
			func(*server, *client, *hall.Visitor, *hall.Chair) {},
			append([]Reply{"*INFO. cy ha agotado su tiempo"}, won...), store.Record{Won: 1},
		},
		"an admin ends it": {
			func(s *server, _ *client, _ *hall.Visitor, chair *hall.Chair) {
				legacytest.Must(s.t, s.Hall.End(chair.Latest().ID, "an admin ended it"))
			},
			[]Reply{annulled}, store.Record{},
		},
		"SALIR": {
			func(_ *server, ana *client, _ *hall.Visitor, _ *hall.Chair) { ana.send("SALIR") },
			[]Reply{youForfeit, goodbye}, store.Record{Lost: 1},
		},
		"a hang-up": {func(_ *server, ana *client, _ *hall.Visitor, _ *hall.Chair) { ana.HangUp() }, nil, store.Record{Lost: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := prepare(t, stack(sixes, lows), func(c *hall.Config) { c.TurnTime, c.Grace = 5*time.Second, time.Second }).openPipes()
				ana := s.logIn("netcat", "ana")
				ana.ask("INICIAR-PARTIDA", queued)
				visitor, chair := s.seat("cy")
				ana.until(theirTurn)
				test.act(s, ana, visitor, chair)
				ana.want(test.want...)
				synctest.Wait()
				if got := s.record("ana"); got != test.left || s.stats().Games != 0 {
					t.Errorf("ana's record is %+v, and the port has %+v", got, s.stats())
				}
			})
		})
	}
}

func TestABotSitsDownWithALoneClient(t *testing.T) {
	s := prepare(t, rules.Game{})
	s.BotAfter = 50 * time.Millisecond
	ana := s.open(Options{}).logIn("E", "ana")
	ana.send("INICIAR-PARTIDA")
	ana.until("*INFO. Jugarás contra normal bot")
	ana.playOut()
	ana.ask("ROBAR-FICHA", notPlaying)
}

func TestWithoutCrossPlayRawClientsMeetOnlyEachOther(t *testing.T) {
	s := prepare(t, rules.Game{})
	s.CrossPlay = false
	_, chair := s.open(Options{}).seat("cy")
	ana, _ := s.pair("A")
	ana.want(started, against("bo"))
	if phase := chair.Latest().Phase; phase != hall.Waiting {
		t.Errorf("the SSH player is %s", phase)
	}
}

func TestGamesAgainstAnyoneCountTowardTheLimit(t *testing.T) {
	s := prepare(t, rules.Game{}).open(Options{MaxGames: 2})
	ana, bo, di := s.logIn("netcat", "ana"), s.logIn("netcat", "bo"), s.logIn("netcat", "di")
	_, cy := s.seat("cy")
	ana.ask("INICIAR-PARTIDA", started)
	bo.ask("INICIAR-PARTIDA", queued)
	bo.ask("INICIAR-PARTIDA", alreadyWaiting)
	s.seat("ed")
	bo.want(started)
	_, flo := s.seat("flo")
	di.ask("INICIAR-PARTIDA", "-ERR. Se ha superado el número máximo de  partidas")
	if got := s.stats(); got != (Stats{Connections: 3, Games: 2, Users: 3}) || flo.Latest().Phase != hall.Waiting {
		t.Errorf("got %+v, with flo %s", got, flo.Latest().Phase)
	}
	legacytest.Must(t, cy.Resign())
	ana.until(finished)
	di.ask("INICIAR-PARTIDA", started, against("flo"))
}

// A waiting client holds the last game, and a newcomer turns out to be seated elsewhere.
func TestAWaitingClientKeepsTheLastGame(t *testing.T) {
	s := prepare(t, rules.Game{}).open(Options{MaxGames: 1})
	if _, waits, err := s.port.tables.sit(s.Visitor("ana"), hall.Request{Game: "dominoes", Pool: "elsewhere"}); !waits || err != nil {
		t.Fatal(waits, err)
	}
	_, cy := s.seat("cy")
	s.logIn("netcat", "bo").ask("INICIAR-PARTIDA", tooManyGames)
	if update := cy.Latest(); update.Phase != hall.Waiting || update.View != nil {
		t.Errorf("cy is %s", update.Phase)
	}
}

func TestTheGameLimitIsExactInARush(t *testing.T) {
	s := prepare(t, rules.Game{})
	s.BotAfter = time.Millisecond
	s.open(Options{})
	var clients []*client
	var visitors []*hall.Visitor
	for i := range DefaultConnections {
		clients, visitors = append(clients, s.logIn("netcat", fmt.Sprint("raw", i))), append(visitors, s.Visitor(fmt.Sprint("ssh", i)))
		legacytest.Must(t, visitors[i].Enrol())
	}
	var rush sync.WaitGroup
	for i, c := range clients {
		c.send("INICIAR-PARTIDA")
		rush.Go(func() {
			if _, err := visitors[i].Sit(quickMatch()); err != nil {
				t.Error(err)
			}
		})
	}
	rush.Wait()
	for _, c := range clients {
		if c.until(queued, started, tooManyGames) == queued {
			c.want(started)
		}
	}
	games := 0
	for _, listing := range s.Hall.Listings() {
		if strings.Contains(listing.Name(), "~raw") {
			games++
		}
	}
	if games != DefaultGames || s.stats().Games != games {
		t.Errorf("%d games, and the port says %+v", games, s.stats())
	}
}
