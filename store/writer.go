package store

import (
	"fmt"
	"slices"
	"time"
)

const (
	// journalHold is how long moves wait for company, so that many share one sync.
	journalHold = 25 * time.Millisecond
	// journalRetry is the pause before moves that the disk refused are offered again.
	journalRetry = time.Second
	// maxBatch bounds a transaction. The pages that a large one frees would slow every later commit and start.
	maxBatch = 64
)

// A write is one all-or-nothing change.
type write struct {
	// apply makes its refusals before its first change, which lets its neighbours
	// go ahead in the same transaction. After a fault it may run again.
	apply func(*txn) error
	// done is told the outcome once, on the writer's goroutine, and must not block.
	done func(error)
	// ends is the match whose result this is, if any.
	ends MatchID
}

// enqueue reports false if the store is closed.
func (s *Store) enqueue(w write) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	s.queue = append(s.queue, w)
	s.lastMatch = max(s.lastMatch, w.ends)
	s.rouse()
	return true
}

// update returns once the change is on disk, or has failed.
func (s *Store) update(apply func(*txn) error) error {
	outcome := make(chan error, 1)
	if !s.enqueue(write{apply: apply, done: func(err error) { outcome <- err }}) {
		return ErrClosed
	}
	return <-outcome
}

func (s *Store) rouse() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Store) writeLoop() {
	var journalDue <-chan time.Time
	for {
		due := false
		select {
		case <-s.wake:
		case <-journalDue:
			due = true
		}
		s.mu.Lock()
		queue, moves, closed := s.queue, s.backlog, s.closed
		if !due && !closed && len(queue) == 0 {
			if journalDue == nil && len(moves) > 0 {
				journalDue = time.After(journalHold)
			}
			s.mu.Unlock()
			continue
		}
		s.queue, s.backlog, journalDue = nil, backlog{}, nil
		s.mu.Unlock()

		// Moves go first, so that a result finds the whole journal that it drops.
		journalWrite := write{apply: moves.apply, done: func(err error) {
			if err != nil {
				s.putBack(moves, queue)
				journalDue = time.After(journalRetry)
			}
		}}
		for batch := range slices.Chunk(append([]write{journalWrite}, queue...), maxBatch) {
			s.commit(batch)
		}
		if closed {
			return
		}
	}
}

// commit saves a batch in one transaction. If that fails it tries each half, until the write at fault stands alone.
func (s *Store) commit(batch []write) {
	refusals := make([]error, len(batch))
	err := contain(func() error { return s.transact(batch, refusals) })
	switch {
	case err == nil:
		for i, w := range batch {
			w.done(refusals[i])
		}
	case len(batch) == 1:
		batch[0].done(fmt.Errorf("saving to %s: %w", s.path, err))
	default:
		s.commit(batch[:len(batch)/2])
		s.commit(batch[len(batch)/2:])
	}
}

func (s *Store) transact(batch []write, refusals []error) error {
	tx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	t := &txn{tx: tx}
	for i, w := range batch {
		before := t.changes
		refusals[i] = t.run(w.apply)
		if t.fault != nil || refusals[i] != nil && t.changes != before {
			return refusals[i]
		}
	}
	if t.changes == 0 {
		return nil
	}
	// Grow the file in proportion: bbolt's own step would make a new database 16 MiB.
	s.db.AllocSize = int(min(tx.Size()/8, 16<<20))
	return tx.Commit()
}
