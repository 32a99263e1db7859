package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"parlor/sshapp/term/termtest"
)

// keyOf returns the key that a name always has in these tests.
func keyOf(name string) ssh.Signer {
	seed := sha256.Sum256([]byte(name))
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	if err != nil {
		panic(err)
	}
	return signer
}

func keyless() ssh.AuthMethod {
	return ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("the server asked a question")
		}
		return nil, nil
	})
}

func (p *process) dialAs(user string, auth ...ssh.AuthMethod) (*ssh.Client, error) {
	return ssh.Dial("tcp", p.addr["ssh"], &ssh.ClientConfig{User: user, Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
}

// dial logs in under a name with that name's key; "guest" has none.
func (p *process) dial(name string) (*ssh.Client, error) {
	if name == "guest" {
		return p.dialAs(name, keyless())
	}
	return p.dialAs(name, ssh.PublicKeys(keyOf(name)))
}

func (p *process) connect(t *testing.T, name string) *ssh.Client {
	t.Helper()
	client, err := p.dial(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// begin starts a command, or the shell for an empty one.
func begin(session *ssh.Session, command string) error {
	if command == "" {
		return session.Shell()
	}
	return session.Start(command)
}

// execute runs a command without a terminal. A non-zero status is an *ssh.ExitError.
func execute(client *ssh.Client, command string, stdin io.Reader) (stdout, stderr string, err error) {
	session, err := client.NewSession()
	if err != nil {
		return "", "", err
	}
	defer func() { _ = session.Close() }()
	var out, errOut bytes.Buffer
	session.Stdin, session.Stdout, session.Stderr = stdin, &out, &errOut
	if err = begin(session, command); err == nil {
		err = session.Wait()
	}
	return out.String(), errOut.String(), err
}

// ask runs a command that must succeed, and returns its output.
func (p *process) ask(t *testing.T, name, command string) string {
	t.Helper()
	client := p.connect(t, name)
	defer func() { _ = client.Close() }()
	stdout, stderr, err := execute(client, command, nil)
	if err != nil {
		t.Fatalf("%s: %v: %s", command, err, stderr)
	}
	return stdout
}

// askJSON is ask with --json.
func askJSON[T any](t *testing.T, p *process, name, command string) (value T) {
	t.Helper()
	out := p.ask(t, name, command+" --json")
	if err := json.NewDecoder(strings.NewReader(out)).Decode(&value); err != nil {
		t.Fatalf("%s: %v:\n%s", command, err, out)
	}
	return value
}

// terminal is a full-screen session, read through an emulator.
type terminal struct {
	*termtest.Screen
	client  *ssh.Client
	session *ssh.Session
}

// open is ssh -t at 80x24.
func (p *process) open(t *testing.T, name, command string) *terminal {
	t.Helper()
	return openOn(t, p.connect(t, name), "xterm-256color", 80, 24, command)
}

func openOn(t *testing.T, client *ssh.Client, term string, width, height int, command string) *terminal {
	t.Helper()
	session, err := client.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	screen := termtest.NewScreen(t, min(max(width, 80), 500), min(max(height, 24), 200))
	session.Stdout, session.Stderr = screen, screen
	screen.Keyboard, err = session.StdinPipe()
	if err = errors.Join(err, session.RequestPty(term, height, width, nil), begin(session, command)); err != nil {
		t.Fatal(err)
	}
	return &terminal{screen, client, session}
}
