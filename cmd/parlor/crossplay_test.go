package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	sea "parlor/games/battleship"
	"parlor/games/legacy/battleship"
	"parlor/games/legacy/football"
	"parlor/games/legacy/legacytest"
	"parlor/sshapp/term/termtest"
)

// rawMatch is a match as a raw client saw it.
type rawMatch struct {
	heard     string
	won, lost bool
}

// rawPlayers each play one match to its end as "raw", and always the same way.
func rawPlayers() map[string]func(*testing.T, *process) rawMatch {
	return map[string]func(*testing.T, *process) rawMatch{
		"battleship": rawBattleship, "dominoes": rawDominoes, "tictactoe": rawTicTacToe,
	}
}

func rawBattleship(t *testing.T, p *process) (match rawMatch) {
	c, fleet := legacytest.Dial(t, p.addr["battleship"]), sea.RandomFleet(rand.New(rand.NewPCG(1, 1)))
	defer c.HangUp()
	var (
		taken []sea.Shot
		aim   sea.Cell
	)
	send := func(m battleship.Message) { c.Send(string(m.Append(nil))) }
	fire := func() { send(battleship.Message{Keyword: battleship.Shot, Cell: aim}); aim++ }
	c.Send("JUGADOR:raw\n")
	for lines := battleship.NewDecoder(c); ; {
		line, err := lines.Next()
		legacytest.Must(t, err)
		switch match.heard += line.Raw; line.Keyword {
		case battleship.First:
			fire()
		case battleship.Shot:
			answer := fleet.Answer(line.Cell, taken)
			taken = append(taken, sea.Shot{Cell: line.Cell, Answer: answer})
			if send(battleship.AnswerMessage(answer)); answer.Result != sea.LastSunk {
				fire()
			}
		case battleship.Winner:
			match.won, match.lost = line.Name == "raw", line.Name != "raw"
			return match
		}
	}
}

// rawDominoes leaves the rules to the server: it tries each tile at each end, then draws, then passes.
func rawDominoes(t *testing.T, p *process) (match rawMatch) {
	c := p.walkIn(t, "REGISTRO -u raw -p pw\nINICIAR-PARTIDA\n")
	defer c.HangUp()
	var hand string
	var tries []string
	for {
		line := c.Line()
		match.heard += line + "\n"
		switch word, _, _ := strings.Cut(line, " "); {
		case strings.Contains(line, "Partida Finalizada"):
			match.won = strings.Contains(line, "raw ha ganado")
			match.lost = !match.won && !strings.Contains(line, "empate")
			c.Send("SALIR\n")
			return match
		case word == "FICHAS":
			hand = line
			continue
		case word == "FICHA", line == "+OK. Turno de partida":
			hand, tries = hand+line, nil
			for _, tile := range regexp.MustCompile(`\|\d\|\d\|`).FindAllString(hand, -1) {
				tries = append(tries, "COLOCAR-FICHA "+tile+",izquierda", "COLOCAR-FICHA "+tile+",derecha")
			}
			tries = append(tries, "ROBAR-FICHA", "PASO-TURNO")
		case word != "-ERR.":
			continue
		}
		c.Send(tries[0] + "\n")
		tries = tries[1:]
	}
}

func rawTicTacToe(t *testing.T, p *process) (match rawMatch) {
	c := legacytest.Dial(t, p.addr["tictactoe"])
	defer c.HangUp()
	send := func(verb, header string) { c.Send(verb + " ETTTP/1.0\r\nHost:127.0.0.1\r\n" + header + "\r\n\r\n") }
	hear := func() (header string) {
		message := []string{c.Line(), c.Line(), c.Line(), c.Line()}
		match.heard += strings.Join(message, "\n")
		return strings.TrimSpace(message[2])
	}
	var cells []string
	for cell := range 9 {
		cells = append(cells, fmt.Sprintf("New-Move:(%d,%d)", cell/3, cell%3))
	}
	board := []byte(".........")
	threeInARow := regexp.MustCompile(`^(...)*XXX|X..X..X|X...X...X|^..X.X.X`).Match
	greeting := hear()
	send("ACK", greeting)
	for mine := greeting == "First-Move:YOU"; slices.Contains(board, '.'); mine = !mine {
		if mine {
			cell := slices.Index(board, '.')
			board[cell] = 'X'
			send("SEND", cells[cell])
			if ack := hear(); ack != cells[cell] {
				t.Fatalf("%s was answered %s", cells[cell], ack)
			}
		} else {
			move := hear()
			board[slices.Index(cells, move)] = 'O'
			send("ACK", move)
		}
		match.won, match.lost = threeInARow(board), threeInARow([]byte(strings.NewReplacer("X", "O", "O", "X").Replace(string(board))))
		if match.won {
			send("RESULT", "Winner:ME")
			wantAll(t, hear(), "Winner:YOU")
			break
		} else if match.lost {
			wantAll(t, hear(), "Winner:ME")
			send("RESULT", "Winner:YOU")
			break
		}
	}
	return match
}

