package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// bucket names a part of the file. Each value is JSON and a checksum; see [txn.put].
type bucket string

// The buckets, with their keys and values. A dot stands for a zero byte.
const (
	meta      bucket = "meta"      // "version" → the format version; a bucket's name → its count
	accounts  bucket = "accounts"  // player → Account
	names     bucket = "names"     // folded name → player
	keys      bucket = "keys"      // fingerprint → player
	users     bucket = "users"     // name → password hash
	standings bucket = "standings" // game.player → Ranked
	ladder    bucket = "ladder"    // game.rating, highest first, player → player
	matches   bucket = "matches"   // match → storedMatch
	history   bucket = "history"   // player.game.match, newest first → match; also under the empty game
	journal   bucket = "journal"   // match → storedMatch as it began; match, serial number → more steps
	bans      bucket = "bans"      // kind.target → Ban
)

// prefix joins the leading parts of a key.
func prefix(parts ...string) (key string) {
	for _, part := range parts {
		key += part + "\x00"
	}
	return key
}

// ordinal spells n so that keys sort as their numbers do.
func ordinal(n uint64) string { return string(binary.BigEndian.AppendUint64(nil, n)) }

func matchKey(id MatchID) string { return ordinal(uint64(id)) }

// matchOf reads the start of a key of matches or of the journal.
func matchOf(key string) MatchID { return MatchID(binary.BigEndian.Uint64([]byte(key))) }

func standingKey(game string, id PlayerID) string { return prefix(game) + string(id) }

// gameOf reads the start of a key of standings.
func gameOf(key string) string {
	game, _, _ := strings.Cut(key, "\x00")
	return game
}

func historyKey(id PlayerID, game string, match MatchID) string {
	return prefix(string(id), game) + ordinal(^uint64(match))
}

func ladderKey(game string, id PlayerID, rating Rating) string {
	// The bits of positive floats sort as their values do.
	return prefix(game) + ordinal(^math.Float64bits(max(rating.Value, 0))) + string(id)
}

// A migration takes a file from one format version to the next.
type migration func(*txn) error

// migrations lists every step from an empty file to today's format, whose version is their number.
// Never edit one that has shipped: add another, and a fixture in testdata.
func migrations() []migration {
	return []migration{createBuckets}
}

func createBuckets(t *txn) error {
	for _, name := range []bucket{meta, accounts, names, keys, users, standings, ladder, matches, history, journal, bans} {
		if _, err := t.tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// migrate takes the steps that a file of the given version lacks, all or none.
func migrate(db *bolt.DB, version int, steps []migration) error {
	if version == len(steps) {
		return nil
	}
	return db.Update(func(tx *bolt.Tx) error {
		return (&txn{tx: tx}).run(func(t *txn) error {
			for i := version; i < len(steps); i++ {
				if err := steps[i](t); err != nil {
					return fmt.Errorf("upgrading to format %d: %w", i+1, err)
				}
			}
			t.put(meta, "version", len(steps))
			return nil
		})
	})
}

// format turns an empty file into an empty database.
func format(file *os.File) error {
	db, err := openBolt(file.Name(), bolt.Options{})
	if err != nil {
		return err
	}
	return errors.Join(migrate(db, 0, migrations()), db.Close())
}

// version returns the file's format version, or an error unless this program can read it.
func (t *txn) version() (version int, err error) {
	if t.tx.Bucket([]byte(meta)) == nil || !t.get(meta, "version", &version) || version < 1 {
		return 0, damaged("it is not a Parlor database")
	}
	if known := len(migrations()); version > known {
		return 0, fmt.Errorf("a newer Parlor wrote it (format %d, and this one reads up to %d); upgrade Parlor", version, known)
	}
	return version, nil
}
