package hall

import (
	"errors"
	"fmt"
	"time"

	"parlor/games"
	"parlor/store"
)

// maxMoves ends a match in which raw clients repeat legal but useless moves for ever.
const maxMoves = 2000

// deal starts a match between the seats.
func (t *table) deal() {
	terms := games.Terms{Solo: t.seats[1] == nil, Variant: t.variant}
	record := store.Match{ID: t.id, Game: t.info.Name, Variant: t.variant, Code: t.code, Started: time.Now()}
	accounts, resumable := 0, true
	for i, s := range t.seats {
		if s == nil {
			continue
		}
		if s.member != nil {
			s.player = s.member.player()
			terms.Recent = append(terms.Recent, s.member.dealtLately(t.info.Name)...)
		}
		if s.request.Setup != nil {
			record.Setup = s.request.Setup
		}
		if s.player.Kind == store.KindAccount {
			accounts++
		} else if !s.isBot() {
			resumable = false
		}
		terms.Blind[i] = s.request.Blind
		s.rematch, s.clock = false, clock{spare: awayLimit * t.hall.config.Grace, awayUntil: s.awayUntil, awaySince: s.awaySince}
		record.Players = append(record.Players, store.Entrant{Player: s.player, Side: games.Seat(i), Level: s.level})
	}
	if record.Setup == nil {
		record.Setup = t.game.Deal(terms, t.random)
	}
	record.Rated = accounts == 2 && t.code == "" && t.hall.config.Seed == nil
	match, err := t.game.Start(record.Setup)
	if err != nil {
		panic(fmt.Sprintf("%s refused its own deal: %v", t.info.Name, err))
	}
	for _, s := range t.seats {
		if s != nil && s.member != nil && s.request.Setup == nil {
			s.member.noteDeal(*t.info, record.Setup)
		}
	}
	if t.journaled = resumable; resumable {
		t.hall.Store().Begin(record)
	}
	t.begin(record, match)
}

// begin puts a match in play, new or restored.
func (t *table) begin(record store.Match, match games.Match) {
	t.record, t.match, t.phase, t.result = record, match, Playing, nil
	for _, s := range t.seats {
		if s != nil && s.isBot() {
			s.bot = bot{level: s.level, seed: t.random.Uint64()}
		}
	}
	t.look()
	t.advance(games.Nobody, event)
}

func (t *table) inPlay() error {
	switch {
	case t.phase == Over || t.saving:
		return games.ErrOver
	case t.phase != Playing:
		return errNotStarted
	}
	return nil
}

func (t *table) play(seat games.Seat, move games.Move) error {
	if err := t.inPlay(); err != nil {
		return err
	}
	if err := t.match.Apply(seat, move); err != nil {
		return err
	}
	step := games.Step{Seat: seat, Move: move}
	t.record.Steps = append(t.record.Steps, step)
	public := t.match.View(games.Nobody)
	switch status := public.Status(); {
	case status.Over:
		t.finish(Result{Winner: status.Winner, Reason: status.Reason}, moved)
	case len(t.record.Steps) >= maxMoves:
		t.finish(Result{Winner: games.Nobody, Annulled: true, Early: true, Reason: "it went on too long"}, moved)
	default:
		if t.journaled {
			t.hall.Store().Append(t.id, step)
		}
		t.views = [3]games.View{public, t.match.View(0), t.match.View(1)}
		t.advance(seat, moved)
	}
	return nil
}

// advance starts the clocks and bots of the seats that are now due, and tells everyone.
func (t *table) advance(mover games.Seat, what news) {
	status := t.views[0].Status()
	for i, s := range t.seats {
		if s == nil {
			continue
		}
		due, fresh := status.Due[i], games.Seat(i) == mover
		if s.isBot() {
			t.cueBot(s, due)
		} else if t.seats[1] != nil { // alone, nobody is kept waiting
			s.wind(due, fresh, t.hall.config.TurnTime)
		}
	}
	t.runClocks()
	t.publish(what)
}

