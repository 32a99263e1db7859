package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

func whoami(t *testing.T, p *process, user string, auth ...ssh.AuthMethod) string {
	t.Helper()
	client, err := p.dialAs(user, auth...)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	out, _, err := execute(client, "whoami --json", nil)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

// offerOnly offers a public key without having its private half.
type offerOnly struct{ ssh.Signer }

func (offerOnly) Sign(io.Reader, []byte) (*ssh.Signature, error) {
	return nil, errors.New("no private key")
}

func TestAKeyThatWasOnlyOfferedCountsForNothing(t *testing.T) {
	t.Parallel()
	p := start(t)
	offer := ssh.PublicKeys(offerOnly{keyOf("admin")})
	wantAll(t, whoami(t, p, "eve", offer, keyless()), `"kind":"guest"`, `"admin":false`)

	keys := []ssh.Signer{offerOnly{keyOf("admin")}, keyOf("eve")}
	inTurn := ssh.PublicKeysCallback(func() ([]ssh.Signer, error) {
		next := keys[:1]
		keys = keys[1:]
		return next, nil
	})
	client, err := ssh.Dial("tcp", p.addr["ssh"], &ssh.ClientConfig{
		User: "eve", HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		AuthCallback: func(*ssh.ClientAuthContext) (ssh.AuthMethod, error) { return inTurn, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	out, _, _ := execute(client, "whoami --json", nil)
	wantAll(t, out, `"name":"eve"`, `"admin":false`)
}

func TestEveryKindOfKeyGetsAnAccount(t *testing.T) {
	t.Parallel()
	p := start(t)
	ecdsaKey, err1 := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	rsaKey, err2 := rsa.GenerateKey(rand.Reader, 2048)
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	for _, key := range []any{ecdsaKey, rsaKey} {
		signer, err := ssh.NewSignerFromKey(key)
		if err != nil {
			t.Fatal(err)
		}
		wantAll(t, whoami(t, p, "ana", ssh.PublicKeys(signer)), `"kind":"account"`)
	}

	p.ask(t, "bo", "rename Bo")
	certificate := &ssh.Certificate{Key: keyOf("bo").PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"bo"}, ValidBefore: ssh.CertTimeInfinity}
	if err := certificate.SignCert(rand.Reader, keyOf("authority")); err != nil {
		t.Fatal(err)
	}
	certified, err := ssh.NewCertSigner(certificate, keyOf("bo"))
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, whoami(t, p, "other", ssh.PublicKeys(certified)), `"name":"Bo"`)
}

func TestTheUserNameAdminFindsTheAdminKeyInAFullAgent(t *testing.T) {
	t.Parallel()
	p := start(t)
	var agent []ssh.Signer
	for i := range 20 {
		agent = append(agent, keyOf(fmt.Sprint("spare", i)))
	}
	agent = append(agent, keyOf("admin"))
	wantAll(t, whoami(t, p, "ana", ssh.PublicKeys(agent...)), `"admin":false`)
	wantAll(t, whoami(t, p, "admin", ssh.PublicKeys(agent...)), `"admin":true`)
	if _, err := p.dialAs("admin", ssh.PublicKeys(agent[0]), keyless()); err == nil {
		t.Error("admin@ let another key in")
	}
}

func TestOpenSSHGetsInWithoutAKeyOrAPrompt(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH's client is not installed")
	}
	host, port, _ := net.SplitHostPort(start(t).addr["ssh"])
	out, err := exec.Command("ssh", "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null",
		"-o", "PubkeyAuthentication=no", "-p", port, "ana@"+host, "whoami").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantAll(t, string(out), "guest-1")
}

func TestTheHostKeyBelongsToTheDataFolder(t *testing.T) {
	t.Parallel()
	first := start(t)
	if err := first.stop(); err != nil {
		t.Fatal(err)
	}
	if second := start(t, "--data", first.data); second.hostKey != first.hostKey || first.hostKey == "" {
		t.Errorf("the host key was %q and is now %q", first.hostKey, second.hostKey)
	}
}

func TestForwardingSubsystemsAndChannelFloodsAreRefused(t *testing.T) {
	t.Parallel()
	p := start(t)
	client := p.connect(t, "ana")
	if _, err := client.Dial("tcp", p.addr["ssh"]); err == nil {
		t.Error("a port was forwarded")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was forwarded back")
	}
	opened := 0
	for range 1000 {
		if session, err := client.NewSession(); err == nil {
			if opened++; session.RequestSubsystem("sftp") == nil {
				t.Fatal("sftp started")
			}
		}
	}
	if opened != 8 {
		t.Errorf("%d channels opened, want 8", opened)
	}
}

func TestAClassBehindOneAddressGetsInAndAFloodDoesNot(t *testing.T) {
	t.Parallel()
	p := start(t, "--trusted", "none", "--max-per-address", "40")
	for i := range 40 {
		p.open(t, fmt.Sprint("student", i), "play tictactoe --bot").Wait("bot")
	}
	late := p.open(t, "late", "")
	late.Wait("too many connections from your address")

	refused := 0
	for range 300 {
		socket, err := net.Dial("tcp", p.addr["ssh"])
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = socket.Close() })
		greeting := make([]byte, 4)
		if _, err := io.ReadFull(socket, greeting); err != nil || string(greeting) != "SSH-" {
			refused++
		}
	}
	if refused < 200 {
		t.Errorf("only %d of 300 silent connections were refused", refused)
	}
}

func TestAFullServerSaysSoAndStillLetsAnAdminIn(t *testing.T) {
	t.Parallel()
	p := start(t, "--max-sessions", "1")
	p.open(t, "ana", "").Wait("1 online")
	p.open(t, "bo", "").Wait("the server is full")
	p.open(t, "admin", "").Wait("2 online")
}
