package dominoes

import (
	"context"
	"sync"
)

// turns lets one caller at a time go ahead for each key, in order of arrival. The zero value is ready.
type turns[K comparable] struct {
	mu    sync.Mutex
	lines map[K]*line // only while someone is in them
}

type line struct {
	front  chan struct{}
	length int
}

// take waits for key's turn, or for ctx to end. Either way the caller must call leave, once or more.
func (t *turns[K]) take(ctx context.Context, key K) (leave func()) {
	t.mu.Lock()
	if t.lines == nil {
		t.lines = map[K]*line{}
	}
	l := t.lines[key]
	if l == nil {
		l = &line{front: make(chan struct{}, 1)}
		t.lines[key] = l
	}
	l.length++
	t.mu.Unlock()

	var inFront bool
	select {
	case l.front <- struct{}{}:
		inFront = true
	case <-ctx.Done():
	}
	return sync.OnceFunc(func() {
		if inFront {
			<-l.front
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		if l.length--; l.length == 0 {
			delete(t.lines, key)
		}
	})
}
