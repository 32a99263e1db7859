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

// burden readies so many clients, and returns the chore with which they keep a server busy. It calls done for each piece of their work.
type burden func(s *stage, clients int, done func()) (chore, error)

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
	var done atomic.Int64
	chore, err := burden(s, clients, func() { done.Add(1) })
	if err != nil {
		return err
	}
	settle(ctx, len(sessions))
	start := time.Now()
	spell, err := b.browseBeside(ctx, s, "busy-"+name, sessions, chore)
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
func sparWithBots(s *stage, count int, done func()) (chore, error) {
	clients := make([]*load.Client, count)
	connected := load.Each(count, 1, func(i int) (err error) {
		clients[i], err = s.Dial()
		return err
	})
	return func(ctx context.Context) error {
		return load.Each(count, count, func(i int) (err error) {
			for err == nil && ctx.Err() == nil {
				err = clients[i].Spar("play dominoes --level hard --json", done)
			}
			return err
		})
	}, connected
}

// logInAtOnce has all the users send their passwords together, and again when the last is in.
func logInAtOnce(s *stage, clients int, done func()) (chore, error) {
	return func(ctx context.Context) (err error) {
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
	}, nil
}
