package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"parlor/cmd/parlor-bench/course"
	"parlor/cmd/parlor-bench/figure"
	"parlor/cmd/parlor-bench/load"
	"parlor/cmd/parlor-bench/season"
	"parlor/keys"
	"parlor/store"
)

const busyClients = 200

// burden keeps a server busy with so many clients until ctx ends, and calls done for each piece of its work.
type burden func(ctx context.Context, s *stage, clients int, done func()) error

func (b *bench) busy(ctx context.Context) error {
	if err := b.bear(ctx, "bots", "%d hard bots thinking: ", "turns", sparWithBots); err != nil {
		return err
	}
	return b.bear(ctx, "logins", "%d password logins at once: ", "logins", logInAtOnce)
}

func (b *bench) bear(ctx context.Context, name, work, pieces string, burden burden) error {
	stock, err := b.stockLobby(ctx)
	if err != nil {
		return err
	}
	clients := b.scaled(busyClients)
	hash, err := keys.NewHasher().Hash(ctx, course.Password)
	if err != nil {
		return err
	}
	data, err := b.newData(func(db *store.Store) error { return season.Register(db, clients, hash) })
	if err != nil {
		return err
	}
	s, err := b.openParlorOn(ctx, data, "--bot-pause=0s")
	if err != nil {
		return err
	}
	defer s.close()
	sessions, err := s.Open(b.scaled(lobbySessions), "", cursor)
	if err != nil {
		return err
	}
	settle(ctx, len(sessions))
	var done atomic.Int64
	start := time.Now()
	spell, err := b.browseBeside(ctx, s, "busy-"+name, sessions, func(ctx context.Context) error {
		return burden(ctx, s, clients, func() { done.Add(1) })
	})
	if err != nil {
		return err
	}
	work = fmt.Sprintf(work, clients)
	b.compare(work+"others' key to frame, p99", spell.times.P99(), stock.keys.Median(), "stock median", figure.Ratio(0.5))
	rate := float64(done.Load()) / time.Since(start).Seconds()
	b.report(work+pieces+" served", figure.Figure{Value: rate, Unit: figure.PerSecond, Samples: int(done.Load())}, figure.Target{})
	return nil
}

// sparWithBots plays dominoes, whose hard bot thinks longest, and gives the bots no rest.
func sparWithBots(ctx context.Context, s *stage, clients int, done func()) error {
	return load.Each(clients, clients, func(int) error {
		client, err := s.Dial()
		for err == nil && ctx.Err() == nil {
			err = client.Spar("play dominoes --level hard --json", done)
		}
		return err
	})
}

// logInAtOnce has all the users send their passwords together, and again when the last is in.
func logInAtOnce(ctx context.Context, s *stage, clients int, done func()) (err error) {
	port, logins := course.Port{Addr: s.Listens["dominoes"]}, make([]course.Login, clients)
	defer port.Close()
	for err == nil && ctx.Err() == nil {
		port.Close()
		for i := range logins {
			if logins[i], err = port.Claim(load.Name(i)); err != nil {
				return err
			}
		}
		err = load.Each(clients, clients, func(i int) error {
			defer done()
			return logins[i].Prove()
		})
	}
	return err
}
