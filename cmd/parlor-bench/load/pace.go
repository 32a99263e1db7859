// Package load is the benchmark's people: SSH sessions that press keys at a human pace, and time the answers.
//
// It shares its processors with the server, so it emulates no terminal. A key is answered when its
// marker arrives: text that the key must put on the screen, and that no clock or news can.
package load

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/parlor-bench/figure"
	"parlor/games/gate"
)

// Patience is how long any one answer may take before the run fails.
const Patience = 30 * time.Second

// Act does someone's next deed. It returns how long the answer took, or zero for a deed that is not timed.
type Act func() (time.Duration, error)

// Pace has each actor act once per gap on average, at random moments, until ctx ends.
//
// The loop is open: the moments do not depend on the answers. If an answer is still awaited when
// the actor's next deed is due, the delay is added to that deed's time, so a stall cannot hide
// by holding back the deeds that would have shown it.
func Pace(ctx context.Context, gap time.Duration, actors []Act) (figure.Times, error) {
	times := make([]figure.Times, len(actors))
	group, ctx := errgroup.WithContext(ctx)
	for i, act := range actors {
		group.Go(func() error {
			due := time.Now()
			if i > 0 { // one starts at once, so that the shortest run has a deed
				due = due.Add(rand.N(gap))
			}
			for ; ctx.Err() == nil; due = due.Add(gap/2 + rand.N(gap)) {
				overdue := time.Since(due)
				if !gate.Sleep(ctx, -overdue) {
					break
				}
				took, err := act()
				if err != nil {
					return err
				}
				if took > 0 {
					times[i] = append(times[i], took+max(overdue, 0))
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.Concat(times...), err
}

// Each calls do for 0 to count-1, so many at a time, and stops at the first error.
func Each(count, atOnce int, do func(i int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(atOnce)
	for i := 0; i < count && failed.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}
