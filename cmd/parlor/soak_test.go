package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"parlor/games/gate"
)

var soakTime = flag.Duration("soak", 3*time.Second, "how long TestSoak keeps the server busy")

// heapSlack is what may rightly stay behind: the bounded transcripts and chat, and the runtime's own goroutine records.
const heapSlack = 12 << 20

func (p *process) get(t *testing.T, path string) string {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + p.addr["metrics"] + path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

// footprint returns the server's goroutines, and its live heap in bytes.
func (p *process) footprint(t *testing.T) (goroutines, heap int) {
	t.Helper()
	figure := func(path, pattern string) int {
		n, _ := strconv.Atoi(regexp.MustCompile(pattern).FindStringSubmatch(p.get(t, path))[1])
		return n
	}
	p.get(t, "/debug/pprof/heap?gc=1") // pools empty only at the second collection
	return figure("/debug/pprof/goroutine?debug=1", `total (\d+)`), figure("/debug/pprof/heap?gc=1&debug=1", `# HeapAlloc = (\d+)`)
}

// wantBaseline waits until the server has no more goroutines than it had.
func (p *process) wantBaseline(t *testing.T, before int) (goroutines, heap int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if goroutines, heap = p.footprint(t); goroutines <= before {
			return goroutines, heap
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, from %d:\n%s", goroutines, before, p.get(t, "/debug/pprof/goroutine?debug=1"))
		}
	}
}

func TestSessionsThatComeResizeAndGoLeaveNothing(t *testing.T) {
	t.Parallel()
	p := start(t)
	lasting := p.connect(t, "ana")
	if _, _, err := execute(lasting, "whoami", nil); err != nil {
		t.Fatal(err)
	}
	before, _ := p.footprint(t)
	for i := range 200 {
		client := lasting
		if i%2 == 0 {
			client = p.connect(t, "guest")
		}
		session := openOn(t, client, "xterm", 80, 24, "")
		for size := range 5 {
			session.resize(t, 80+size, 24+size)
		}
		if client == lasting {
			session.Wait("PLAY")
			_ = session.session.Close()
		} else {
			_ = client.Close()
		}
	}
	p.wantBaseline(t, before)
}

// TestSoak has SSH and raw clients join, play, stall and vanish, and then looks at what is left.
func TestSoak(t *testing.T) {
	t.Parallel()
	p := start(t, "--grace", "1s", "--bot-after", "200ms", "--turn-time", "5s", "--football-time", "10s")
	goroutinesBefore, heapBefore := p.footprint(t)
	ctx, stop := context.WithTimeout(t.Context(), *soakTime)
	defer stop()
	var (
		crowd  sync.WaitGroup
		visits atomic.Int64
	)
	for range 24 {
		crowd.Go(func() {
			for gate.Sleep(ctx, 20*time.Millisecond) {
				// Most visits are short; a few outlast the keep-alive.
				stay := rand.N(2 * time.Second)
				if rand.N(200) == 0 {
					stay = 45 * time.Second
				}
				visit, leave := context.WithTimeout(ctx, stay)
				[]func(context.Context, *process){visitScreen, visitScreen, visitPlain, visitRaw}[rand.N(4)](visit, p)
				leave()
				visits.Add(1)
			}
		})
	}
	crowd.Wait()
	goroutines, heap := p.wantBaseline(t, goroutinesBefore)
	t.Logf("%d visits and %d matches in %v: goroutines %d → %d, live heap %d → %d KiB",
		visits.Load(), strings.Count(p.stderr.String(), "match ended"), *soakTime, goroutinesBefore, goroutines, heapBefore>>10, heap>>10)
	if heap > heapBefore+heapSlack {
		t.Errorf("the live heap grew by %d KiB", (heap-heapBefore)>>10)
	}
}

func pick(choices ...string) string { return choices[rand.N(len(choices))] }

// someone connects as one of a few accounts or a guest, and vanishes without a goodbye when ctx ends.
func someone(ctx context.Context, p *process) *ssh.Client {
	client, err := p.dial(pick("guest", fmt.Sprint("soak", rand.N(60))))
	if err != nil {
		return nil
	}
	context.AfterFunc(ctx, func() { _ = client.Close() })
	return client
}

func anyGame() string { return pick("battleship", "dominoes", "hangman", "tictactoe") }

// visitScreen presses keys at random. One in four never reads what it is sent.
func visitScreen(ctx context.Context, p *process) {
	client := someone(ctx, p)
	if client == nil {
		return
	}
	session, err := client.NewSession()
	if err != nil {
		return
	}
	if rand.N(4) == 0 {
		_, _ = session.StdoutPipe()
	}
	keyboard, _ := session.StdinPipe()
	_ = session.RequestPty("xterm-256color", 24+rand.N(30), 80+rand.N(80), nil)
	err = begin(session, pick("", "", "play football", "watch football", "play "+anyGame(), "play "+anyGame()+" --bot"))
	for err == nil && gate.Sleep(ctx, 15*time.Millisecond) {
		_, err = io.WriteString(keyboard, pick(up, down, right, enter, enter, escape, "\t", string(rune(' '+rand.N(95))), pick("b", "q", "y", "r", "w", "o", "m")))
	}
}

func visitPlain(ctx context.Context, p *process) {
	if client := someone(ctx, p); client != nil {
		_ = playJSON(client, "play "+anyGame()+pick("", " --level hard"), 5*time.Millisecond, func(event) {})
	}
}

// visitRaw opens a protocol properly, and goes on with plausible messages, junk or silence.
func visitRaw(ctx context.Context, p *process) {
	name, cell := fmt.Sprint("raw", rand.N(60)), func() string { return strconv.Itoa(rand.N(3)) }
	etttp := func(verb, header string) string {
		return verb + " ETTTP/1.0\r\nHost:127.0.0.1\r\n" + header + "\r\n\r\n"
	}
	port, network, opening, next := "hangman", "tcp", "", func() string { return string(rune('a' + rand.N(26))) }
	switch rand.N(5) {
	case 0:
		port, opening = "battleship", "JUGADOR:"+name+"\n"
		next = func() string { return pick("JUGADA:"+cell()+":"+cell()+"\n", "AGUA\n") }
	case 1:
		port, opening = "dominoes", fmt.Sprintf("REGISTRO -u %s -p x\nUSUARIO %[1]s\nPASSWORD x\nINICIAR-PARTIDA\n", name)
		next = func() string {
			return pick("ROBAR-FICHA\n", "PASO-TURNO\n", "COLOCAR-FICHA |"+cell()+"|"+cell()+"|,der\n")
		}
	case 2:
		port = "tictactoe"
		next = func() string {
			return pick("", "", "", etttp("ACK", "First-Move:ME"), etttp("SEND", "New-Move:("+cell()+","+cell()+")"))
		}
	case 3:
		port, network, opening = "football", "udp", name+strings.Repeat("\x00", 536-len(name))
		next = func() string { return "\x08" + strings.Repeat("\x00", 4143) }
	}
	socket, err := net.Dial(network, p.addr[port])
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	if rand.N(4) > 0 {
		go func() { _, _ = io.Copy(io.Discard, socket) }()
	}
	_, err = io.WriteString(socket, opening)
	for silent := rand.N(5) == 0; err == nil && gate.Sleep(ctx, 100*time.Millisecond); {
		if message := next(); !silent && message != "" {
			_, err = io.WriteString(socket, message)
		}
	}
}
