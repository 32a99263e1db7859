package admin

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/ssh"

	"parlor/games/hall"
	"parlor/games/text"
	"parlor/keys"
	"parlor/sshapp/command"
	"parlor/store"
)

// sentence is an admin's text for players to read.
type sentence string

// Validate is called by kong.
func (s sentence) Validate() error {
	if utf8.RuneCountInString(string(s)) > hall.MaxChat {
		return fmt.Errorf("write %d characters at most", hall.MaxChat)
	}
	return nil
}

// Someone is the argument of a command that acts on one person.
type Someone struct {
	Name string `arg:"" help:"As admin players lists it; a walk-in's starts with ~."`
}

type kick struct {
	Someone
	Reason sentence `placeholder:"TEXT" help:"They are shown it."`
}

func (c kick) Run(s *command.Session) error {
	count := s.Hall.Kick(c.Name, string(c.Reason))
	if count == 0 {
		return fmt.Errorf("nobody called %s is online; admin players lists who is", c.Name)
	}
	record(s, "kick", "name", c.Name, "reason", string(c.Reason))
	return s.Printf("Kicked %s, which ended %s.", c.Name, text.Count(count, "session"))
}

type mute struct {
	Someone
	For span `default:"1h" help:"How long, such as 15m or 2d. A restart lifts it too."`
}

var errNoTime = errors.New("--for must be more than 0")

func (c mute) Run(s *command.Session) error {
	if c.For == 0 {
		return errNoTime
	}
	if err := c.silence(s, time.Duration(c.For)); err != nil {
		return err
	}
	record(s, "mute", "name", c.Name, "for", c.For.String())
	return s.Printf("Muted %s for %v.", c.Name, c.For)
}

type unmute struct{ Someone }

func (c unmute) Run(s *command.Session) error {
	if err := c.silence(s, 0); err != nil {
		return err
	}
	record(s, "unmute", "name", c.Name)
	return s.Printf("%s may chat.", c.Name)
}

func (c Someone) silence(s *command.Session, d time.Duration) error {
	player, err := s.Hall.Find(c.Name)
	if err != nil {
		return err
	}
	s.Hall.Mute(player, d)
	for _, namesake := range online(s, player.Label()) { // walk-ins on other ports
		s.Hall.Mute(namesake.Player, d)
	}
	return nil
}

// online returns the sessions under a label.
func online(s *command.Session, label string) []hall.Presence {
	return slices.DeleteFunc(s.Hall.People(), func(p hall.Presence) bool { return p.Player.Label() != label })
}

// Owner is the argument of a command that changes an account.
type Owner struct {
	Account string `arg:"" help:"The account's name."`
}

func (c Owner) find(s *command.Session) (store.Player, error) {
	player, err := s.Hall.Find(c.Account)
	if err == nil && player.Kind != store.KindAccount {
		err = fmt.Errorf("%s is a %s, and has no account", player.Label(), player.Kind)
	}
	return player, err
}

type rename struct {
	Owner
	Name string `arg:"" help:"Its new name."`
}

func (c rename) Run(s *command.Session) error {
	player, err := c.find(s)
	if err != nil {
		return err
	}
	if err := s.Hall.Rename(player.ID, c.Name); err != nil {
		return err
	}
	record(s, "rename", "name", player.Name, "to", c.Name)
	return s.Printf("%s is now %s.", player.Name, c.Name)
}

type attach struct {
	Owner
	Key []string `arg:"" help:"A fingerprint (SHA256:...), or the line of a .pub file."`
}

func (c attach) Run(s *command.Session) error {
	player, err := c.find(s)
	if err != nil {
		return err
	}
	key, err := readKey(strings.Join(c.Key, " "))
	if err != nil {
		return err
	}
	if other, err := s.Hall.Store().AccountByKey(key); err == nil && other.ID != player.ID {
		return fmt.Errorf("that key opens the account %s; its owner can delete that account in their profile, or make another key", other.Name)
	}
	if err := s.Hall.AttachKey(player.ID, key); err != nil {
		return err
	}
	record(s, "attach", "name", player.Name, "attached", key)
	return s.Printf("%s now opens the account %s.", key, player.Name)
}

const fingerprintMark = "SHA256:"

// readKey returns the fingerprint of a key that is given as one, or as a public key. Its errors
// quote nothing, in case it was a private key.
func readKey(given string) (string, error) {
	if encoded, ok := strings.CutPrefix(given, fingerprintMark); ok {
		sum, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil || len(sum) != sha256.Size {
			return "", errors.New("that fingerprint is not whole; ssh-keygen -l prints it, with 43 characters after SHA256")
		}
		return fingerprintMark + base64.RawStdEncoding.EncodeToString(sum), nil
	}
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(given))
	if err != nil {
		return "", errors.New("that is no key; give a fingerprint (SHA256:...), or the line of a .pub file")
	}
	return keys.Fingerprint(key), nil
}