func (t *table) forfeit(loser games.Seat, reason string) {
	t.finish(Result{Winner: loser.Other(), Early: true, Reason: reason}, event)
}

// annul ends whatever the table is doing, so that it counts for nobody.
func (t *table) annul(reason string) {
	result := Result{Winner: games.Nobody, Annulled: true, Early: true, Reason: reason}
	switch err := t.inPlay(); {
	case err == nil:
		t.finish(result, event)
	case errors.Is(err, errNotStarted):
		t.conclude(result, event)
	}
}

// finish saves the result, and shows it, with the last move, only once that is done.
func (t *table) finish(result Result, what news) {
	var members []*member
	for _, s := range t.seats {
		if s != nil {
			s.stopTurn()
			members = append(members, s.member)
		}
	}
	t.saving = true
	t.setTimer()
	record := t.record
	record.Ended, record.Winner, record.Annulled, record.Reason = time.Now(), result.Winner, result.Annulled, result.Reason
	t.hall.save(record, members, func(saved store.Match, err error) {
		if result.Unsaved = err != nil; err == nil && saved.Rated {
			for _, entrant := range saved.Players {
				result.Before[entrant.Side], result.After[entrant.Side] = entrant.Before, entrant.After
			}
		}
		if t.do(func() error { t.reveal(); t.conclude(result, what); return nil }) != nil {
			_ = t.do(func() error { t.conclude(result, event); return nil }) // with the last views that worked
		}
	})
}

func (t *table) reveal() {
	if t.match != nil {
		t.match.Reveal()
		t.look()
	}
}

func (t *table) conclude(result Result, what news) {
	t.phase, t.result, t.saving, t.journaled, t.botAt = Over, &result, false, false, time.Time{}
	for _, s := range t.seats {
		if s != nil && !s.isBot() {
			s.left, s.awayUntil = s.chair == nil, time.Time{}
			t.hall.unclaim(s.player, t)
		}
	}
	t.closeIfDeserted()
	t.publish(what)
}

// Save stores the result of a match played at a [Venue] and then calls done, on another goroutine.
// Visitors holds the session of each of the match's players in order, or nil where there is none.
func (h *Hall) Save(match store.Match, visitors []*Visitor, done func(saved store.Match, err error)) {
	members := make([]*member, len(visitors))
	for i, v := range visitors {
		if v != nil {
			members[i] = v.member
		}
	}
	h.save(match, members, done)
}

func (h *Hall) save(match store.Match, members []*member, done func(store.Match, error)) {
	h.work.Add(1)
	h.Store().Finish(match, func(saved store.Match, err error) {
		defer h.work.Done()
		if err != nil {
			h.config.Log.Error("result not saved", "match", match.ID, "game", match.Game, "error", err)
		} else {
			h.config.Log.Info("match ended", "match", match.ID, "game", match.Game, "reason", match.Reason, "annulled", match.Annulled)
			h.credit(saved, members)
		}
		done(saved, err)
	})
}

// credit brings the profiles of those online up to date with a saved match.
func (h *Hall) credit(match store.Match, members []*member) {
	if match.Annulled {
		return
	}
	for i, entrant := range match.Players {
		switch entrant.Kind {
		case store.KindAccount:
			h.mu.Lock()
			if m := h.accounts[entrant.ID]; m != nil {
				if standing, err := h.Store().Standing(entrant.ID, match.Game); err != nil {
					h.config.Log.Error("standing not read", "error", err)
				} else {
					m.setStanding(match.Game, standing)
				}
			}
			h.mu.Unlock()
		case store.KindGuest: // its record lasts as long as its visit
			if i < len(members) && members[i] != nil {
				members[i].setStanding(match.Game, members[i].profile.Load().Standings[match.Game].After(match, entrant))
			}
		}
	}
	if match.Rated {
		h.loadLeaders(match.Game)
	}
}
