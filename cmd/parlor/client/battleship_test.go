package client_test

import (
	"fmt"
	"strings"
	"testing"

	"parlor/cmd/parlor/client/clienttest"
	"parlor/sshapp/term/termtest"
)

const (
	joins   = "<JUGADOR:ana\n"
	records = "INFO:ana:3:1\r\nINFO:bo:0:0\r\n"
	firesE5 = "<JUGADA:4:4\n"
)

func setSail(t *testing.T, script func(*mock), flags ...string) *clienttest.Player {
	t.Helper()
	ana := clienttest.Start(t, append([]string{"battleship", serve(t, script), "--name", "ana"}, flags...)...)
	ana.Wait("Disconnected", "Keep this fleet?")
	ana.Press(termtest.Enter)
	return ana
}

func TestBattleshipNamesTheBrokenRule(t *testing.T) {
	t.Parallel()
	for want, steps := range map[string][]string{
		"starts with one of the protocol's keywords":      {joins, hostile + "\n"},
		"the record of ana first":                         {joins, "INFO:bo:0:0\nINFO:ana:0:0\n"},
		"1 or 2 and a line end within":                    {joins, records, "1"},
		"numbers from 0 to 8":                             {joins, records, "2\nJUGADA:9:0\n"},
		"sends its shot and nothing else":                 {joins, records, "2\nGANADOR:bo\n"},
		"the server is silent until the shot":             {joins, records, "1\nJUGADA:0:0\n"},
		"a shot gets its answer":                          {joins, records, "1\n", firesE5, "JUGADA:0:0\n"},
		"carrier hit 1 cannot sink one":                   {joins, records, "1\n", firesE5, "IMPACTO:Portaviones:true\n"},
		"GANADOR:<name> and a line end within":            {joins, records, "1\n", firesE5, "FIN_JUEGO\n"},
		"closed the connection; expected AGUA or IMPACTO": {joins, records, "1\n", firesE5, hangUp},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			ana := setSail(t, talk(steps...), "--timeout", timeout(want, "within"))
			if len(steps) > 3 {
				ana.Wait("YOUR TURN")
				ana.Press(termtest.Enter)
			}
			_, err := ana.End()
			wantError(t, err, want)
		})
	}
}

func TestBattleshipShowsItsStatesAndAnEarlyEnd(t *testing.T) {
	t.Parallel()
	goOn := make(chan struct{}, 2)
	defer close(goOn)
	ana := setSail(t, func(m *mock) {
		<-goOn
		talk(joins, "INFO:ana:3:1\nINFO:"+hostile+":0:0\n2\n")(m)
		<-goOn
		talk("JUGADA:8:8\n")(m)
		_, _ = m.ReadString('\n')
		talk(firesE5, "FIN_JUEGO\nGANADOR:"+hostile+"\n")(m)
	})
	ana.Wait("waiting for an opponent")
	goOn <- struct{}{}
	ana.Wait("Waiting for the opponent's move", "ana: 3 ganados / 1 perdidos (75.00%)", "0 ganados / 0 perdidos (0.00%)")
	ana.Press(termtest.Enter)
	ana.Wait("It is not your turn")
	goOn <- struct{}{}
	ana.Wait("YOUR TURN")
	ana.Press(termtest.Enter, termtest.Enter)
	ana.Wait("Disconnected", "Ended early")
	if outcome := ana.Quit("q"); !strings.Contains(outcome, "winner: a]0;owned2Jz") {
		t.Errorf("got %q", outcome)
	}
	wantHarmless(t, ana.Raw())
}

// The mock's ships lie along the first five rows, and it shoots at one cell over and over.
func TestBattleshipChecksTheWinner(t *testing.T) {
	t.Parallel()
	ships := []struct {
		name  string
		cells int
	}{{"Portaviones", 5}, {"Destructor", 4}, {"Fragata", 3}, {"Fragata", 3}, {"Submarino", 2}}
	shots := make(chan int, 17)
	ana := setSail(t, func(m *mock) {
		defer close(shots)
		talk(joins, records, "1\n")(m)
		for row, ship := range ships {
			for col := range ship.cells {
				shots <- 9*row + col
				talk(fmt.Sprintf("<JUGADA:%d:%d\n", row, col))(m)
				if row == 4 && col == 1 {
					talk("FIN_JUEGO\nGANADOR:bo\n")(m)
					return
				}
				talk(fmt.Sprintf("IMPACTO:%s:%t\nJUGADA:0:0\n", ship.name, col == ship.cells-1))(m)
				_, _ = m.ReadString('\n')
			}
		}
	})
	for last := ""; ; {
		cell, more := <-shots
		if !more {
			break
		}
		ana.Wait("YOUR TURN", last)
		ana.Fire(cell)
		last = fmt.Sprintf("(%c%d)", 'a'+cell%9, 1+cell/9)
	}
	_, err := ana.End()
	wantError(t, err, "whoever sank the other fleet", "GANADOR:ana")
}

func TestATableAsksBeforeLeavingAndForRoom(t *testing.T) {
	t.Parallel()
	ana := setSail(t, talk(joins, records, "1\n"))
	ana.Wait("YOUR TURN")
	ana.Window.Resize(60, 20)
	ana.Wait("Parlor needs 80x24")
	ana.Window.Resize(80, 24)
	ana.Press("?")
	ana.Wait("Battleship rules")
	ana.Press(termtest.Enter, "q")
	ana.Wait("Leave?")
	ana.Press("n")
	ana.WaitGone("Leave?")
	if outcome := ana.Quit("qy"); outcome != "" {
		t.Errorf("got %q", outcome)
	}
}
