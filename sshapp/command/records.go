package command

import (
	"fmt"
	"math"

	"parlor/sshapp/report"
	"parlor/sshapp/screen"
	"parlor/store"
)

const maxListed = 1000

// Count is the flags of a listing that shows only its first rows.
type Count struct {
	Limit int `default:"20" help:"How many rows, up to 1000."`
	report.Format
}

// Validate is called by kong.
func (c Count) Validate() error {
	if c.Limit < 1 || c.Limit > maxListed {
		return fmt.Errorf("--limit must be from 1 to %d", maxListed)
	}
	return nil
}

// Rating returns a rating for a report: a whole number, or nil before the first rated match.
func Rating(rating store.Rating) any {
	if rating.Matches == 0 {
		return nil
	}
	return int(math.Round(rating.Value))
}

type top struct {
	Game string `arg:"" help:"One of ${games}."`
	Count
}

func (c top) Run(s *Session) error {
	game, err := s.Game(c.Game)
	if err != nil {
		return err
	}
	if game.Arena != nil {
		return fmt.Errorf("%s is a team game, and is not rated; records shows your own results", game.Info.Name)
	}
	if _, err := s.Pass(); err != nil {
		return err
	}
	leaders, err := s.Hall.Store().Top(game.Info.Name, c.Limit)
	if err != nil {
		return err
	}
	rank := 0
	columns := []string{"rank", "name", "rating", "provisional", "won", "lost", "drawn"}
	return c.List(s.Out, columns, report.Of(leaders, func(leader store.Ranked) report.Row {
		rank++
		rating, record := leader.Standing.Rating, leader.Standing.People
		return report.Row{rank, leader.Player.Name, Rating(rating), rating.Provisional(), record.Won, record.Lost, record.Drawn}
	}))
}

type history struct {
	Game string `arg:"" optional:"" help:"Only this game."`
	Count
}

func (c history) Run(s *Session) error {
	if c.Game != "" {
		game, err := s.Game(c.Game)
		if err != nil {
			return err
		}
		c.Game = game.Info.Name
	}
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	id := visitor.Player().ID
	matches, err := s.Hall.Store().History(id, c.Game, c.Limit)
	if err != nil {
		return err
	}
	columns := []string{"id", "ended", "game", "result", "against", "rating", "reason"}
	return c.List(s.Out, columns, report.Of(matches, func(match store.Match) report.Row {
		me := screen.Sum(match, id)
		return report.Row{match.ID, match.Ended, match.Game, me.Outcome, me.Against, Rating(me.After), match.Reason}
	}))
}

type records struct{ report.Format }

func (c records) Run(s *Session) error {
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	columns := []string{"game", "won", "lost", "drawn", "win_percent", "rating", "practice_won", "practice_lost"}
	return c.List(s.Out, columns, report.Of(s.Screens.Games, func(game screen.Game) report.Row {
		standing := visitor.Profile().Standings[game.Info.Name]
		people, practice := standing.People, standing.Practice
		return report.Row{
			game.Info.Name, people.Won, people.Lost, people.Drawn, report.Tenths(people.WinPercent()),
			Rating(standing.Rating), practice.Won, practice.Lost,
		}
	}))
}
