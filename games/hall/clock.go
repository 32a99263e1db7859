package hall

import (
	"time"

	"parlor/games"
)

// awayLimit is how many grace periods a seat may be away in one match, so that coming back for a
// moment cannot stall it for ever.
const awayLimit = 3

// clock is a seat's time.
type clock struct {
	onTurn    bool
	remaining time.Duration // of the turn, while the clocks stand
	deadline  time.Time     // of the turn, while they run
	awaySince time.Time
	awayUntil time.Time
	spare     time.Duration // how much longer it may be away in this match
}

func newClock(grace time.Duration) clock { return clock{spare: awayLimit * grace} }

// wind gives a seat its full time when it becomes due, or has just moved and is due again.
func (c *clock) wind(due, justMoved bool, turn time.Duration) {
	if !due {
		c.stopTurn()
	} else if justMoved || !c.onTurn {
		c.onTurn, c.remaining, c.deadline = true, turn, time.Time{}
	}
}

func (c *clock) stopTurn() { c.onTurn, c.deadline = false, time.Time{} }

// runClocks lets the clocks run, and bots race, unless someone is away.
func (t *table) runClocks() {
	now, waiting := time.Now(), false
	for _, s := range t.seats {
		waiting = waiting || s != nil && !s.awayUntil.IsZero()
	}
	for i, s := range t.seats {
		switch {
		case s == nil:
		case s.isBot():
			t.cueBot(s, t.status.Due[i] && (!waiting || t.info.BotPace == 0))
		case !s.onTurn:
		case waiting && !s.deadline.IsZero():
			s.remaining, s.deadline = s.deadline.Sub(now), time.Time{}
		case !waiting && s.deadline.IsZero():
			s.deadline = now.Add(s.remaining)
		}
	}
}

func (t *table) setAway(s *seat, away bool) {
	now, grace := time.Now(), t.hall.config.Grace
	if !s.awayUntil.IsZero() && !s.awaySince.IsZero() {
		s.spare -= now.Sub(s.awaySince)
	}
	s.awaySince, s.awayUntil = now, time.Time{}
	if away && t.phase == Waiting {
		s.awayUntil = now.Add(grace)
	} else if away {
		s.awayUntil = now.Add(min(grace, s.spare))
	}
	// After a restart both have long to return, but nobody who is back waits longer than usual.
	for _, other := range t.seats {
		if other != nil && other.awayUntil.After(now.Add(grace)) {
			other.awayUntil = now.Add(grace)
		}
	}
	t.runClocks()
}

// setTimer arranges a tick for the next thing that the table waits for.
func (t *table) setTimer() {
	next := t.botAt
	for _, s := range t.seats {
		if s == nil {
			continue
		}
		for _, at := range [...]time.Time{s.deadline, s.awayUntil, s.moveAt} {
			if !at.IsZero() && (next.IsZero() || at.Before(next)) {
				next = at
			}
		}
	}
	switch stopped := next.IsZero() || t.closed || t.saving || t.phase == Over; {
	case stopped && t.timer != nil:
		t.timer.Stop()
	case stopped:
	case t.timer == nil:
		t.timer = time.AfterFunc(time.Until(next), func() { _ = t.do(t.tick) })
	default:
		t.timer.Reset(time.Until(next))
	}
}

func (t *table) tick() error {
	if t.closed || t.saving || t.phase == Over {
		return nil
	}
	now := time.Now()
	passed := func(at time.Time) bool { return !at.IsZero() && !at.After(now) }
	if passed(t.botAt) {
		t.pair(botSeat(games.Normal))
		return nil
	}
	for i, s := range t.seats {
		seat, other := games.Seat(i), t.seats[1-i]
		switch {
		case s == nil:
			continue
		case passed(s.moveAt):
			t.think(seat)
			continue
		case passed(s.awayUntil) && s.chair != nil: // it was only holding the match
			t.setAway(s, false)
			t.publish(aside)
		case passed(s.awayUntil) && other != nil && !other.isBot() && other.chair == nil:
			t.annul("neither player came back")
		case passed(s.awayUntil):
			t.abandon(seat, reasonDropped)
		case passed(s.deadline) && other.deadline.Equal(s.deadline):
			t.annul("neither player moved")
		case passed(s.deadline):
			t.forfeit(seat, ReasonTime)
		default:
			continue
		}
		return nil
	}
	t.setTimer()
	return nil
}
