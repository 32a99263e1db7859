package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"parlor/sshapp/command"
)

type shutdown struct {
	In     *span `placeholder:"TIME" help:"How long the players have, such as 5m, or 0 (default: 10s)." xor:"when"`
	Cancel bool  `help:"Call off a shutdown." xor:"when"`
}

const defaultWarning = span(10 * time.Second)

// order moves the shutdown to a moment, or calls it off for the zero time.
type order struct {
	at       time.Time
	replaced chan<- bool // told whether one was pending
}

func (c shutdown) Run(s *command.Session, desk *Desk) error {
	if c.Cancel {
		if !desk.schedule(s.Ctx, time.Time{}) {
			return errors.New("no shutdown is pending")
		}
		record(s, "shutdown", "cancelled", true)
		return s.Printf("The shutdown is off.")
	}
	delay := defaultWarning
	if c.In != nil {
		delay = *c.In
	}
	record(s, "shutdown", "in", delay.String())
	if err := s.Printf("The server shuts down in %v.", delay); err != nil {
		return err
	}
	desk.schedule(s.Ctx, time.Now().Add(time.Duration(delay)))
	return nil
}

func (d *Desk) schedule(ctx context.Context, at time.Time) (replaced bool) {
	answer := make(chan bool, 1)
	select {
	case d.shutdowns <- order{at, answer}:
		return <-answer
	case <-ctx.Done():
		return false
	}
}

// countDown takes orders until ctx ends. It warns of a shutdown at once, and again as it comes near.
func (d *Desk) countDown(ctx context.Context, announce func(string)) {
	var (
		at   time.Time
		next <-chan time.Time
	)
	for {
		select {
		case <-ctx.Done():
			return
		case <-next:
		case order := <-d.shutdowns:
			order.replaced <- !at.IsZero()
			if order.at.IsZero() && !at.IsZero() {
				announce("The shutdown has been called off.")
			}
			at = order.at
		}
		next = nil
		if left := time.Until(at); left > 0 {
			announce(fmt.Sprintf("The server shuts down in %v.", span(left)))
			next = time.After(left - nextWarning(left))
		} else if !at.IsZero() {
			d.server.Stop()
		}
	}
}

// nextWarning returns how much time will be left at the next warning, or 0 if there is none.
func nextWarning(left time.Duration) time.Duration {
	for _, mark := range [...]time.Duration{time.Hour, 10 * time.Minute, time.Minute, 10 * time.Second} {
		if left > mark+mark/2 {
			return mark
		}
	}
	return 0
}
