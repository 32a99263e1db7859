package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"golang.org/x/crypto/ssh"

	"parlor/games/legacy/legacytest"
	"parlor/sshapp/admin"
	"parlor/sshapp/term/termtest"
	"parlor/store"
)

// refusal runs a command that must fail with nothing on standard output, and returns its error.
func (p *process) refusal(t *testing.T, name, command string) string {
	t.Helper()
	stdout, stderr, err := execute(p.connect(t, name), command, nil)
	if !errors.As(err, new(*ssh.ExitError)) || stdout != "" {
		t.Errorf("%s by %s: %v after %q", command, name, err, stdout)
	}
	return stderr
}

// walkIn connects to the dominoes port and sends lines, which must end in a login.
func (p *process) walkIn(t *testing.T, lines string) *legacytest.Client {
	t.Helper()
	client := legacytest.Dial(t, p.addr["dominoes"])
	client.Send(lines)
	for reply := ""; !strings.Contains(reply, "Usuario registrado") && !strings.Contains(reply, "Usuario validado"); {
		reply = client.Line()
	}
	return client
}

func wantHangUp(t *testing.T, client *legacytest.Client, without string) {
	t.Helper()
	if rest, err := io.ReadAll(client); err != nil || strings.Contains(string(rest), without) {
		t.Errorf("got %q and %v, want the connection closed", rest, err)
	}
	client.HangUp()
}

