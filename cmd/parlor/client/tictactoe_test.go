package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/cmd/parlor/client/clienttest"
	"parlor/sshapp/term/termtest"
)

func etttp(verb, header string) string {
	return verb + " ETTTP/1.0\r\nHost:127.0.0.1\r\n" + header + "\r\n\r\n"
}

// move spells a move to a cell, numbered from 1 as on the board.
func move(verb string, cell rune) string {
	return etttp(verb, fmt.Sprintf("New-Move:(%d,%d)", (cell-'1')/3, (cell-'1')%3))
}

// match is a mock's steps for a greeting and some moves, and the keys that play the client's share.
type match struct {
	clientFirst bool
	cells       string
}

func (m match) steps(ending ...string) []string {
	steps := []string{etttp("SEND", "First-Move:ME"), "<" + etttp("ACK", "First-Move:YOU")}
	if m.clientFirst {
		steps = []string{etttp("SEND", "First-Move:YOU"), "<" + etttp("ACK", "First-Move:ME")}
	}
	for i, cell := range m.cells {
		if m.clientFirst == (i%2 == 0) {
			steps = append(steps, "<"+move("SEND", cell), move("ACK", cell))
		} else {
			steps = append(steps, move("SEND", cell), "<"+move("ACK", cell))
		}
	}
	return append(steps, ending...)
}

func (m match) play(t *testing.T, steps []string, flags ...string) *clienttest.Player {
	t.Helper()
	ana := clienttest.Start(t, append([]string{"tictactoe", serve(t, talk(steps...))}, flags...)...)
	for i, cell := range m.cells {
		if m.clientFirst != (i%2 == 0) {
			continue
		}
		last := "Client plays X"
		if i > 0 {
			last = fmt.Sprintf("on %c%d", 'a'+(m.cells[i-1]-'1')%3, 1+(m.cells[i-1]-'1')/3)
		}
		ana.Wait("YOUR TURN", last)
		ana.Press(string(cell))
	}
	return ana
}

func TestTicTacToeChecksTheResult(t *testing.T) {
	t.Parallel()
	me, you := etttp("RESULT", "Winner:ME"), etttp("RESULT", "Winner:YOU")
	for name, c := range map[string]struct {
		match
		ending []string
		want   string
	}{
		"win":       {match{true, "14253"}, []string{"<" + me, you}, "You win: three in a row. The server agrees."},
		"loss":      {match{false, "14253"}, []string{me, "<" + you}, "You lose: three in a row. The server agrees."},
		"two lines": {match{true, "253648791"}, []string{"<" + me, you, "<" + me, you}, "You win"},
		"draw":      {match{true, "123546879"}, nil, "A draw: the board is full."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ana := c.play(t, c.steps(c.ending...))
			ana.Wait("GAME OVER", c.want)
			if outcome := ana.Quit("q"); !strings.HasPrefix(outcome, c.want) {
				t.Errorf("got %q", outcome)
			}
		})
	}
}

func TestTicTacToeNamesTheBrokenRule(t *testing.T) {
	t.Parallel()
	me := etttp("RESULT", "Winner:ME")
	opened, won, drawn := match{true, "5"}, match{true, "14253"}, match{true, "123546879"}
	unanswered := slices.Clip(opened.steps()[:3])
	for want, c := range map[string]struct {
		match
		steps []string
	}{
		"starts with its verb":                 {steps: []string{hostile}},
		"saying who moves first":               {steps: []string{move("SEND", '1')}},
		"the players move in turn":             {steps: match{true, ""}.steps(move("SEND", '1'))},
		"an ACK that repeats it":               {opened, append(unanswered, move("ACK", '1'))},
		"ACK New-Move:(1,1) within":            {opened, unanswered},
		"a move marks an empty cell":           {opened, opened.steps(move("SEND", '5'))},
		"a result follows only":                {opened, opened.steps(me)},
		"closed the connection; expected SEND": {opened, opened.steps(hangUp)},
		"both ends name the same winner":       {won, won.steps("<"+me, me)},
		"RESULT Winner:YOU within":             {won, won.steps()},
		"is a draw":                            {drawn, drawn.steps(me)},
		"always call 127.0.0.1":                {steps: []string{"SEND ETTTP/1.0\r\nHost:" + hostile + "\r\nFirst-Move:ME\r\n\r\n", hangUp}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, err := c.play(t, c.steps, "--timeout", timeout(want, "within")).End()
			wantError(t, err, want)
		})
	}
}

func TestARawMessageIsSentAsTyped(t *testing.T) {
	t.Parallel()
	const typed = `SEND ETTTP/1.0\r\nHost: 127.0.0.1\r\nNew-Move: (0, 2)\r\n\r\n`
	hears := "<" + strings.ReplaceAll(typed, `\r\n`, "\r\n")
	twice := func(t *testing.T, reaction string) *clienttest.Player {
		m := match{clientFirst: true}
		ana := m.play(t, m.steps(hears, move("ACK", '3'), move("SEND", '1'), "<"+move("ACK", '1'), hears, reaction))
		ana.Wait("YOUR TURN")
		ana.Press("m", typed, termtest.Enter)
		ana.Wait("YOUR TURN", "Server put O on a1")
		ana.Press("m", typed, termtest.Enter)
		return ana
	}
	t.Run("the server refuses a taken cell", func(t *testing.T) {
		t.Parallel()
		ana := twice(t, hangUp)
		ana.Wait("closed, as it should")
		ana.Quit("q")
	})
	t.Run("the server accepts it", func(t *testing.T) {
		t.Parallel()
		_, err := twice(t, move("ACK", '3')).End()
		wantError(t, err, "acknowledges only a well-formed move")
	})
}
