package keys

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

func line(key ssh.PublicKey) string { return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) }

func openList(t *testing.T, content string) (*List, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "admin_keys")
	write(t, path, content)
	return OpenList(path, slog.New(slog.DiscardHandler))
}

// wantKeys fails unless the list holds just the keys with these seeds.
func wantKeys(t *testing.T, list *List, seeds ...byte) {
	t.Helper()
	for _, seed := range seeds {
		if !list.Has(Fingerprint(publicKey(seed))) {
			t.Errorf("key %d is missing", seed)
		}
	}
	if list.Len() != len(seeds) || list.Has(Fingerprint(publicKey(42))) {
		t.Errorf("the list has %d keys, want %v", list.Len(), seeds)
	}
}

func TestListReadsFilesAsPeopleSaveThem(t *testing.T) {
	ana, bo := line(publicKey(1)), line(publicKey(2))
	clean := ana + " ana@laptop\n" + bo + "\n"
	for name, content := range map[string]string{
		"clean":            clean,
		"no last line end": strings.TrimSpace(clean),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"joined with BOMs": "\ufeff" + ana + "\n\ufeff" + bo,
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"comments":         "# admins\n\n  " + ana + " Jos\xe9\n\t\n #" + line(publicKey(3)) + "\n" + bo,
		"other spaces":     strings.ReplaceAll(ana, " ", "\t") + "\n" + strings.ReplaceAll(bo, " ", "\u00a0"),
		"a key twice":      clean + ana,
		"harmless options": "no-port-forwarding,no-X11-forwarding " + clean,
	} {
		t.Run(name, func(t *testing.T) { wantKeys(t, must(openList(t, content)), 1, 2) })
	}
}

func TestBadLineStopsTheStart(t *testing.T) {
	key := line(publicKey(2))
	for bad, want := range map[string]string{
		key[:40]:                              "not a public key",
		`from="10.0.0.0/8" ` + key:            `"from"`,
		`command="admin stats",pty ` + key:    `"command"`,
		`expiry-time="20200101" ` + key:       `"expiry-time"`,
		"cert-authority " + key:               `"cert-authority"`,
		"restrict " + key:                     `"restrict"`,
		key + " bo@desk" + line(publicKey(3)): "two keys",
		line(certificate(t, publicKey(2))):    "certificate",
		"-----BEGIN OPENSSH PRIVATE KEY-----": "private key",
		"---- BEGIN SSH2 PUBLIC KEY ----":     "ssh-keygen -i",
	} {
		_, err := openList(t, line(publicKey(1))+"\r\n\r\n"+bad)
		if err == nil || !strings.Contains(err.Error(), "admin_keys, line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want line 3 and %s", bad, err, want)
		}
	}
	if _, err := openList(t, strings.Repeat("#", maxListSize+1)); err == nil {
		t.Error("a huge file was accepted")
	}
}

func TestEditsApplyAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "admin_keys")
	var log strings.Builder
	list := must(OpenList(path, slog.New(slog.NewTextHandler(&log, nil))))
	wantKeys(t, list)
	edit := func(content string, at time.Time) {
		write(t, path, content)
		if err := os.Chtimes(path, at, at); err != nil {
			t.Fatal(err)
		}
	}

	edit(line(publicKey(1)), time.Now().Add(-time.Hour))
	wantKeys(t, list, 1)

	// Two edits of one size in one tick of the file system's clock.
	tick := time.Now().Add(time.Minute)
	edit(line(publicKey(2)), tick)
	wantKeys(t, list, 2)
	edit(line(publicKey(3)), tick)
	wantKeys(t, list, 3)

	edit(`from="::1" `+line(publicKey(3))+"\n"+line(publicKey(4)), tick)
	wantKeys(t, list, 4)
	if strings.Count(log.String(), "line 1") != 1 {
		t.Errorf("want the bad line logged once, got %q", log.String())
	}

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	wantKeys(t, list)
	if err := os.Mkdir(path, 0o700); err != nil {
		t.Fatal(err)
	}
	wantKeys(t, list)
	if strings.Count(log.String(), "plain file") != 1 {
		t.Errorf("want the folder logged once, got %q", log.String())
	}
}

func FuzzParseList(f *testing.F) {
	f.Add(line(publicKey(1)) + " ana\r\n# x")
	f.Add(`from="a b",pty ` + line(publicKey(1)))
	f.Fuzz(func(t *testing.T, content string) {
		found, err := parseList("keys", content+"\n"+line(publicKey(7)))
		if !found[Fingerprint(publicKey(7))] {
			t.Error("earlier lines hid a good one")
		}
		if err != nil && strings.ContainsAny(err.Error(), "\x1b\r\u202e") {
			t.Errorf("the error is unsafe to show: %q", err)
		}
	})
}
