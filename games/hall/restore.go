package hall

import (
	"errors"
	"fmt"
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
	for _, record := range matches {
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
	match, err := games.Replay(game, record.Setup, record.Steps)
	if err != nil {
		return err
	}
	t := h.newTable(game, record.ID, record.Variant)
	t.code, t.journaled, t.random = record.Code, true, h.Random(record.Game)
	for _, entrant := range record.Players {
		if entrant.Kind == store.KindBot {
			t.seats[entrant.Side] = botSeat(entrant.Level)
			continue
		}
		// A player who left one match for another has two in the journal if the first result was not saved.
		if h.tableOf(entrant.ID) != nil {
			return errors.New("a player has another match")
		}
		t.seats[entrant.Side] = &seat{
			player: entrant.Player, request: Request{Game: record.Game, Variant: record.Variant},
			clock: clock{spare: awayLimit * h.config.Grace, awayUntil: time.Now().Add(max(restartGrace, h.config.Grace))},
		}
	}
	return t.do(func() error {
		for _, entrant := range record.Players {
			h.claim(entrant.Player, t)
		}
		t.begin(record, match)
		h.Open(t)
		return nil
	})
}
