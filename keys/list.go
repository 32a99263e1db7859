package keys

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"time"

	"parlor/games/text"
)

const (
	// maxListSize has room for over a thousand of the longest keys.
	maxListSize = 4 << 20
	// clockGrain is the coarsest step of a file's time. Within it, a second edit can leave the time as it was.
	clockGrain = 2 * time.Second
)

// List is an authorized_keys file, as it stands at each use. It is safe for concurrent use.
type List struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex
	settled fs.FileInfo // of the file as last read, once any edit would show in it
	content []byte
	failure string // why the file could not be read, so that this is logged once
	keys    map[string]bool
}

// OpenList reads the list at path; with no file there, the list is empty. A bad line is an
// error now. One that a later edit brings is logged and skipped, and the other lines apply.
func OpenList(path string, log *slog.Logger) (*List, error) {
	l := &List{path: path, log: log}
	if err := l.refresh(); err != nil {
		return nil, err
	}
	return l, nil
}

// Has reports whether the key with this [Fingerprint] is listed.
func (l *List) Has(fingerprint string) bool { return l.current()[fingerprint] }

// Len returns the number of keys.
func (l *List) Len() int { return len(l.current()) }

func (l *List) current() map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.refresh(); err != nil {
		l.log.Warn("a key list has faults; only its readable lines apply", "error", err)
	}
	return l.keys
}

// refresh catches up with the file, and returns faults that it has not returned before.
// A file that cannot be read lets nobody in.
func (l *List) refresh() error {
	info, err := os.Stat(l.path)
	if err == nil && l.settled != nil && unchanged(l.settled, info) {
		return nil
	}
	l.settled = nil
	var content []byte
	if err == nil {
		settled := time.Since(info.ModTime()) > clockGrain
		if content, err = readList(l.path, info); err == nil && settled {
			l.settled = info
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.content, l.keys = nil, nil
		if l.failure == err.Error() {
			return nil
		}
		l.failure = err.Error()
		return err
	}
	l.failure = ""
	if bytes.Equal(content, l.content) {
		return nil
	}
	l.content = content
	l.keys, err = parseList(l.path, string(content))
	return err
}

func unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

func readList(path string, info fs.FileInfo) ([]byte, error) {
	if !info.Mode().IsRegular() || info.Size() > maxListSize {
		return nil, fmt.Errorf("%s: a key list is a plain file of at most %d MiB, with one public key a line", path, maxListSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(text.Decode(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}