func TestARawClientPlaysAnSSHPlayerToTheEnd(t *testing.T) {
	t.Parallel()
	p := start(t, "--bot-after", "0", "--tictactoe-pace", "1ms", "--football", "off")
	for game, playRaw := range rawPlayers() {
		t.Run(game, func(t *testing.T) {
			ana, ended := p.connect(t, "ana"), make(chan error, 1)
			go func() { ended <- playJSON(ana, "play "+game, time.Microsecond, func(event) {}) }()
			match := playRaw(t, p)
			legacytest.Must(t, <-ended)
			want := recordRow{Game: game, Drawn: 1}
			if match.won {
				want = recordRow{Game: game, Lost: 1}
			} else if match.lost {
				want = recordRow{Game: game, Won: 1}
			}
			if got := p.record(t, "ana", game); got != want {
				t.Errorf("ana's record is %+v, want %+v, after:\n%s", got, want, match.heard)
			}
		})
	}
}

func TestASeedRepeatsDealsFirstMoversAndBotMoves(t *testing.T) {
	t.Parallel()
	run := func(seed string) map[string]string {
		p, heard := start(t, "--seed", seed, "--bot-after", "1ms", "--tictactoe-pace", "1ms", "--football", "off"), map[string]string{}
		for game, playRaw := range rawPlayers() { // in any order: one game does not shift another's deals
			heard[game] = playRaw(t, p).heard
		}
		for range 5 { // enough tosses that they cannot agree by luck
			heard["tictactoe"] += rawTicTacToe(t, p).heard
		}
		c := legacytest.Dial(t, p.addr["hangman"])
		defer c.HangUp()
		c.Send("??????")
		frames, err := io.ReadAll(c)
		legacytest.Must(t, err)
		heard["hangman"] = string(frames)
		return heard
	}
	first, again, other := run("7"), run("7"), run("8")
	for game, heard := range first {
		if heard != again[game] {
			t.Errorf("%s: one seed gave\n%s\nand then\n%s", game, heard, again[game])
		}
		if heard == other[game] {
			t.Errorf("%s: two seeds both gave\n%s", game, heard)
		}
	}
}

// footballer is a raw client of the course's own variant.
type footballer struct {
	t    *testing.T
	conn net.Conn
}

// footballer logs in, and returns once the client has a place.
func (p *process) footballer(t *testing.T, name string) footballer {
	conn, err := net.Dial("udp", p.addr["football"])
	legacytest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	f := footballer{t, conn}
	f.write(football.Login{Name: name}.Encode())
	if response, err := football.DecodeResponse(f.read()); err != nil || response.Refused {
		t.Fatalf("got %+v, %v", response, err)
	}
	f.await(football.Game, name)
	return f
}

func (f footballer) write(datagram []byte) {
	_, err := f.conn.Write(datagram)
	legacytest.Must(f.t, err)
}

func (f footballer) read() []byte {
	datagram := make([]byte, 8192)
	legacytest.Must(f.t, f.conn.SetReadDeadline(time.Now().Add(legacytest.Patience)))
	n, err := f.conn.Read(datagram)
	legacytest.Must(f.t, err)
	return datagram[:n]
}

