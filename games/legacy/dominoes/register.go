package dominoes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"parlor/games/gate"
	"parlor/games/text"
	"parlor/keys"
	"parlor/store"
)

// The most bytes in a name and in a password. Both together fit one REGISTRO.
const (
	maxName     = 32
	maxPassword = 200
)

// maxGuessDelay is the longest that a wrong password keeps its turn.
const maxGuessDelay = 10 * time.Second

var (
	errNameTaken = errors.New("the name is taken")
	errSignUps   = errors.New("too many users have registered from this address; try again in a minute")
	errPassword  = errors.New("wrong password")
)

// checkUser holds the rules for a new user, whether from REGISTRO or a file. Its error quotes nothing.
func checkUser(name, password string) error {
	if err := checkWord("name", name, maxName); err != nil {
		return err
	}
	return checkWord("password", password, maxPassword)
}

func checkWord(what, word string, most int) error {
	switch {
	case !utf8.ValidString(word):
		return fmt.Errorf("the %s is not UTF-8; use that encoding", what)
	case strings.Contains(word, "\n"):
		return fmt.Errorf("the %s runs past the end of the line; close its quote", what)
	case word == "" || len(word) > most:
		return fmt.Errorf("a %s has 1 to %d bytes", what, most)
	case word != text.Clean(word) || strings.ContainsAny(word, ", "):
		return fmt.Errorf("a %s has no commas, spaces or control characters", what)
	}
	return nil
}

// register is the port's users, and the paces at which strangers may join it or guess at it.
type register struct {
	store   *store.Store
	hasher  *keys.Hasher
	trusted gate.Networks

	signUps gate.Pace[netip.Prefix]
	byName  gate.Pace[string]
	// A whole class may share an address, so its first slips cost little, and only a long run of them much.
	byAddress, byAddressAtLength gate.Pace[netip.Prefix]

	attemptTurns turns[attempt]
	addressTurns turns[netip.Prefix]
	nameTurns    turns[string]
}

// attempt is who tries to log in as whom.
type attempt struct {
	from netip.Prefix
	name string
}

func newRegister(db *store.Store, hasher *keys.Hasher, trusted gate.Networks) *register {
	return &register{
		store: db, hasher: hasher, trusted: trusted,
		signUps:           gate.Pace[netip.Prefix]{Every: 30 * time.Second, Burst: 200},
		byName:            gate.Pace[string]{Every: 5 * time.Second, Burst: 3},
		byAddress:         gate.Pace[netip.Prefix]{Every: 500 * time.Millisecond, Burst: 3},
		byAddressAtLength: gate.Pace[netip.Prefix]{Every: 5 * time.Second, Burst: 40},
	}
}

func (r *register) has(name string) (bool, error) {
	_, err := r.store.UserHash(name)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// add stores a user who has passed checkUser.
func (r *register) add(ctx context.Context, from netip.Addr, name, password string) error {
	switch taken, err := r.has(name); {
	case err != nil:
		return err
	case taken:
		return errNameTaken
	case !r.trusted.Contains(from) && !r.signUps.Allow(gate.Origin(from)):
		return errSignUps
	}
	hash, err := r.hasher.Hash(ctx, password)
	if err != nil {
		return err
	}
	if err = r.store.CreateUsers(store.User{Name: name, Hash: hash}); errors.As(err, new(store.UserExistsError)) {
		return errNameTaken
	}
	return err
}

// verify returns errPassword for a wrong password, and late if there have been many.
//
// Passwords are checked one at a time for each address and each name, and a wrong one keeps its turn
// until it is refused. So a guesser learns nothing sooner from more connections, or by taking silence
// for a no, as long as ctx outlasts a hang-up. Nobody is turned away, and since a guesser's
// connections first queue among themselves, others wait behind only one of them.
func (r *register) verify(ctx context.Context, from netip.Addr, name, password string) error {
	hash, err := r.store.UserHash(name)
	if err != nil {
		return err
	}
	origin := gate.Origin(from)
	defer r.attemptTurns.take(ctx, attempt{origin, name})()
	freeAddress := r.addressTurns.take(ctx, origin)
	defer freeAddress()
	defer r.nameTurns.take(ctx, name)()
	if err := ctx.Err(); err != nil {
		return err
	}
	if right, err := r.hasher.Verify(ctx, hash, password); right || err != nil {
		return err
	}
	forName, _ := r.byName.Delay(name, maxGuessDelay)
	forAddress, _ := r.byAddress.Delay(origin, maxGuessDelay)
	atLength, _ := r.byAddressAtLength.Delay(origin, maxGuessDelay)
	forAddress = max(forAddress, atLength)
	gate.Sleep(ctx, forAddress)
	freeAddress()
	gate.Sleep(ctx, forName-forAddress)
	return errPassword
}

// ImportUsers registers everyone in a file that [ReadUsers] accepts, or else nobody, and returns
// how many that was. It never overwrites a user.
func (p *Port) ImportUsers(ctx context.Context, file io.Reader) (int, error) {
	listed, err := ReadUsers(file)
	if err != nil {
		return 0, err
	}
	exists := func(user Listed) error {
		return fmt.Errorf("line %d: this name is registered already; remove the line", user.Line)
	}
	for _, user := range listed { // before the hashing, which is slow
		if taken, err := p.users.has(user.Name); err != nil {
			return 0, err
		} else if taken {
			return 0, exists(user)
		}
	}
	users := make([]store.User, len(listed))
	for i, user := range listed {
		users[i].Name = user.Name
		if users[i].Hash, err = p.users.hasher.Hash(ctx, user.Password); err != nil {
			return 0, err
		}
	}
	err = p.users.store.CreateUsers(users...)
	if taken, ok := errors.AsType[store.UserExistsError](err); ok {
		return 0, exists(listed[slices.IndexFunc(listed, func(user Listed) bool { return user.Name == taken.Name })])
	} else if err != nil {
		return 0, err
	}
	return len(users), nil
}
