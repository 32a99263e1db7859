package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestFileAppearsWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	errFull := errors.New("the disk is full")
	for _, step := range []struct {
		publish      func(string, func(*os.File) error) error
		write, holds string
		fault, want  error
	}{
		{publish: Create, write: "half", fault: errFull, want: errFull},
		{publish: Create, write: "first", holds: "first"},
		{publish: Create, write: "second", holds: "first", want: fs.ErrExist},
		{publish: Replace, write: "half", holds: "first", fault: errFull, want: errFull},
		{publish: Replace, write: "third", holds: "third"},
	} {
		err := step.publish(path, func(draft *os.File) error {
			_, err := draft.WriteString(step.write)
			return errors.Join(err, step.fault)
		})
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, step.want) || string(content) != step.holds || len(files) != min(len(step.holds), 1) {
			t.Errorf("writing %q: got %v, %q and the files %v", step.write, err, content, files)
		}
	}
}
