package admin

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"parlor/sshapp/command"
)

// AfterApply is the one check of who may run what. Kong calls it before any command below "admin".
func (*Commands) AfterApply(parsed *kong.Context, s *command.Session) error {
	chosen := parsed.Selected()
	if s.IsAdmin() || chosen.Tag.Has("graders") && s.IsGrader() {
		return nil
	}
	s.Log.Warn("admin command refused", "command", chosen.Name, "key", s.Arrival.Key, "addr", s.Arrival.Addr)
	used, needed := "you connected with "+cmp.Or(s.Arrival.Key, "no key"), "an admin's key"
	if chosen.Tag.Has("graders") {
		needed = "an admin's or a grader's key"
	} else if s.IsGrader() {
		used += ", a grader's"
	}
	host := strings.LastIndexByte(s.Dial, ' ') + 1
	return fmt.Errorf("%w: admin %s needs %s, and %s. If your agent holds an admin's key too, the user name admin picks it: ssh %sadmin@%s admin %[2]s",
		command.ErrDenied, chosen.Name, needed, used, s.Dial[:host], s.Dial[host:])
}
