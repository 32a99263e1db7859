package gate

import (
	"context"
	"runtime"
	"time"
)

// Labor gives turns to one kind of heavy work, so that a crowd asking for it does not hold up
// key presses. It uses half the cores, and each rests as long as it has worked: Go has no
// priorities, and notices the network late while no core is free.
type Labor struct{ cores chan struct{} }

// NewLabor returns a Labor, which is safe for concurrent use.
func NewLabor() Labor { return Labor{make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))} }

// Do runs work when its turn comes, unless ctx has ended by then. Work must not wait for a
// client. The rest that follows delays only the next turn.
func (l Labor) Do(ctx context.Context, work func()) error {
	select {
	case l.cores <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	start := time.Now()
	defer func() { time.AfterFunc(time.Since(start), func() { <-l.cores }) }()
	if err := ctx.Err(); err != nil {
		return err
	}
	work()
	return nil
}
