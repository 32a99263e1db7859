package store

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestStalledBackupHoldsUpNobody(t *testing.T) {
	s := openAt(t, fileWith(t, fixture(t)))
	download, upload := io.Pipe()
	go func() { upload.CloseWithError(s.Backup(upload)) }()
	first := must(io.ReadAll(io.LimitReader(download, 1)))

	ok(t, s.CreateUsers(User{"later", strings.Repeat("x", 1<<20)}))
	ok(t, s.Close()) // waits for any open transaction

	wantSample(t, openAt(t, fileWith(t, append(first, must(io.ReadAll(download))...))))
	equal(t, len(must(os.ReadDir(filepath.Dir(s.path)))), 1)
}

func TestRestoreKeepsWhatItReplaces(t *testing.T) {
	sound := fixture(t)
	path := newPath(t)
	kept := map[string][]byte{}
	for _, old := range [][]byte{sound, sound[:len(sound)/2], {}, []byte("junk")} {
		ok(t, os.WriteFile(path, old, 0o600))
		kept[must(Restore("testdata/v1.db", path))] = old
		equal(t, must(Check(path)).Matches, 4)
	}
	equal(t, len(kept), 4)
	for keptPath, old := range kept {
		if !bytes.Equal(must(os.ReadFile(keptPath)), old) {
			t.Errorf("%s is not the file that was replaced", keptPath)
		}
	}
}

func TestRefusedRestoreChangesNothing(t *testing.T) {
	s := newStore(t)
	wantError(t, failure(Restore("testdata/v1.db", s.path)), ErrInUse)
	ok(t, s.Close())
	wantError(t, failure(Restore(newPath(t), s.path)), os.ErrNotExist)
	// What a terminal would make of a backup.
	mangled := bytes.ReplaceAll(fixture(t), []byte("\n"), []byte("\r\n"))
	wantError(t, failure(Restore(fileWith(t, mangled), s.path)), ErrDamaged)
	equal(t, must(Check(s.path)), Counts{})
	equal(t, len(must(os.ReadDir(filepath.Dir(s.path)))), 1)
}

func TestCheckFindsEachBrokenInvariant(t *testing.T) {
	for want, breakIt := range map[string]func(*txn){
		"does not lead to it":    func(t *txn) { t.delete(keys, "SHA256:b") },
		"names has 3":            func(t *txn) { t.put(names, "cy", "id-ana") },
		"users has 1":            func(t *txn) { t.addCount(users, 1) },
		"has no account":         func(t *txn) { t.changeStanding("hex", newAccount("cy").Player(), func(*Standing) {}) },
		"not on the leaderboard": func(t *txn) { t.deleteAll(ladder, "") },
		"player's history":       func(t *txn) { t.delete(history, historyKey("id-ana", "hangman", 2)) },
		"matches has 3":          func(t *txn) { t.delete(matches, matchKey(4)) },
		"not its start":          func(t *txn) { t.delete(journal, matchKey(5)) },
		"finished and under way": func(t *txn) { t.put(journal, matchKey(1), storedMatch{Match: Match{ID: 1}}) },
		"in bans is unreadable":  func(t *txn) { t.put(bans, "x", 7) },
		"disagrees": func(t *txn) {
			t.changeStanding("dominoes", newAccount("ana").Player().stored(), func(s *Standing) { s.People.Won++ })
		},
	} {
		path := fileWith(t, fixture(t))
		tamper(t, path, breakIt)
		if _, err := Check(path); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAlteredValueIsNeverBelieved(t *testing.T) {
	path := fileWith(t, bytes.ReplaceAll(fixture(t), []byte(`"won":1`), []byte(`"won":7`)))
	wantError(t, failure(Check(path)), ErrDamaged)
	s := must(Open(path))
	wantError(t, failure(s.Standing("id-ana", "dominoes")), ErrDamaged)
	ok(t, s.Close())
}

// checkDamaged overwrites part of a database. Check must not crash, and what it passes must open.
func checkDamaged(t *testing.T, path string, sound []byte, at uint, junk []byte) {
	content := bytes.Clone(sound)
	copy(content[at%uint(len(content)):], junk)
	ok(t, os.WriteFile(path, content, 0o600))
	if _, err := Check(path); err != nil {
		wantError(t, err, ErrDamaged)
		return
	}
	ok(t, must(Open(path)).Close())
}

// branching returns a database that has branch, overflow and free pages.
func branching(t testing.TB) []byte {
	s := openAt(t, fileWith(t, fixture(t)))
	for i := range 6 {
		ok(t, s.CreateUsers(User{strconv.Itoa(i), strings.Repeat("x", 2500)}))
	}
	var backup bytes.Buffer
	ok(t, s.Backup(&backup))
	return backup.Bytes()
}

func TestCheckSurvivesDamagedPages(t *testing.T) {
	const fixturePage = 4096
	path, sound, random := newPath(t), branching(t), rand.New(rand.NewPCG(1, 2))
	for page := uint(0); page < uint(len(sound)); page += fixturePage {
		for at := range uint(pageHeader + 2*elementSize) {
			checkDamaged(t, path, sound, page+at, []byte{byte(random.Uint32())})
		}
		if u16(sound[page+8:]) == branchPage {
			ownID := sound[page : page+8]
			checkDamaged(t, path, sound, page+pageHeader+8, ownID) // a page that is its own child
		}
	}
}

func FuzzCheck(f *testing.F) {
	sound := branching(f)
	f.Add(uint(len(sound)/2), []byte{0xff, 0xff})
	f.Fuzz(func(t *testing.T, at uint, junk []byte) { checkDamaged(t, newPath(t), sound, at, junk) })
}
