// Package season fills stores beforehand, with what would take hours to play or minutes to register.
package season

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"golang.org/x/crypto/argon2"

	"parlor/cmd/parlor-bench/load"
	"parlor/games"
	"parlor/games/battleship"
	"parlor/games/dominoes"
	"parlor/games/hangman"
	"parlor/games/tictactoe"
	"parlor/keys"
	"parlor/store"
)

const (
	// MatchesEach is how many matches a season has for each account.
	MatchesEach = 10
	// DominoesMatch is the ID of a match of dominoes in any season.
	DominoesMatch = 1

	recordings = 64   // different matches, which the season repeats between other players
	writing    = 1024 // writes under way, so that the store has full batches to commit
)

// With opens the store of a data folder for the length of a call.
func With(data string, use func(*store.Store) error) error {
	db, err := store.Open(filepath.Join(data, "parlor.db"))
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

// Play gives an empty store the accounts of the first so many people, and rated matches among them.
func Play(ctx context.Context, db *store.Store, accounts int) error {
	players := make([]store.Player, accounts)
	err := load.Each(accounts, writing, func(i int) error {
		account := store.Account{
			ID: store.NewAccountID(), Name: load.Name(i), Keys: []string{keys.Fingerprint(load.Key(i).PublicKey())}, Created: time.Now(),
		}
		players[i] = account.Player()
		return cmp.Or(db.CreateAccount(account), ctx.Err())
	})
	if err != nil {
		return err
	}
	rules := [...]games.Game{dominoes.Game{}, battleship.Game{}, hangman.New(), tictactoe.Game{}}
	var recorded [recordings]store.Match
	for i := range recorded {
		if recorded[i], err = record(rules[i%len(rules)], rand.New(rand.NewPCG(1, uint64(i)))); err != nil {
			return err
		}
	}
	return load.Each(accounts*MatchesEach, writing, func(i int) error {
		// Everybody is the host of as many matches, so that no history is empty.
		host := i / MatchesEach
		guest := (host + 1 + rand.IntN(accounts-1)) % accounts
		match := recorded[i%recordings]
		match.ID, match.Started, match.Ended = store.MatchID(i+1), time.Now(), time.Now()
		match.Players = []store.Entrant{{Player: players[host], Side: 0}, {Player: players[guest], Side: 1}}
		saved := make(chan error, 1)
		db.Finish(match, func(_ store.Match, err error) { saved <- err })
		return cmp.Or(<-saved, ctx.Err())
	})
}

// record has two bots play a match.
func record(game games.Game, random *rand.Rand) (store.Match, error) {
	played := store.Match{Game: game.Info().Name, Rated: true, Setup: game.Deal(games.Terms{}, random)}
	match, err := game.Start(played.Setup)
	for err == nil {
		status, seat := match.View(games.Nobody).Status(), games.Seat(0)
		if status.Over {
			played.Winner, played.Reason = status.Winner, status.Reason
			break
		}
		if !status.Waits(seat) {
			seat = seat.Other()
		}
		move := game.Bot(match.View(seat), games.Normal, random)
		played.Steps = append(played.Steps, games.Step{Seat: seat, Move: move})
		err = match.Apply(seat, move)
	}
	return played, err
}

// Register makes users of the dominoes port of the first so many people, all with one password hash.
func Register(db *store.Store, people int, hash string) error {
	users := make([]store.User, people)
	for i := range users {
		users[i] = store.User{Name: load.Name(i), Hash: hash}
	}
	return db.CreateUsers(users...)
}

// CheapHash hashes a password at Argon2id's least cost, for logins that are not what is being measured.
func CheapHash(password string) string {
	const memoryKiB = 8
	salt, encode := []byte("parlor-bench"), base64.RawStdEncoding.EncodeToString
	sum := argon2.IDKey([]byte(password), salt, 1, memoryKiB, 1, 32)
	return fmt.Sprintf("$argon2id$v=19$m=%d,t=1,p=1$%s$%s", memoryKiB, encode(salt), encode(sum))
}
