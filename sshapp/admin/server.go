package admin

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"parlor/games/text"
	"parlor/sshapp/command"
	"parlor/store"
)

type wall struct {
	Notice []string `arg:"" passthrough:"partial" help:"The text."`
}

func (c wall) Run(s *command.Session) error {
	notice := strings.TrimSpace(text.Clean(strings.Join(c.Notice, " ")))
	if notice == "" {
		return errors.New("the notice is empty")
	}
	if err := sentence(notice).Validate(); err != nil {
		return err
	}
	s.Hall.Announce("admin: " + notice)
	record(s, "wall", "notice", notice)
	return s.Printf("Sent, with %s online.", text.Count(s.Hall.Online(), "session"))
}

type end struct {
	ID store.MatchID `arg:"" help:"The match's number, as admin matches lists it."`
}

func (c end) Run(s *command.Session) error {
	if err := s.Hall.End(c.ID, "an admin ended it"); err != nil {
		return err
	}
	record(s, "end", "match", c.ID)
	return s.Printf("Ended match %d. It counts for nobody.", c.ID)
}

type backup struct{}

func (backup) Run(s *command.Session, parsed *kong.Context) error {
	if s.Pty {
		return fmt.Errorf("a terminal would damage the backup; run: ssh -T %s admin backup > FILE", s.Dial)
	}
	record(s, "backup")
	return whileAllowed(s, parsed, func() error { return s.Hall.Store().Backup(s.Out) })
}

type importUsers struct{}

func (importUsers) Run(s *command.Session, desk *Desk, parsed *kong.Context) error {
	if s.Pty {
		return fmt.Errorf("the file comes on standard input, without a terminal: ssh -T %s admin import-users < users.csv", s.Dial)
	}
	return whileAllowed(s, parsed, func() error {
		count, err := desk.server.ImportUsers(s.Ctx, upload{s})
		if err != nil {
			return fmt.Errorf("nobody was imported: %w", err)
		}
		record(s, "import-users", "users", count)
		return s.Printf("Imported %s.", text.Count(count, "user"))
	})
}

// upload is a session's input, in which a dropped line does not pass for the end of the file.
type upload struct{ session *command.Session }

func (u upload) Read(p []byte) (int, error) {
	n, err := u.session.In.Read(p)
	if errors.Is(err, io.EOF) && !u.session.Connected() {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