// await answers heartbeats until a frame of this kind holds the text.
func (f footballer) await(kind football.Kind, text string) {
	f.t.Helper()
	for deadline := time.Now().Add(legacytest.Patience); time.Now().Before(deadline); {
		frame, err := football.A.DecodeServer(f.read())
		legacytest.Must(f.t, err)
		if frame.Kind == kind && strings.Contains(frame.Text, text) {
			return
		}
		if frame.Kind == football.Heart {
			f.write(football.A.EncodeClient(football.Frame{Kind: football.Ack, Cookie: frame.Cookie}))
		}
	}
	f.t.Fatalf("no %v with %q came", kind, text)
}

func TestARawClientSharesTheOpenPitchWithAnSSHPlayer(t *testing.T) {
	t.Parallel()
	p := start(t)
	raw, ana := p.footballer(t, "raw"), p.open(t, "ana", "play football")
	ana.Wait("1 on the open pitch")
	ana.Press("o")
	raw.await(football.Game, `"name":"ana"`)
	raw.write(football.A.EncodeClient(football.Frame{Kind: football.Msg, Text: "pass it"}))
	ana.Wait("~raw", "pass it")
	ana.Press(termtest.Enter, "100% mine", termtest.Enter)
	raw.await(football.Msg, "100% mine")
}

func TestHangmanOncePrintsOnlyTheSummaryAndExits(t *testing.T) {
	t.Parallel()
	words := filepath.Join(t.TempDir(), "words.txt")
	legacytest.Must(t, os.WriteFile(words, []byte("\ufeffgato\r\n\r\ncasa"), 0o600))
	p := start(t, "--hangman-once", "--hangman-words", words, "--hangman-attempts", "2")
	for _, game := range []struct{ guesses, frames string }{
		{"gato", "\x02\x00\x04____\x02\x00\x04g___\x02\x00\x04ga__\x02\x00\x04gat_\x82\x00\x04gato"},
		{"xx", "\x02\x00\x04____\x01\x00\x04____\x80\x00\x04casa"},
	} {
		c := legacytest.Dial(t, p.addr["hangman"])
		c.Send(game.guesses)
		c.Expect(game.frames)
		c.ExpectClose()
	}
	legacytest.Must(t, p.wait())
	if got := p.stdout.String(); got != "Resumen:\n\tVictorias: 1\n\tDerrotas: 1\n" || !p.cmd.ProcessState.Success() {
		t.Errorf("it printed %q, and ended with %v", got, p.cmd.ProcessState)
	}
}

func TestSIGTERMGivesEachRawClientItsGoodbye(t *testing.T) {
	t.Parallel()
	words := filepath.Join(t.TempDir(), "words.txt")
	legacytest.Must(t, os.WriteFile(words, []byte("gato\n"), 0o600))
	p := start(t, "--hangman-words", words, "--bot-after", "1ms")
	dial := func(game string) *legacytest.Client { return legacytest.Dial(t, p.addr[game]) }
	kicker, tiles, gallows, grid, captain := p.footballer(t, "raw"), dial("dominoes"), dial("hangman"), dial("tictactoe"), dial("battleship")
	tiles.Expect("+OK. Usuario conectado\n")
	gallows.Expect("\x06\x00\x04____")
	for grid.Line() != "\r" { // the greeting
	}
	captain.Send("JUGADOR:raw\n")
	captain.Expect("INFO:raw:0:0\nINFO:normal bot:0:0\n1\n")

	legacytest.Must(t, p.cmd.Process.Signal(syscall.SIGTERM))
	for _, reply := range []string{"*INFO. El servidor va a cerrar", "+OK. Desconexion procesada", "-ERR. Desconexion servidor", "Desconexion servidor"} {
		tiles.Expect(reply + "\n" + strings.Repeat("\x00", 249-len(reply)))
	}
	captain.Send("JUGADA:0:0\n")
	gallows.Send("g")
	captain.Expect("FIN_JUEGO\nGANADOR:nadie (partida anulada)\n")
	gallows.Expect("\x80\x00\x04gato")
	kicker.await(football.Fin, "")
	for _, c := range []*legacytest.Client{tiles, captain, gallows, grid} {
		c.ExpectClose()
	}
	legacytest.Must(t, p.wait())
}
