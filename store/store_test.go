package store

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"parlor/games"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func wantError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got the error %v, want %v", got, want)
	}
}

func failure[T any](_ T, err error) error { return err }

func collect[T any](values iter.Seq2[T, error]) (all []T) {
	for value, err := range values {
		all = append(all, must(value, err))
	}
	return all
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

func fileWith(t testing.TB, content []byte) string {
	path := newPath(t)
	ok(t, os.WriteFile(path, content, 0o600))
	return path
}

// openAt returns a store that is closed and checked when the test ends.
func openAt(t testing.TB, path string) *Store {
	s := must(Open(path))
	t.Cleanup(func() {
		ok(t, s.Close())
		ok(t, failure(Check(path)))
	})
	return s
}

func newStore(t testing.TB) *Store { return openAt(t, newPath(t)) }

func reopen(t testing.TB, s *Store) *Store {
	ok(t, s.Close())
	return openAt(t, s.path)
}

func newAccount(name string) Account {
	return Account{ID: PlayerID("id-" + name), Name: name, Keys: []string{"SHA256:" + name}}
}

func signUp(t testing.TB, s *Store, name string) Player {
	ok(t, s.CreateAccount(newAccount(name)))
	return newAccount(name).Player()
}

func walkIn(name string) Player {
	return Player{ID: WalkInID("dominoes", name), Kind: KindWalkIn, Name: strings.ToValidUTF8(name, "?")}
}

// duel is a match of dominoes that seat 0 won.
func duel(id MatchID, winner, loser Player) Match {
	return Match{ID: id, Game: "dominoes", Players: []Entrant{{Player: winner}, {Player: loser, Side: 1}}}
}

func rated(m Match) Match {
	m.Rated = true
	return m
}

func finish(s *Store, m Match) (saved Match, err error) {
	done := make(chan struct{})
	s.Finish(m, func(m Match, e error) {
		saved, err = m, e
		close(done)
	})
	<-done
	return saved, err
}

// tamper changes a closed database behind the store's back.
func tamper(t testing.TB, path string, change func(*txn)) {
	db := must(bolt.Open(path, 0o600, nil))
	ok(t, db.Update(func(tx *bolt.Tx) error {
		change(&txn{tx: tx})
		return nil
	}))
	ok(t, db.Close())
}

func TestOnlyTheOwnerMayReadTheFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	s := openAt(t, filepath.Join(t.TempDir(), "data", "parlor.db"))
	equal(t, must(os.Stat(filepath.Dir(s.path))).Mode().Perm(), 0o700)
	equal(t, must(os.Stat(s.path)).Mode(), 0o600)
	ok(t, os.Chmod(s.path, 0o644))
	equal(t, must(os.Stat(reopen(t, s).path)).Mode(), 0o600)
}

func TestSecondServerIsRefused(t *testing.T) {
	s := newStore(t)
	wantError(t, failure(Open(s.path)), ErrInUse)
	wantError(t, failure(Check(s.path)), ErrInUse)
}

func TestUnusableFileIsRefusedUntouched(t *testing.T) {
	sound := fixture(t)
	newer := fileWith(t, sound)
	tamper(t, newer, func(t *txn) { t.put(meta, "version", len(migrations())+1) })
	foreign := newPath(t)
	tamper(t, foreign, func(*txn) {})
	for want, content := range map[string][]byte{
		"it is empty":           {},
		"cut short":             sound[:len(sound)/2],
		"does not start as":     bytes.Repeat([]byte("name,password\n"), 1000),
		"damaged":               sound[:100],
		"a newer Parlor":        must(os.ReadFile(newer)),
		"not a Parlor database": must(os.ReadFile(foreign)),
	} {
		path := fileWith(t, content)
		for _, err := range []error{failure(Open(path)), failure(Check(path))} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want the path and %q", err, want)
			}
		}
		if !bytes.Equal(must(os.ReadFile(path)), content) {
			t.Errorf("%s: the file changed", want)
		}
	}
}

func TestMigrationsApplyTogetherOrNotAtAll(t *testing.T) {
	db := must(bolt.Open(fileWith(t, fixture(t)), 0o600, nil))
	defer func() { ok(t, db.Close()) }()
	state := func() (version int, marked bool) {
		ok(t, db.View(func(tx *bolt.Tx) error {
			file := &txn{tx: tx}
			file.get(meta, "version", &version)
			marked = file.has(meta, "mark")
			return nil
		}))
		return version, marked
	}
	mark := func(t *txn) error {
		t.put(meta, "mark", true)
		return nil
	}
	wantError(t, migrate(db, 1, []migration{createBuckets, mark, func(*txn) error { return ErrNotFound }}), ErrNotFound)
	if version, marked := state(); version != 1 || marked {
		t.Errorf("a failed upgrade left version %d, marked %v", version, marked)
	}
	ok(t, migrate(db, 1, []migration{createBuckets, mark}))
	if version, marked := state(); version != 2 || !marked {
		t.Errorf("an upgrade left version %d, marked %v", version, marked)
	}
}

func TestCloseSavesTheQueueAndRefusesTheRest(t *testing.T) {
	s := newStore(t)
	outcomes := make(chan error, 500)
	for id := range MatchID(cap(outcomes)) {
		s.Finish(duel(id+1, walkIn("a"), walkIn("b")), func(_ Match, err error) { outcomes <- err })
	}
	ok(t, s.Close())
	equal(t, len(outcomes), cap(outcomes))
	equal(t, must(Check(s.path)), Counts{Matches: cap(outcomes)})

	s.Begin(duel(900, walkIn("a"), walkIn("b")))
	s.Append(900, games.Step{Move: "x"})
	wantError(t, failure(finish(s, duel(900, walkIn("a"), walkIn("b")))), ErrClosed)
	wantError(t, s.CreateAccount(newAccount("ana")), ErrClosed)
	wantError(t, failure(s.Counts()), ErrClosed)
	wantError(t, s.Backup(&bytes.Buffer{}), ErrClosed)
	var streamed error
	for _, streamed = range s.Accounts() {
	}
	wantError(t, streamed, ErrClosed)
}
