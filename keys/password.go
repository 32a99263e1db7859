package keys

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/argon2"

	"parlor/games/gate"
)

// ErrBusy refuses a password while too many others wait.
var ErrBusy = errors.New("too many passwords are being checked; try again in a moment")

var errBadHash = errors.New("the stored password hash is unreadable")

const (
	// Each hash's memory becomes garbage, and collecting that delays players: hence little of it, and many passes.
	memoryKiB = 7 << 10
	passes    = 5
	saltSize  = 16
	sumSize   = 32

	maxPresent = 512
)

// Hasher hashes passwords with Argon2id, a few at a time. It is safe for concurrent use.
type Hasher struct {
	labor   gate.Labor
	present atomic.Int64 // running or waiting
}

// NewHasher returns a hasher. Its limits hold only among its own calls, so a server has one.
func NewHasher() *Hasher {
	return &Hasher{labor: gate.NewLabor()}
}

// Hash returns a salted hash of password in PHC format. The context bounds the wait for a turn.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	d := digest{memory: memoryKiB, passes: passes, lanes: 1, salt: make([]byte, saltSize)}
	_, _ = rand.Read(d.salt) // never fails
	var err error
	if d.sum, err = h.derive(ctx, d, password, sumSize); err != nil {
		return "", err
	}
	return d.String(), nil
}

// Verify reports whether hash was made from password. The context bounds the wait for a turn.
func (h *Hasher) Verify(ctx context.Context, hash, password string) (bool, error) {
	d, err := parseDigest(hash)
	if err != nil {
		return false, err
	}
	sum, err := h.derive(ctx, d, password, len(d.sum))
	if err != nil {
		return false, err
	}
	return subtle.ConstantTimeCompare(sum, d.sum) == 1, nil
}

func (h *Hasher) derive(ctx context.Context, d digest, password string, size int) (sum []byte, err error) {
	defer h.present.Add(-1)
	if h.present.Add(1) > maxPresent {
		return nil, ErrBusy
	}
	err = h.labor.Do(ctx, func() { sum = argon2.IDKey([]byte(password), d.salt, d.passes, d.memory, d.lanes, uint32(size)) })
	return sum, err
}

// digest is a hash with its costs, so that old hashes outlive a change of the defaults.
type digest struct {
	memory, passes uint32
	lanes          uint8
	salt, sum      []byte
}

const digestFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

func (d digest) String() string {
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(digestFormat, d.memory, d.passes, d.lanes, encode(d.salt)+"$"+encode(d.sum))
}

// parseDigest refuses costs that would stall the server, and sums short enough to guess.
func parseDigest(hash string) (d digest, _ error) {
	var rest string
	if _, err := fmt.Sscanf(hash, digestFormat, &d.memory, &d.passes, &d.lanes, &rest); err != nil {
		return digest{}, errBadHash
	}
	// Faulty base64 fails the comparison below.
	salt, sum, _ := strings.Cut(rest, "$")
	d.salt, _ = base64.RawStdEncoding.DecodeString(salt)
	d.sum, _ = base64.RawStdEncoding.DecodeString(sum)
	affordable := d.memory <= 256<<10 && d.passes >= 1 && d.passes <= 16 && d.lanes >= 1 && d.lanes <= 16
	if !affordable || len(d.salt) < 8 || len(d.sum) < 16 || d.String() != hash {
		return digest{}, errBadHash
	}
	return d, nil
}
