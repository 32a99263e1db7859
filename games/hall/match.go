package hall

import (
	"errors"
	"fmt"
	"slices"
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
		s.rematch, s.unaware = false, s.chair == nil && !s.isBot()
		s.clock = newClock(t.hall.config.Grace)
		if s.unaware || s.holding {
			s.awaySince, s.awayUntil = record.Started, record.Started.Add(t.hall.config.Grace)
		}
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
	t.begin(record, match)
	if t.journaled = resumable; resumable {
		t.hall.Store().Begin(record)
	}
}

// begin puts a match in play, new or restored.
func (t *table) begin(record store.Match, match games.Match) {
	t.position = look(match)
	t.record, t.match, t.phase = record, match, Playing
	for _, s := range t.seats {
		if s != nil && s.isBot() {
			s.bot = bot{level: s.level, seed: t.random.Uint64()}
		}
	}
	t.advance(games.Nobody, event)
}

func (t *table) inPlay() error {
	switch {
	case t.phase == Over || t.saving:
		return games.ErrOver
	case t.closed:
		return ErrClosing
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
	step, next := games.Step{Seat: seat, Move: move}, look(t.match)
	t.record.Steps = append(t.record.Steps, step)
	switch {
	case next.status.Over:
		t.finish(Result{Winner: next.status.Winner, Reason: next.status.Reason}, moved)
	case len(t.record.Steps) >= maxMoves:
		t.finish(annulment("it went on too long"), moved)
	default:
		if t.journaled {
			t.hall.Store().Append(t.id, step)
		}
		t.position = next
		t.advance(seat, moved)
	}
	return nil
}

// advance starts the clocks and bots of the seats that are now due, and tells everyone.
func (t *table) advance(mover games.Seat, what news) {
	if t.seats[1] != nil { // alone, nobody is kept waiting
		for i, s := range t.seats {
			s.wind(t.status.Due[i] && !s.isBot(), games.Seat(i) == mover, t.hall.config.TurnTime)
		}
	}
	t.runClocks()
	t.publish(what)
}

func (t *table) forfeit(loser games.Seat, reason string) {
	t.finish(Result{Winner: loser.Other(), Reason: reason}, event)
}

func annulment(reason string) Result {
	return Result{Winner: games.Nobody, Annulled: true, Early: true, Reason: reason}
}

// annul ends whatever the table is doing, so that it counts for nobody.
func (t *table) annul(reason string) {
	switch err := t.inPlay(); {
	case err == nil:
		t.finish(annulment(reason), event)
	case errors.Is(err, errNotStarted):
		t.conclude(annulment(reason), event)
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
		result := resultOf(saved)
		result.Unsaved = err != nil
		if t.do(func() error { t.reveal(); t.conclude(result, what); return nil }) != nil {
			_ = t.do(func() error { t.conclude(result, event); return nil }) // with the last views that worked
		}
	})
}

func (t *table) reveal() {
	if t.match != nil {
		t.match.Reveal()
		t.position = look(t.match)
	}
}

func (t *table) conclude(result Result, what news) {
	t.phase, t.result, t.saving, t.journaled, t.botAt = Over, &result, false, false, time.Time{}
	for i, s := range t.seats {
		if s == nil || s.isBot() {
			continue
		}
		s.left, s.awayUntil = s.chair == nil, time.Time{}
		t.noteAbsence(games.Seat(i))
		t.hall.unclaim(s.player, t)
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
	release := h.detain()
	h.Store().Finish(match, func(saved store.Match, err error) {
		defer release()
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
					m.editStanding(match.Game, func(store.Standing) store.Standing { return standing })
				}
			}
			h.mu.Unlock()
		case store.KindGuest: // its record lasts as long as its visit
			if i < len(members) && members[i] != nil {
				members[i].editStanding(match.Game, func(s store.Standing) store.Standing { return s.After(match, entrant) })
			}
		}
	}
	if slices.ContainsFunc(match.Players, func(e store.Entrant) bool { return e.Kind == store.KindAccount }) {
		h.forgetLeaders(match.Game, match.Rated)
	}
}
