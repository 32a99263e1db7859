// Package keys holds what proves who someone is: the server's host key, lists
// of trusted public keys, and hashes of passwords.
package keys

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/crypto/ssh"

	"parlor/store/durable"
)

// Fingerprint names a key as ssh-keygen -l does. A certificate goes by the key inside it.
func Fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}

// HostKey reads the private key at path, and first makes an Ed25519 one if there is no such file.
// It never replaces a file: a new key would look like an impostor to every returning player.
func HostKey(path string) (ssh.Signer, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := durable.Create(path, writeNewKey); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("creating the host key %s: %w", path, err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the host key: %w", err)
	}
	signer, err := ssh.ParsePrivateKey(data)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		return nil, fmt.Errorf("the host key %s has a passphrase; remove it with ssh-keygen -p", path)
	} else if err != nil {
		return nil, fmt.Errorf("the host key %s is unreadable (%w); put back a copy, or delete it to get a new key, which players' clients will warn of", path, err)
	}
	return signer, nil
}

func writeNewKey(file *os.File) error {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(private, "parlor host key")
	if err != nil {
		return err
	}
	return pem.Encode(file, block)
}
