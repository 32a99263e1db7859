// Package durable makes files that appear whole or not at all, wherever a crash falls.
package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Create has fill write a draft that only its owner can read, then names it path.
// It never replaces a file: if path exists by then, the error is [fs.ErrExist].
func Create(path string, fill func(draft *os.File) error) error {
	return publish(path, fill, Link)
}

// Replace is like [Create], but the draft takes the place of any file at path.
func Replace(path string, fill func(draft *os.File) error) error {
	return publish(path, fill, os.Rename)
}

// Link gives a file a second name, which must be free. Where the file system
// has no hard links, the file loses its first name.
func Link(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	if _, err := os.Lstat(to); err == nil {
		return &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist}
	}
	return os.Rename(from, to)
}

func publish(path string, fill func(*os.File) error, name func(from, to string) error) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, filepath.Base(path)+".draft-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := name(draft.Name(), path); err != nil {
		return err
	}
	// Not every system can sync a folder.
	if entries, err := os.Open(folder); err == nil {
		_ = entries.Sync()
		_ = entries.Close()
	}
	return nil
}
