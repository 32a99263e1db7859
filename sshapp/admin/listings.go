package admin

import (
	"iter"
	"time"

	"parlor/games/hall"
	"parlor/sshapp/admin/census"
	"parlor/sshapp/command"
	"parlor/sshapp/report"
	"parlor/store"
)

type stats struct{ report.Format }

func (c stats) Run(s *command.Session, desk *Desk) error {
	stored, err := s.Hall.Store().Counts()
	if err != nil {
		return err
	}
	connections, games, err := desk.Dominoes()
	if err != nil {
		return err
	}
	var facts []report.Fact
	add := func(name string, value any) { facts = append(facts, report.Fact{Name: name, Value: value}) }
	now, uptime := census.Take(s.Hall), time.Since(desk.Opened).Round(time.Second)
	add("started", desk.Opened)
	if c.JSON || c.CSV {
		add("uptime_seconds", int(uptime.Seconds()))
	} else {
		add("uptime", uptime)
	}
	add("online", now.Online.Total())
	add("online_"+census.SSH, now.Online[census.SSH])
	for _, game := range s.Screens.Games {
		add("online_"+game.Info.Name+"_port", now.Online[game.Info.Name])
	}
	add("matches", now.Playing.Total())
	add("tables_waiting", now.Waiting.Total())
	add("matches_finished", stored.Matches)
	add("accounts", stored.Accounts)
	add("bans", len(s.Hall.Bans()))
	add("dominoes_connections", connections)
	add("dominoes_games", games)
	add("dominoes_users", stored.Users)
	return c.Facts(s.Out, facts...)
}

type matches struct{ report.Format }

func (c matches) Run(s *command.Session) error {
	columns := []string{"id", "game", "players", "phase", "state", "private", "watchers", "started"}
	return c.List(s.Out, columns, report.Of(census.Listings(s.Hall), func(match hall.Listing) report.Row {
		labels := make([]string, len(match.Players))
		for i, player := range match.Players {
			labels[i] = player.Label()
		}
		return report.Row{match.ID, match.Game, labels, match.Phase, match.Progress, match.Private, match.Watchers, match.Started}
	}))
}

type history struct {
	Game string `arg:"" help:"One of ${games}."`
	report.Format
}

func (c history) Run(s *command.Session) error {
	game, err := s.Game(c.Game)
	if err != nil {
		return err
	}
	columns := []string{"name", "won", "lost", "win_percent", "drawn", "rating", "kind", "practice_won", "practice_lost"}
	return c.List(s.Out, columns, rowsOf(s.Hall.Store().Records(game.Info.Name), func(ranked store.Ranked) report.Row {
		people, practice := ranked.Standing.People, ranked.Standing.Practice
		return report.Row{
			ranked.Player.Label(), people.Won, people.Lost, report.Tenths(people.WinPercent()), people.Drawn,
			command.Rating(ranked.Standing.Rating), ranked.Player.Kind, practice.Won, practice.Lost,
		}
	}))
}

// rowsOf is [report.Of] for what the store streams.
func rowsOf[T any](items iter.Seq2[T, error], row func(T) report.Row) report.Rows {
	return func(yield func(report.Row, error) bool) {
		for item, err := range items {
			if !yield(row(item), err) {
				return
			}
		}
	}
}
