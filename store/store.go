// Package store keeps what outlives the server, in one bbolt file: accounts,
// records, ratings, matches, the journal of matches under way, and bans.
//
// Reads run on the caller's goroutine and never wait for the disk to sync.
// Writes queue for one writer, which commits whatever has gathered in one
// transaction. Most writes return once they are on disk; [Store.Begin],
// [Store.Append] and [Store.Finish] return at once, so a table may call them
// under its lock. format.go says what lies where in the file.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"parlor/store/durable"
)

// Errors that callers tell apart.
var (
	ErrNotFound = errors.New("not found")
	ErrClosed   = errors.New("the database is closed")
	ErrInUse    = errors.New("another server is using it; stop that server first")
	ErrDamaged  = errors.New("the file is damaged")
)

// lockWait bounds the wait for the file's lock, which bbolt would otherwise await for ever.
const lockWait = 250 * time.Millisecond

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db      *bolt.DB
	path    string
	wake    chan struct{}
	working sync.WaitGroup // the writer, and the callbacks that it starts

	mu        sync.Mutex // never held while the disk works
	queue     []write
	backlog   backlog
	lastMatch MatchID
	closed    bool
}

// Open opens the database at path, and creates it if there is none.
// A file that it refuses is left untouched.
func Open(path string) (*Store, error) {
	s := &Store{path: path, wake: make(chan struct{}, 1), backlog: backlog{}}
	if err := s.open(); errors.Is(err, ErrDamaged) {
		return nil, fmt.Errorf("database %s: %w; bring back a backup with `parlor restore FILE`, or move the file away to start afresh", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	s.working.Go(s.writeLoop)
	return s, nil
}

func (s *Store) open() error {
	if _, err := os.Lstat(s.path); errors.Is(err, fs.ErrNotExist) {
		if err := durable.Create(s.path, format); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	var version int
	var size int64
	err := inspect(s.path, func(t *txn, _ *pages) (err error) {
		size = t.tx.Size()
		version, err = t.version()
		return err
	})
	if err != nil {
		return err
	}
	// The free list stays on disk, as by default: rebuilding it would make every start read the whole file.
	s.db, err = openBolt(s.path, bolt.Options{InitialMmapSize: mapSize(size)})
	if err != nil {
		return err
	}
	_ = os.Chmod(s.path, 0o600) // some mounts have no modes to set
	err = migrate(s.db, version, migrations())
	if err == nil {
		err = s.view(func(t *txn) error {
			s.lastMatch = max(t.lastID(matches), t.lastID(journal))
			return nil
		})
	}
	if err != nil {
		_ = s.db.Close()
	}
	return err
}

// mapSize reserves address space for the file to grow into. Without it, a commit
// that outgrows the map waits for every reader, and a backup is a long one.
func mapSize(fileSize int64) int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 { // Windows would grow the file to match
		return 0
	}
	return int(fileSize + 1<<30)
}

func openBolt(path string, options bolt.Options) (db *bolt.DB, err error) {
	options.Timeout, options.NoStatistics = lockWait, true
	err = contain(func() (err error) {
		db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	}
	return db, err
}

// Close commits what has queued, waits for the callbacks of [Store.Finish], and closes the file.
func (s *Store) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.rouse()
	s.working.Wait()
	err := s.db.Close()
	if lost := len(s.backlog); lost > 0 {
		err = errors.Join(err, fmt.Errorf("the last moves of %d matches were not saved; check the disk that holds %s", lost, s.path))
	}
	return err
}

// Counts says how much a database holds.
type Counts struct {
	Accounts int `json:"accounts"`
	Users    int `json:"users"`
	Matches  int `json:"matches"` // finished ones
}

// Counts takes the same time whatever the database's size.
func (s *Store) Counts() (Counts, error) {
	return read(s, func(t *txn) (Counts, error) { return t.counts(), nil })
}

func (t *txn) counts() Counts {
	return Counts{Accounts: t.count(accounts), Users: t.count(users), Matches: t.count(matches)}
}
