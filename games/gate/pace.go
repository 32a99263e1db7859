package gate

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxKeys bounds a Pace's memory when keys are made up by the million.
const maxKeys = 1 << 16

// Pace lets each key do something Burst times at once, and after that once per Every.
type Pace[K comparable] struct {
	Every time.Duration
	Burst int

	mu      sync.Mutex
	buckets map[K]*rate.Limiter
	sweepAt int
}

// Allow counts one use, unless key is over its pace.
func (p *Pace[K]) Allow(key K) bool { return p.bucket(key).Allow() }

// Delay counts one use and returns how long key should wait before it. If that is longer than
// limit, it counts nothing and returns limit and false.
func (p *Pace[K]) Delay(key K, limit time.Duration) (time.Duration, bool) {
	now := time.Now()
	turn := p.bucket(key).ReserveN(now, 1)
	if delay := turn.DelayFrom(now); delay <= limit {
		return delay, true
	}
	turn.CancelAt(now)
	return limit, false
}

func (p *Pace[K]) bucket(key K) *rate.Limiter {
	p.mu.Lock()
	defer p.mu.Unlock()
	if bucket, ok := p.buckets[key]; ok {
		return bucket
	}
	if len(p.buckets) >= p.sweepAt {
		maps.DeleteFunc(p.buckets, func(_ K, bucket *rate.Limiter) bool {
			return bucket.Tokens() >= float64(p.Burst) || len(p.buckets) > maxKeys/2
		})
		p.sweepAt = 2*len(p.buckets) + 64
	}
	if p.buckets == nil {
		p.buckets = map[K]*rate.Limiter{}
	}
	p.buckets[key] = rate.NewLimiter(rate.Every(p.Every), p.Burst)
	return p.buckets[key]
}

// Sleep waits for d, and reports whether ctx lasted that long.
func Sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}
