package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"parlor/games/gate"
	"parlor/games/text"
	"parlor/sshapp/command"
)

// recheckEvery is how soon a command that is running notices that its key has left the list.
const recheckEvery = 500 * time.Millisecond

var errUnlisted = errors.New("your key has been taken off the list")

func allowed(s *command.Session, chosen *kong.Node) bool {
	return s.IsAdmin() || chosen.Tag.Has("graders") && s.IsGrader() && s.Hall.Banned(s.Arrival.Addr, s.Arrival.Key) == nil
}

// AfterApply is the one check of who may run what. Kong calls it before any command below "admin".
func (*Commands) AfterApply(parsed *kong.Context, s *command.Session) error {
	chosen := parsed.Selected()
	if allowed(s, chosen) {
		return nil
	}
	s.Log.Warn("admin command refused", "command", chosen.Name, "key", s.Arrival.Key, "addr", s.Arrival.Addr)
	if err := s.Hall.Banned(s.Arrival.Addr, s.Arrival.Key); err != nil {
		return fmt.Errorf("%w: %w", command.ErrDenied, err)
	}
	used, needed := cmp.Or(s.Arrival.Key, "no key"), "an admin's key"
	if chosen.Tag.Has("graders") {
		needed = "an admin's or a grader's key"
	} else if s.IsGrader() {
		used = "the grader's key " + used
	}
	host := strings.LastIndexByte(s.Dial, ' ') + 1
	return fmt.Errorf("%w: admin %s needs %s, and you connected with %s. If your agent holds an admin's key, the user name admin picks it: ssh %sadmin@%s admin %[2]s",
		command.ErrDenied, chosen.Name, needed, used, s.Dial[:host], s.Dial[host:])
}

// whileAllowed runs a command that may take long, and ends its session if the key leaves the list meanwhile.
func whileAllowed(s *command.Session, parsed *kong.Context, run func() error) error {
	ctx, done := context.WithCancel(s.Ctx)
	var checking sync.WaitGroup
	defer checking.Wait()
	defer done()
	checking.Go(func() {
		for gate.Sleep(ctx, recheckEvery) {
			if !allowed(s, parsed.Selected()) {
				s.End(errUnlisted)
			}
		}
	})
	return run()
}

// record logs an action with the key that took it. Details are names and values, as slog takes them.
func record(s *command.Session, action string, details ...any) {
	for i, detail := range details {
		if typed, ok := detail.(string); ok {
			details[i] = text.Clean(typed)
		}
	}
	s.Log.Info("admin action", append([]any{"action", action, "key", s.Arrival.Key, "addr", s.Arrival.Addr}, details...)...)
}