// duel has ana beat or lose to bo at tic-tac-toe.
func (p *process) duel(t *testing.T) {
	t.Helper()
	first, second := byTurn(p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe"))
	mark(first, second, "14253")
	first.Wait("You win")
	for _, player := range []*terminal{first, second} {
		player.Press(termtest.CtrlC)
		_ = player.session.Wait() // only its end matters
	}
}

func TestEveryAdminCommandRefusesEveryoneElse(t *testing.T) {
	t.Parallel()
	p := start(t)
	for _, node := range kong.Must(new(admin.Commands), kong.Vars{"games": ""}).Model.Children {
		command := "admin " + node.Name
		for _, argument := range node.Positional {
			if argument.Required {
				command += " 1"
			}
		}
		strangers := []string{"guest", "ana", "grader"}
		if node.Name == "trace" || node.Name == "matches" {
			strangers = strangers[:2]
			p.ask(t, "grader", command)
		}
		for _, name := range strangers {
			wantAll(t, p.refusal(t, name, command), "permission denied", "admin@")
		}
	}
	p.open(t, "ana", "admin").Wait("permission denied")
}

func TestTheDashboardWatchesAPrivateMatchThatAnAdminThenEnds(t *testing.T) {
	t.Parallel()
	p := start(t, "--football", "off")
	boss := p.open(t, "admin", "admin")
	boss.Wait("No match is under way")
	ana := p.open(t, "ana", "play tictactoe --private")
	_, invitation, _ := strings.Cut(ana.Wait(" join ", "lobby"), "localhost join ")
	code := strings.Fields(invitation)[0]
	byTurn(ana, p.open(t, "bo", "join "+code))

	type match struct {
		ID          int
		Game, Phase string
		Players     []string
	}
	listed := askJSON[[]match](t, p, "grader", "admin matches")
	slices.Sort(listed[0].Players)
	if !reflect.DeepEqual(listed, []match{{1, "tictactoe", "playing", []string{"ana", "bo"}}}) || strings.Contains(p.ask(t, "grader", "admin matches"), code) {
		t.Errorf("got %v, or the code with it", listed)
	}
	boss.Wait("private, ", " v ")
	boss.Press(termtest.Enter)
	ana.Wait("1 watching")
	p.ask(t, "admin", "admin end 1")
	ana.Wait("an admin ended it")
	boss.Wait("an admin ended it")
	boss.Press("q")
	boss.Wait("No match is under way")
	boss.Press("q")
	boss.wantGoodbye(t, "Thanks")
}

func TestHistoryMarksAWalkIn(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.walkIn(t, "REGISTRO -u ana -p hunter2\n").Send("INICIAR-PARTIDA\n")
	ana := p.open(t, "ana", "play dominoes")
	ana.Wait("~ana")
	p.ask(t, "admin", "admin kick ana")
	ana.wantGoodbye(t, "an admin has disconnected you")
	boss := p.open(t, "admin", "admin")
	boss.Click("Dominoes")
	boss.Wait("~ana", "1 of 2")
	wantAll(t, p.ask(t, "admin", "admin history dominoes --json"),
		`{"name":"~ana","won":1,"lost":0,"win_percent":100,`, `{"name":"ana","won":0,"lost":1,"win_percent":0,`)
}

func TestLongCommandsEndWhenTheirKeyLeavesTheList(t *testing.T) {
	t.Parallel()
	p := start(t)
	boss, grader, leaver := p.open(t, "admin", "admin"), p.open(t, "grader", "admin trace --follow"), p.open(t, "grader", "admin trace -f --json")
	grader.Wait("Following")
	client := p.walkIn(t, "REGISTRO -u ana -p hunter2\n")
	grader.Wait("REGISTRO -u ana")
	client.HangUp()
	grader.Wait("VERDICT")
	leaver.Wait("dominoes")
	leaver.Press(termtest.CtrlC)
	if err := leaver.session.Wait(); err != nil {
		t.Error(err)
	}
	boss.Wait("q quit")
	for _, list := range []string{"admin_keys", "grader_keys"} {
		legacytest.Must(t, os.Remove(filepath.Join(p.data, list)))
	}
	boss.wantGoodbye(t, "taken off the list")
	grader.Wait("taken off the list")
}

func TestAStalledBackupHoldsUpNoMatchAndRestores(t *testing.T) {
	t.Parallel()
	const window = 2 << 20 // what the SSH client takes in without being read
	dir := t.TempDir()
	legacytest.Must(t, os.Mkdir(filepath.Join(dir, "data"), 0o700))
	db, err := store.Open(filepath.Join(dir, "data", "parlor.db"))
	legacytest.Must(t, err)
	legacytest.Must(t, errors.Join(db.CreateUsers(store.User{Name: "ballast", Hash: strings.Repeat("x", 2*window)}), db.Close()))
	p := startIn(t, dir)
	p.duel(t)
	p.open(t, "admin", "admin backup").Wait("a terminal would damage the backup")

	download, err := p.connect(t, "admin").NewSession()
	legacytest.Must(t, err)
	stream, err := download.StdoutPipe()
	legacytest.Must(t, errors.Join(err, download.Start("admin backup")))
	var backup bytes.Buffer
	_, err = io.CopyN(&backup, stream, 1)
	legacytest.Must(t, err)
	p.duel(t)
	_, err = io.Copy(&backup, stream)
	legacytest.Must(t, errors.Join(err, download.Wait(), p.stop()))

	file := filepath.Join(dir, "backup")
	legacytest.Must(t, os.WriteFile(file, backup.Bytes(), 0o600))
	parlor := func(args ...string) string {
		out, err := exec.Command("parlor", append(args, "--data", p.data)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	wantAll(t, parlor("check"), "2 matches")
	parlor("restore", file)
	wantAll(t, parlor("check"), "is sound: 2 accounts", "1 matches")
}

func TestBansOutliveARestartAndBindTheLegacyPorts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := startIn(t, dir)
	cy, newcomer, guest := p.walkIn(t, "REGISTRO -u cy -p hunter2\n"), p.open(t, "ana", ""), p.open(t, "guest", "")
	newcomer.Wait("q quit")
	guest.Wait("q quit")
	wantAll(t, p.ask(t, "admin", "admin players"), "~cy", "walk-in", "guest-1", "in the lobby")
	wantAll(t, p.refusal(t, "admin", "admin ban guest-1"), "admin kick guest-1", "admin ban 127.0.0.1/32")
	wantAll(t, p.ask(t, "admin", "admin ban ~cy"), "~cy on dominoes", "1 session")
	wantHangUp(t, cy, "+OK. Usuario")
	p.ask(t, "admin", "admin ban ana --reason spam") // she has not played, so she was not stored
	newcomer.wantGoodbye(t, "you are banned: spam")
	legacytest.Must(t, p.stop())

	p = startIn(t, dir)
	wantAll(t, p.refusal(t, "ana", "whoami"), "you are banned: spam")
	cy = legacytest.Dial(t, p.addr["dominoes"])
	cy.Send("USUARIO cy\nPASSWORD hunter2\n")
	wantHangUp(t, cy, "validado")
	p.ask(t, "admin", "admin unban ~cy")
	cy = p.walkIn(t, "USUARIO cy\nPASSWORD hunter2\n")
	p.ask(t, "admin", "admin ban 127.0.0.1")
	wantHangUp(t, cy, "+OK. Usuario")
	legacytest.Must(t, p.stop())

	p = startIn(t, dir)
	for _, port := range []string{"dominoes", "battleship", "tictactoe", "hangman"} {
		wantHangUp(t, legacytest.Dial(t, p.addr[port]), "Usuario conectado")
	}
}

func TestAMutedPlayerCannotChatUntilUnmuted(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana := p.open(t, "ana", "")
	ana.Wait("q quit")
	p.ask(t, "admin", "admin mute ana --for 2d")
	ana.Press("t", "one", termtest.Enter)
	ana.Wait("muted you")
	p.ask(t, "admin", "admin unmute ana")
	ana.Press("\x15", "two", termtest.Enter)
	ana.Wait("ana: two")
}

func TestAShutdownAnswersTheAdminAndWarnsEveryone(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, cy := p.open(t, "ana", ""), p.walkIn(t, "REGISTRO -u cy -p hunter2\n")
	ana.Wait("q quit")
	p.ask(t, "admin", "admin wall Class is over")
	cy.Expect("*INFO. admin: Class is over\n")
	ana.Wait("admin: Class is over")
	p.ask(t, "admin", "admin shutdown --in 1h")
	cy.Expect("*INFO. The server shuts down in 1h.\n")
	ana.Wait("shuts down in 1h")
	wantAll(t, p.ask(t, "admin", "admin shutdown --in 0"), "shuts down")
	ana.wantGoodbye(t, "shutting down")
	_ = ana.client.Close()
	wantHangUp(t, cy, "TABLERO")
	legacytest.Must(t, p.wait())
}

func TestOnlyAWholeUploadImportsUsersWhoCanThenLogIn(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.open(t, "admin", "admin import-users").Wait("without a terminal")
	client := p.connect(t, "admin")
	session, err := client.NewSession()
	legacytest.Must(t, err)
	upload, err := session.StdinPipe()
	legacytest.Must(t, errors.Join(err, session.Start("admin import-users")))
	_, err = io.WriteString(upload, "ana,hunter2\nbo,sword")
	legacytest.Must(t, errors.Join(err, client.Close()))

	if _, stderr, err := execute(p.connect(t, "admin"), "admin import-users", strings.NewReader("ana,hunter2\nbo,swordfish\nJose\u0301,nin\u0303o")); err != nil {
		t.Fatal(stderr)
	}
	p.walkIn(t, "USUARIO bo\nPASSWORD swordfish\n")
	p.walkIn(t, "USUARIO José\nPASSWORD niño\n") // the file has its accents apart, as some editors save them
}

func TestNoAdminOutputOrLogHoldsAnEscapeOrAPassword(t *testing.T) {
	t.Parallel()
	const hostile = "a\x1b]0;owned\x07\u009b2J\u202ez"
	p := start(t, "--log-format", "json", "--log-level", "debug")
	boss := p.open(t, "admin", "admin")
	record := "REGISTRO -u cy -p hunter2\n\x00stale hunter2"
	cy := p.walkIn(t, record+strings.Repeat("\x00", 100-len(record)))
	cy.Send(hostile + "\nPASWORD hunter2\nSALIR\n")
	wantHangUp(t, cy, "hunter2")
	legacytest.Dial(t, p.addr["battleship"]).Send("JUGADOR:" + hostile + "\n")
	boss.Click("People")
	boss.Wait("owned")

	all := boss.Raw()
	commands := []string{"wall", "mute", "kick", "rename", "ban --port football", "ban 192.0.2.1 --reason", "unban", "trace", "history"}
	for i := range commands {
		commands[i] += " '" + hostile + "'"
	}
	for _, listing := range []string{"players", "bans", "matches", "trace"} {
		commands = append(commands, listing, listing+" --json", listing+" --csv")
	}
	for _, command := range commands {
		stdout, stderr, _ := execute(boss.client, "admin "+command, nil) // some are refused
		all += stdout + stderr
	}
	legacytest.Must(t, p.stop())
	wantAll(t, p.stderr.String(), `"reason":"a]0;owned2Jz"`)
	for _, bad := range []string{"\x1b]", "\x07", "\u009b", "\u202e", `\u001b`, "hunter2"} {
		if before, _, found := strings.Cut(all+p.stderr.String(), bad); found {
			t.Errorf("%q got through, after %q", bad, before[max(len(before)-200, 0):])
		}
	}
}

func TestMetricsCountSessionsMatchesAndWhatIsStored(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.walkIn(t, "REGISTRO -u cy -p hunter2\n")
	p.open(t, "ana", "play tictactoe --bot").Wait("YOUR TURN")
	wantAll(t, p.get(t, "/metrics"),
		`parlor_sessions{transport="ssh"} 1`, `parlor_sessions{transport="dominoes"} 1`, `parlor_sessions{transport="football"} 0`,
		`parlor_matches{game="tictactoe"} 1`, `parlor_matches{game="football"} 0`, "parlor_accounts 1", "parlor_dominoes_users 1",
		"go_goroutines ", "process_start_time_seconds ")
	wantAll(t, p.ask(t, "admin", "admin stats --json"), `"online":2,"online_ssh":1,`, `"online_dominoes_port":1,`, `"dominoes_connections":1,`)
	wantAll(t, p.get(t, "/healthz"), "ok")
	wantAll(t, p.get(t, "/debug/pprof/goroutine?debug=1"), "goroutine profile")
}
