package hall

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/games"
	"parlor/store"
)

// restartGrace is the least time that players have to find the server again after a restart.
const restartGrace = 15 * time.Minute

// restore sets up a table for each match in the journal, with full clocks and everyone away.
func (h *Hall) restore() error {
	matches, err := h.Store().Unfinished()
	if err != nil {
		return fmt.Errorf("reading unfinished matches: %w", err)
	}
	// The newest goes first: a player has two in the journal if the result of the older was not saved.
	for _, record := range slices.Backward(matches) {
		if err := h.restoreTable(record); err != nil {
			h.config.Log.Warn("match not resumed", "match", record.ID, "error", err)
			record.Ended, record.Winner, record.Annulled, record.Reason = time.Now(), games.Nobody, true, "it could not resume"
			h.save(record, nil, func(store.Match, error) {})
		}
	}
	return nil
}

func (h *Hall) restoreTable(record store.Match) error {
	game, err := h.Game(record.Game)
	if err != nil {
		return err
	}
	t := h.newTable(game, record.ID, record.Variant)
	t.code, t.journaled, t.random = record.Code, true, h.Random(record.Game)
	for _, entrant := range record.Players {
		if h.tableOf(entrant.ID) != nil {
			return errors.New("a player has a newer match")
		}
		s := botSeat(entrant.Level)
		if entrant.Kind != store.KindBot {
			s = &seat{player: entrant.Player, clock: newClock(h.config.Grace)}
			s.awayUntil = time.Now().Add(max(restartGrace, h.config.Grace))
		}
		t.seats[entrant.Side] = s
	}
	return t.do(func() error {
		match, err := games.Replay(game, record.Setup, record.Steps)
		if err != nil {
			return err
		}
		t.begin(record, match)
		for _, entrant := range record.Players {
			h.claim(entrant.Player, t)
		}
		h.Open(t)
		return nil
	})
}
