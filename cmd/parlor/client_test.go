package main

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"parlor/cmd/parlor/client/clienttest"
	"parlor/sshapp/term/termtest"
)

func TestTheDominoesClientFinishesAGame(t *testing.T) {
	t.Parallel()
	client := exec.CommandContext(t.Context(), "parlor", "client", "dominoes", start(t, "--bot-after", "1ms").addr["dominoes"])
	keyboard, _ := client.StdinPipe()
	replies, _ := client.StdoutPipe()
	if err := client.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(keyboard, "REGISTRO -u ana -p secreto\nINICIAR-PARTIDA\n")
	var hand, tries []string
	var finished bool
	tile := regexp.MustCompile(`\|\d\|\d\|`)
	for lines := bufio.NewScanner(replies); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "FICHAS "):
			hand = tile.FindAllString(line, -1)
			continue
		case strings.Contains(line, "Partida Finalizada"):
			finished = true
			_ = keyboard.Close()
			continue
		case strings.HasPrefix(line, "FICHA "), line == "+OK. Turno de partida":
			hand, tries = append(hand, tile.FindAllString(line, -1)...), nil
			for _, held := range hand {
				tries = append(tries, "COLOCAR-FICHA "+held+",izquierda", "COLOCAR-FICHA "+held+",derecha")
			}
			tries = append(tries, "ROBAR-FICHA", "PASO-TURNO")
		case !strings.HasPrefix(line, "-ERR.") || finished:
			continue
		}
		_, _ = fmt.Fprintln(keyboard, tries[0])
		tries = tries[1:]
	}
	if err := client.Wait(); err != nil || !finished {
		t.Errorf("finished %v, %v", finished, err)
	}
}

func TestTwoBattleshipClientsFinishAGame(t *testing.T) {
	t.Parallel()
	p := start(t)
	join := func(name string) *clienttest.Player {
		player := clienttest.Start(t, "battleship", p.addr["battleship"], "--name", name)
		player.Wait("Keep this fleet?")
		player.Press("r", termtest.Enter)
		return player
	}
	players := []*clienttest.Player{join("ana"), join("bo")}
	for _, player := range players {
		player.Wait("ana: 0 ganados", "bo: 0 ganados")
	}
	if !strings.Contains(players[0].Text(), "YOUR TURN") {
		players[0], players[1] = players[1], players[0]
	}
	for shot, last := 0, ""; ; shot++ {
		player, cell := players[shot%2], shot/2
		screen := player.Until("its turn or the end", func(screen string) bool {
			return strings.Contains(screen, "Disconnected") || strings.Contains(screen, "YOUR TURN") && strings.Contains(screen, last)
		})
		if strings.Contains(screen, "Disconnected") {
			players[1-shot%2].Wait("You win")
			if lost, won := player.Quit("q"), players[1-shot%2].Quit("q"); lost != "You lose: all five ships sunk." || won != "You win: all five ships sunk." {
				t.Errorf("got %q and %q", lost, won)
			}
			break
		}
		player.Fire(cell)
		last = fmt.Sprintf("shot at %c%d", 'a'+cell%9, 1+cell/9)
	}
	wantCleanTrace(t, p, "battleship")
}

func TestTheTicTacToeClientFinishesAGame(t *testing.T) {
	t.Parallel()
	for _, flags := range [][]string{nil, {"--bare"}} {
		p := start(t, "--bot-after", "1ms", "--tictactoe-pace", "1ms")
		ana := clienttest.Start(t, append([]string{"tictactoe", p.addr["tictactoe"]}, flags...)...)
		free := regexp.MustCompile(`\s([1-9])\s`)
		for taken := "none"; ; {
			screen := ana.Until("its turn or the end", func(screen string) bool {
				return strings.Contains(screen, "GAME OVER") || strings.Contains(screen, "YOUR TURN") && !strings.Contains(screen, " "+taken+" ")
			})
			if strings.Contains(screen, "GAME OVER") {
				break
			}
			taken = free.FindStringSubmatch(screen)[1]
			ana.Press(taken)
		}
		if outcome := ana.Quit("q"); !regexp.MustCompile(`^(You win|You lose|A draw): `).MatchString(outcome) {
			t.Errorf("got %q", outcome)
		}
		wantCleanTrace(t, p, "tictactoe")
	}
}

// The open pitch has no final whistle, so a game here is a goal.
func TestTheFootballClientScoresChatsAndLeaves(t *testing.T) {
	t.Parallel()
	p := start(t, "--pitch-width", "41", "--pitch-height", "12")
	join := func(name string, flags ...string) *clienttest.Player {
		player := clienttest.Start(t, append([]string{"football", p.addr["football"], "-n", name, "--pitch-width", "41", "--pitch-height", "12"}, flags...)...)
		player.Wait("You play for", " you ")
		return player
	}
	ana := join("ana")
	for _, variant := range []string{"B", "C", "D", "E"} {
		guest := join("guest"+variant, "-t", "1", "--variant", variant)
		guest.Press(termtest.Enter, "100% "+variant, termtest.Enter)
		ana.Wait("guest" + variant + ": 100% " + variant)
		guest.Quit(termtest.CtrlC)
		ana.Wait("guest" + variant + " leaves")
	}

	// A key and a halt make one step, and the screen shows this pitch cell for cell.
	step := func(key string, times int) {
		for range times {
			from := standsAt(ana.Wait("@"))
			ana.Press(key, "x")
			ana.Until("a step", func(screen string) bool { return strings.Contains(screen, "@") && standsAt(screen) != from })
		}
	}
	step("w", 6)
	step("d", 3)
	ana.Press("l", "d")
	ana.Wait("Goal by ana")
	ana.Wait("1 - 0")
	wantCleanTrace(t, p, "football")
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}
	if outcome, err := ana.End(); !strings.HasPrefix(outcome, "The server ended the session.") || err != nil {
		t.Errorf("got %q, %v", outcome, err)
	}
}

// standsAt returns where a football player who stands still is drawn.
func standsAt(screen string) image.Point {
	before, _, _ := strings.Cut(screen, "@")
	return image.Pt(utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n"))
}

// wantCleanTrace fails if the server found fault with a client.
func wantCleanTrace(t *testing.T, p *process, game string) {
	t.Helper()
	if trace := p.ask(t, "admin", "admin trace "+game+" --json"); !strings.Contains(trace, game) || strings.Contains(trace, `"rule"`) {
		t.Errorf("the trace is:\n%s", trace)
	}
}
