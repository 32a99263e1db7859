package keys

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"parlor/games/text"
)

// maxFaults bounds the report on a file that is no key list at all.
const maxFaults = 5

// parseList returns the fingerprints on the good lines of an authorized_keys file, and an error for the bad ones.
func parseList(path, content string) (map[string]bool, error) {
	fingerprints := map[string]bool{}
	var faults []error
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		// Joining files leaves byte-order marks in the middle, and web pages leave no-break spaces.
		line = strings.TrimSpace(text.Clean(line))
		if line == "" || line[0] == '#' {
			continue
		}
		if key, err := parseLine(line); err == nil {
			fingerprints[Fingerprint(key)] = true
		} else if len(faults) < maxFaults {
			faults = append(faults, fmt.Errorf("%s, line %d: %w", path, i+1, err))
		}
	}
	return fingerprints, errors.Join(faults...)
}

// parseLine keeps the line out of its errors, because it may be part of a private key.
func parseLine(line string) (ssh.PublicKey, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	switch {
	case err == nil:
	case strings.Contains(line, "PRIVATE KEY") || strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return nil, errors.New("this is a private key; list the public one, from the file that ends in .pub")
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return nil, errors.New("this key is in SSH2 format; convert it with ssh-keygen -i -f FILE")
	default:
		return nil, errors.New(`not a public key; it should read like "ssh-ed25519 AAAA... ana@laptop", all on one line`)
	}
	if _, ok := key.(*ssh.Certificate); ok {
		return nil, errors.New("a certificate's limits would not be enforced; list the key itself")
	}
	if slices.ContainsFunc(strings.Fields(comment), isKey) {
		return nil, errors.New("two keys share this line; give each its own")
	}
	for _, option := range options {
		if name, _, _ := strings.Cut(option, "="); !honoured(name) {
			return nil, fmt.Errorf("the option %.40q would not be enforced; remove it, or the line", name)
		}
	}
	return key, nil
}

func isKey(word string) bool {
	blob, _ := base64.StdEncoding.DecodeString(word) // on an error, what came before it
	_, err := ssh.ParsePublicKey(blob)
	return err == nil
}

// honoured reports whether an option holds for every session anyway.
func honoured(option string) bool {
	switch strings.ToLower(option) {
	case "no-agent-forwarding", "no-port-forwarding", "no-x11-forwarding", "no-user-rc", "pty":
		return true
	}
	return false
}
