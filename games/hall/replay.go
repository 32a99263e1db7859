package hall

import (
	"errors"
	"fmt"

	"parlor/games"
	"parlor/store"
)

// Replay is a finished turn-based match, with its secrets open.
type Replay struct {
	Match  store.Match
	Seat   games.Seat   // the side that it is seen from: the viewer's own, or games.Nobody
	Views  []games.View // the deal, and then one per move
	Names  games.Names
	Result Result
}

// Replay returns a finished match. A private one is only for its players, or with its code.
func (v *Visitor) Replay(id store.MatchID, code string) (*Replay, error) {
	record, err := v.hall.Store().Match(id)
	missing := fmt.Errorf("there is no finished match %d that you may see; a private one needs its code", id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, missing
	} else if err != nil {
		return nil, err
	}
	replay := &Replay{Match: record, Seat: games.Nobody, Result: resultOf(record)}
	for _, entrant := range record.Players {
		replay.Names[entrant.Side] = entrant.Label()
		if entrant.ID != "" && entrant.ID == v.Player().ID {
			replay.Seat = entrant.Side
		}
	}
	if record.Code != "" && !replay.Seat.Seated() && readCode(code) != record.Code {
		return nil, v.wrongGuess(missing)
	}
	game, err := v.hall.Game(record.Game)
	if err != nil {
		return nil, fmt.Errorf("match %d is %s, of which only the result is kept", id, record.Game)
	}
	match, err := game.Start(record.Setup)
	if err != nil {
		return nil, err
	}
	match.Reveal()
	replay.Views = append(replay.Views, match.View(replay.Seat))
	for _, step := range record.Steps {
		if err := match.Apply(step.Seat, step.Move); err != nil {
			return nil, fmt.Errorf("match %d does not replay: %w", id, err)
		}
		replay.Views = append(replay.Views, match.View(replay.Seat))
	}
	return replay, nil
}
