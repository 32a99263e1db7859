package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// txn is a bbolt transaction that encodes values and remembers its first fault,
// so that its users need to check only for what is theirs to refuse.
type txn struct {
	tx      *bolt.Tx
	changes int
	fault   error
}

// run calls work. A fault outranks what work concluded from it.
func (t *txn) run(work func(*txn) error) error {
	var refusal error
	t.fail(contain(func() error {
		refusal = work(t)
		return nil
	}))
	if t.fault != nil {
		return t.fault
	}
	return refusal
}

func (t *txn) fail(err error) {
	if t.fault == nil {
		t.fault = err
	}
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// contain turns the panics and memory faults with which bbolt meets a damaged file into errors.
func contain(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("%v", cause)
		}
	}()
	return work()
}

func (t *txn) open(b bucket) *bolt.Bucket { return t.tx.Bucket([]byte(b)) }

func (t *txn) has(b bucket, key string) bool { return t.open(b).Get([]byte(key)) != nil }

// get decodes the value of key, and reports whether there is one.
func (t *txn) get(b bucket, key string, value any) bool {
	data := t.open(b).Get([]byte(key))
	return data != nil && t.decode(b, key, data, value)
}

func (t *txn) decode(b bucket, key string, data []byte, value any) bool {
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != checksum(key, data[:end]) || json.Unmarshal(data[:end], value) != nil {
		t.fail(damaged("entry %.80q in %s is unreadable", key, b))
		return false
	}
	return true
}

// put stores value with a checksum, because bbolt has none for data.
func (t *txn) put(b bucket, key string, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		t.fail(err)
		return
	}
	into := t.open(b)
	if b == matches {
		into.FillPercent = 0.95 // they arrive nearly in order, so pages need little room for latecomers
	}
	t.changes++
	t.fail(into.Put([]byte(key), binary.BigEndian.AppendUint32(data, checksum(key, data))))
}

func checksum(key string, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, data)
}

func (t *txn) delete(b bucket, key string) {
	t.changes++
	t.fail(t.open(b).Delete([]byte(key)))
}

// deleteAll deletes the keys that start with prefix.
func (t *txn) deleteAll(b bucket, prefix string) {
	var doomed []string
	for key := range t.entries(b, prefix, prefix) {
		doomed = append(doomed, key)
	}
	for _, key := range doomed {
		t.delete(b, key)
	}
}

// entries yields the keys that start with prefix, beginning at from. The bucket must not change meanwhile.
func (t *txn) entries(b bucket, prefix, from string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		cursor, start := t.open(b).Cursor(), []byte(prefix)
		for key, data := cursor.Seek([]byte(from)); key != nil && bytes.HasPrefix(key, start); key, data = cursor.Next() {
			if t.fault != nil || !yield(string(key), data) {
				return
			}
		}
	}
}

// scan yields the decoded values whose keys start with prefix.
func scan[T any](t *txn, b bucket, prefix string) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for key, data := range t.entries(b, prefix, prefix) {
			var value T
			if !t.decode(b, key, data, &value) || !yield(key, value) {
				return
			}
		}
	}
}

func (t *txn) count(b bucket) (n int) {
	t.get(meta, string(b), &n)
	return n
}

func (t *txn) addCount(b bucket, n int) { t.put(meta, string(b), t.count(b)+n) }

func (s *Store) view(work func(*txn) error) error {
	err := s.db.View(func(tx *bolt.Tx) error { return (&txn{tx: tx}).run(work) })
	if errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
		return ErrClosed
	}
	return err
}

// read is [Store.view] for work that has a result.
func read[T any](s *Store, work func(*txn) (T, error)) (result T, err error) {
	err = s.view(func(t *txn) (err error) {
		result, err = work(t)
		return err
	})
	if err != nil {
		var none T
		return none, err
	}
	return result, nil
}

// streamPage is how many values a listing reads per transaction.
const streamPage = 256

// stream yields the values whose keys start with prefix, each as complete returns it.
// No transaction is open while the consumer runs, so a stalled one holds up nobody.
func stream[T any](s *Store, b bucket, prefix string, complete func(*txn, T) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for from, more := prefix, true; more; {
			more = false
			page, err := read(s, func(t *txn) (page []T, _ error) {
				for key, data := range t.entries(b, prefix, from) {
					if len(page) == streamPage {
						from, more = key, true
						break
					}
					var value T
					t.decode(b, key, data, &value)
					page = append(page, complete(t, value))
				}
				return page, nil
			})
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, value := range page {
				if !yield(value, nil) {
					return
				}
			}
		}
	}
}
