package main

import (
	"flag"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

var takePictures = flag.Bool("pictures", false, "have TestPictures write docs/pictures")

func TestTheBotInTheDocsPlaysEveryGame(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"ssh", "python3"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	page, err := os.ReadFile("../../docs/bots.md")
	if err != nil {
		t.Fatal(err)
	}
	bot := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(page)[1]
	host, port, _ := net.SplitHostPort(start(t).addr["ssh"])
	for _, game := range []string{"battleship", "dominoes", "hangman", "tictactoe"} {
		out, err := exec.Command("python3", "-c", string(bot), "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null",
			"-o", "PubkeyAuthentication=no", "-p", port, "ana@"+host, "play", game, "--level", "hard").CombinedOutput()
		if err != nil || !regexp.MustCompile(`(?m)^(You win|You lose|A draw): `).Match(out) {
			t.Errorf("%s: %v:\n%s", game, err, out)
		}
	}
}

func TestTheDocsNameEverySetting(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	command, err := parse([]string{"serve"})
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range command.Selected().Flags {
		wantAll(t, string(page), "`--"+flag.Name+"`")
	}
}

// TestPictures makes the README's pictures from the real program.
func TestPictures(t *testing.T) {
	if !*takePictures {
		t.Skip("run with -pictures")
	}
	p := start(t, "--football", "off")
	open := func(name, command string) *terminal {
		return openOn(t, p.connect(t, name), "xterm-256color", 80, 24, command)
	}
	save := func(name string, term *terminal) {
		if err := term.Picture(filepath.Join("../../docs/pictures", name+".png")); err != nil {
			t.Fatal(err)
		}
	}
	ana, bo := open("ana", "play battleship"), open("bo", "play battleship")
	ana.Wait("YOUR TURN")
	bo.Wait("YOUR TURN")
	bo.Press("qy")
	bo.Wait("GAME OVER")
	ana.Press("r")
	bo.Press("r")
	ana.WaitGone("GAME OVER")
	bo.WaitGone("GAME OVER")
	for turn := range 27 {
		for _, player := range []*terminal{bo, ana} {
			cell := turn * 22 % 81
			player.Wait("YOUR TURN")
			player.Press(strings.Repeat(up+"h", 8), strings.Repeat(down, cell/9), strings.Repeat(right, cell%9), enter)
			player.sync(t)
		}
	}
	bo.Press(up, right)
	bo.sync(t)
	save("battleship", bo)

	cy := open("cy", "play dominoes --bot")
	for range 4 {
		cy.Wait("YOUR TURN")
		cy.Press(enter)
		cy.sync(t)
	}
	cy.Wait("YOUR TURN")
	save("dominoes", cy)

	di := openOn(t, p.connect(t, "di"), "xterm-256color", 80, 24, "play football")
	di.Press("w")
	time.Sleep(2 * time.Second)
	di.Press("x")
	time.Sleep(6 * time.Second)
	save("football", di)

	open("ed", "play hangman").Wait("Waiting")
	flo := open("flo", "")
	open("gus", "").Press("tanyone for dominoes?", enter)
	flo.Wait("anyone")
	flo.Press("tafter this one", enter, enter)
	flo.Wait("flo: after", "1 waiting", "q quit")
	save("lobby", flo)
}
