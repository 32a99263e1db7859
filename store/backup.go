package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"parlor/store/durable"
)

// Backup writes a consistent copy of the database to w. It goes by way of a
// temporary file beside the database, so a w that stalls holds up nobody.
func (s *Store) Backup(w io.Writer) error {
	snapshot, err := os.CreateTemp(filepath.Dir(s.path), "backup-*")
	if err != nil {
		return fmt.Errorf("making a temporary copy of the database: %w", err)
	}
	// Where an open file can lose its name, not even a crash leaves the copy behind.
	if os.Remove(snapshot.Name()) != nil {
		defer func() { _ = os.Remove(snapshot.Name()) }()
	}
	defer func() { _ = snapshot.Close() }()
	var size int64
	err = s.view(func(t *txn) (err error) {
		size, err = t.tx.WriteTo(snapshot)
		return err
	})
	if err != nil {
		return fmt.Errorf("making a temporary copy of the database: %w", err)
	}
	_, err = io.Copy(w, io.NewSectionReader(snapshot, 0, size))
	return err
}

// Restore puts a copy of a backup at dbPath, if the backup passes [Check] and no
// server is using dbPath. The file that was there, sound or not, stays at
// keptPath, which is empty if there was none.
func Restore(backupPath, dbPath string) (keptPath string, err error) {
	if err := requireIdle(dbPath); err != nil {
		return "", err
	}
	backup, err := os.Open(backupPath)
	if err != nil {
		return "", err
	}
	defer func() { _ = backup.Close() }()
	err = durable.Replace(dbPath, func(draft *os.File) error {
		if _, err := io.Copy(draft, backup); err != nil {
			return fmt.Errorf("copying backup %s: %w", backupPath, err)
		}
		if _, err := check(draft.Name()); err != nil {
			return fmt.Errorf("backup %s: %w; nothing was replaced", backupPath, err)
		}
		// A server may have started during a long check.
		if err := requireIdle(dbPath); err != nil {
			return err
		}
		keptPath, err = keep(dbPath)
		return err
	})
	return keptPath, err
}

// requireIdle minds only the lock, which bbolt takes before it reads anything.
func requireIdle(path string) error {
	db, err := openBolt(path, bolt.Options{ReadOnly: true})
	switch {
	case err == nil:
		return db.Close()
	case errors.Is(err, ErrInUse), errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("database %s: %w", path, err)
	}
	return nil
}

// keep gives the file at path, if there is one, a second name that nothing else has.
func keep(path string) (string, error) {
	stem := path + ".replaced-" + time.Now().UTC().Format("20060102-150405")
	for kept, n := stem, 2; ; kept, n = fmt.Sprintf("%s-%d", stem, n), n+1 {
		switch err := durable.Link(path, kept); {
		case err == nil:
			return kept, nil
		case errors.Is(err, fs.ErrNotExist):
			return "", nil
		case !errors.Is(err, fs.ErrExist):
			return "", err
		}
	}
}
