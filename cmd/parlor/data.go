package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"parlor/keys"
	"parlor/store"
)

func (f folder) database() string  { return filepath.Join(f.Data, "parlor.db") }
func (f folder) hostKey() string   { return filepath.Join(f.Data, "host_key") }
func (f folder) adminKeys() string { return cmp.Or(f.AdminKeys, filepath.Join(f.Data, "admin_keys")) }
func (f folder) graderKeys() string {
	return cmp.Or(f.GraderKeys, filepath.Join(f.Data, "grader_keys"))
}

func (f folder) create() error {
	if err := os.MkdirAll(f.Data, 0o700); err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	return nil
}

type check struct {
	Folder folder `embed:""`
}

func (c check) Run() error {
	counts, err := store.Check(c.Folder.database())
	if err != nil {
		return err
	}
	if _, err := os.Stat(c.Folder.hostKey()); errors.Is(err, fs.ErrNotExist) {
		fmt.Println("There is no host key. The next start makes one, and players' clients will warn that it changed.")
	} else if _, err := keys.HostKey(c.Folder.hostKey()); err != nil {
		return err
	}
	for _, list := range []string{c.Folder.adminKeys(), c.Folder.graderKeys()} {
		if _, err := keys.OpenList(list, slog.Default()); err != nil {
			return err
		}
	}
	fmt.Printf("%s is sound: %d accounts, %d dominoes users, %d matches.\n", c.Folder.Data, counts.Accounts, counts.Users, counts.Matches)
	return nil
}

type restore struct {
	File   string `arg:"" help:"A backup, from: ssh HOST admin backup > FILE"`
	Folder folder `embed:""`
}

func (c restore) Run() error {
	if err := c.Folder.create(); err != nil {
		return err
	}
	kept, err := store.Restore(c.File, c.Folder.database())
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s from %s.\n", c.Folder.database(), c.File)
	if kept != "" {
		fmt.Printf("The database that it replaced is now %s.\n", kept)
	}
	return nil
}
