package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parlor/games/hall"
	"parlor/sshapp/report"
	"parlor/sshapp/screen"
	"parlor/store"
)

// shortestCode tells a mistyped game from a code.
const shortestCode = 12

type watch struct {
	Match string `arg:"" help:"A match's number, a game, or a private table's code."`
	Lines
}

func (c watch) Run(s *Session) error {
	id, notNumber := strconv.ParseUint(strings.TrimPrefix(c.Match, "#"), 10, 64)
	game, notGame := s.Game(c.Match)
	if notNumber != nil && notGame != nil {
		if len(c.Match) < shortestCode {
			return notGame
		}
		return c.atTable(s, func(visitor *hall.Visitor) (*hall.Chair, error) { return visitor.WatchPrivate(c.Match) })
	}
	matches := publicMatches(s)
	i := slices.IndexFunc(matches, func(match hall.Listing) bool {
		return match.ID == store.MatchID(id) || game != nil && match.Game == game.Info.Name && match.Phase == hall.Playing
	})
	var match hall.Listing
	switch {
	case game != nil && game.Arena != nil:
		match.Game = game.Info.Name
	case i >= 0:
		match = matches[i]
	case game != nil:
		return fmt.Errorf("nobody is playing %s just now", game.Info.Name)
	default:
		return fmt.Errorf("no public match %d is under way; if it has finished, try replay %[1]d", id)
	}
	if c.fullScreen(s) {
		return s.Show(func(app *screen.App) error { return app.Watch(match) })
	}
	if _, err := s.Hall.Game(match.Game); err != nil {
		return s.needsScreen("watch " + c.Match)
	}
	return c.atTable(s, func(visitor *hall.Visitor) (*hall.Chair, error) { return visitor.Watch(match.ID) })
}

func publicMatches(s *Session) []hall.Listing {
	return slices.DeleteFunc(s.Hall.Listings(), func(match hall.Listing) bool { return match.Private })
}

type live struct{ report.Format }

func (c live) Run(s *Session) error {
	if _, err := s.Pass(); err != nil {
		return err
	}
	return c.List(s.Out, []string{"id", "game", "match", "phase", "state"}, report.Of(publicMatches(s), func(match hall.Listing) report.Row {
		return report.Row{match.ID, match.Game, match.Name(), match.Phase, match.Progress}
	}))
}

type replay struct {
	ID   store.MatchID `arg:"" help:"The match's number, as history shows it."`
	Code string        `arg:"" optional:"" help:"The table's code, for a private match of others."`
	Lines
}

func (c replay) Run(s *Session) error {
	if c.fullScreen(s) {
		return s.Show(func(app *screen.App) error { return app.Replay(c.ID, c.Code) })
	}
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	record, err := visitor.Replay(c.ID, c.Code)
	if err != nil {
		return err
	}
	return s.plain(c.JSON).Replay(record)
}
