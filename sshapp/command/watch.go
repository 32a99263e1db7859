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
	visitor, err := s.Enter()
	if err != nil {
		return err
	}
	match, err := c.find(s, visitor)
	if err != nil {
		return err
	}
	if c.fullScreen(s) {
		return s.Show(func(app *screen.App) error { return app.Watch(match) })
	}
	return c.follow(s, match.Game, "watch "+c.Match, func(visitor *hall.Visitor) (*hall.Chair, error) { return visitor.Watch(match) })
}

func (c watch) find(s *Session, visitor *hall.Visitor) (hall.Listing, error) {
	id, notNumber := strconv.ParseUint(strings.TrimPrefix(c.Match, "#"), 10, 64)
	game, notGame := s.Game(c.Match)
	switch {
	case notGame == nil && game.Arena != nil:
		return hall.Listing{Game: game.Info.Name}, nil
	case notGame == nil || notNumber == nil:
	case len(c.Match) < shortestCode:
		return hall.Listing{}, notGame
	default:
		return visitor.Lookup(c.Match)
	}
	for _, match := range publicMatches(s) {
		if match.ID == store.MatchID(id) || notGame == nil && match.Game == game.Info.Name && match.Phase == hall.Playing {
			return match, nil
		}
	}
	if notGame == nil {
		return hall.Listing{}, fmt.Errorf("nobody is playing %s just now", game.Info.Name)
	}
	return hall.Listing{}, fmt.Errorf("no public match %d is under way; if it has finished, try replay %[1]d", id)
}

func publicMatches(s *Session) []hall.Listing {
	return slices.DeleteFunc(s.Hall.Listings(), hall.Listing.Private)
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
