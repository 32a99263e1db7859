package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/crypto/ssh"
)

// TestMain puts this binary on the path as parlor, so that every test here runs the real program.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"parlor": main}) }

// process is a running parlor serve, with every listener on a free loopback port.
type process struct {
	data    string
	addr    map[string]string // by flag name: "ssh", "dominoes", …
	hostKey string
	cmd     *exec.Cmd
	stdout  lockedBuffer
	stderr  lockedBuffer
	exited  chan struct{}
}

type lockedBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}

// launch starts a server in dir, on the data folder dir/data, and waits until it listens. The keys
// called admin and grader have those roles, unless the folder already has key lists. Bots do not pause.
func launch(dir string, flags ...string) (*process, error) {
	p := &process{data: filepath.Join(dir, "data"), addr: map[string]string{}, exited: make(chan struct{})}
	if err := os.MkdirAll(p.data, 0o700); err != nil {
		return nil, err
	}
	for _, role := range []string{"admin", "grader"} {
		if _, err := os.Stat(filepath.Join(p.data, role+"_keys")); err == nil {
			continue
		}
		if err := os.WriteFile(filepath.Join(p.data, role+"_keys"), ssh.MarshalAuthorizedKey(keyOf(role).PublicKey()), 0o600); err != nil {
			return nil, err
		}
	}
	p.cmd = exec.Command("parlor", append([]string{"serve", "--data", p.data}, flags...)...)
	p.cmd.Dir, p.cmd.Env = dir, []string{"PARLOR_BOT_PAUSE=0s", "GORACE=atexit_sleep_ms=0"}
	for _, listener := range []string{"SSH", "DOMINOES", "BATTLESHIP", "TICTACTOE", "HANGMAN", "FOOTBALL", "METRICS"} {
		p.cmd.Env = append(p.cmd.Env, "PARLOR_"+listener+"=127.0.0.1:0")
	}
	banner, printed := io.Pipe()
	p.cmd.Stdout, p.cmd.Stderr = io.MultiWriter(&p.stdout, printed), io.MultiWriter(&p.stderr, printed)
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // stop reads the status
		_ = printed.Close()
		close(p.exited)
	}()
	defer func() { go func() { _, _ = io.Copy(io.Discard, banner) }() }()
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); {
		case len(words) == 3 && words[0] == "host":
			p.hostKey = words[2]
		case len(words) >= 3 && (words[1] == "tcp" || words[1] == "udp"):
			p.addr[words[0]] = strings.TrimSuffix(words[2], ",")
		case len(words) > 0 && words[0] == "admin":
			return p, nil
		}
	}
	return nil, fmt.Errorf("the server did not start:\n%s", &p.stderr)
}

// start is launch in a fresh folder, for the length of a test.
func start(t *testing.T, flags ...string) *process {
	t.Helper()
	return startIn(t, t.TempDir(), flags...)
}

func startIn(t *testing.T, dir string, flags ...string) *process {
	t.Helper()
	p, err := launch(dir, flags...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.stop(); err != nil {
			t.Error(err)
		}
	})
	return p
}

// stop sends SIGTERM and waits.
func (p *process) stop() error {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
	return p.wait()
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// wait returns an error unless the server ends, or was killed, without a panic or a race.
func (p *process) wait() error {
	select {
	case <-p.exited:
	case <-time.After(30 * time.Second):
		_ = p.cmd.Process.Signal(syscall.SIGQUIT)
		<-p.exited
		return errors.New("the server did not stop:\n" + p.stderr.String())
	}
	if log := p.stderr.String(); p.cmd.ProcessState.ExitCode() > 0 || strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") {
		return fmt.Errorf("the server ended with %v:\n%s", p.cmd.ProcessState, log)
	}
	return nil
}
