package keys

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func privateKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-1), seed))
}

func publicKey(seed byte) ssh.PublicKey { return must(ssh.NewPublicKey(privateKey(seed).Public())) }

func certificate(t *testing.T, key ssh.PublicKey) *ssh.Certificate {
	t.Helper()
	signed := &ssh.Certificate{Key: key, CertType: ssh.UserCert, ValidPrincipals: []string{"ana"}}
	if err := signed.SignCert(rand.Reader, must(ssh.NewSignerFromKey(privateKey(99)))); err != nil {
		t.Fatal(err)
	}
	return signed
}

func TestCertificateGoesByItsKey(t *testing.T) {
	key := publicKey(1)
	if got, want := Fingerprint(certificate(t, key)), ssh.FingerprintSHA256(key); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHostKeyIsMadeOnceEvenInARace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data", "host_key")
	seen := make([]string, 8)
	var starts sync.WaitGroup
	for i := range seen {
		starts.Go(func() { seen[i] = Fingerprint(must(HostKey(path)).PublicKey()) })
	}
	starts.Wait()
	key := must(HostKey(path)).PublicKey()
	for _, fingerprint := range seen {
		if fingerprint != Fingerprint(key) || key.Type() != ssh.KeyAlgoED25519 {
			t.Fatalf("got %v, then the %s key %s", seen, key.Type(), Fingerprint(key))
		}
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the mode is %v", mode)
	}
}

func TestUnreadableHostKeyIsNeverReplaced(t *testing.T) {
	sound := string(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(privateKey(1), ""))))
	locked := string(pem.EncodeToMemory(must(ssh.MarshalPrivateKeyWithPassphrase(privateKey(1), "", []byte("x")))))
	for content, want := range map[string]string{"": "unreadable", sound[:len(sound)/2]: "unreadable", locked: "passphrase"} {
		path := filepath.Join(t.TempDir(), "host_key")
		write(t, path, content)
		if _, err := HostKey(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
		if string(must(os.ReadFile(path))) != content {
			t.Error("the file changed")
		}
	}
}
