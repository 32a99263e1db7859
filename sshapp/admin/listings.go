package admin

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"parlor/games/hall"
	"parlor/sshapp/census"
	"parlor/sshapp/command"
	"parlor/sshapp/report"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/dashboard"
	"parlor/store"
)

type overview struct{}

func (overview) Run(s *command.Session, desk *Desk, parsed *kong.Context) error {
	if s.Terminal == nil {
		_, _ = fmt.Fprintf(s.Err, "Without a terminal, here are the stats. The dashboard is: ssh -t %s admin\n", s.Dial)
		return stats{}.Run(s, desk)
	}
	record(s, "dashboard")
	return whileAllowed(s, parsed, func() error {
		return s.Show(func(app *screen.App) error {
			app.Visitor.SetDoing("at the dashboard")
			app.Push(dashboard.New(app, desk.opened, &desk.hour))
			return nil
		})
	})
}

type stats struct{ report.Format }

func (c stats) Run(s *command.Session, desk *Desk) error {
	stored, err := s.Hall.Store().Counts()
	if err != nil {
		return err
	}
	connections, games, err := desk.server.Dominoes()
	if err != nil {
		return err
	}
	var facts []report.Fact
	add := func(name string, value any) { facts = append(facts, report.Fact{Name: name, Value: value}) }
	now, uptime := census.Take(s.Hall), time.Since(desk.opened)
	add("started", desk.opened)
	if c.JSON || c.CSV {
		add("uptime_seconds", int(uptime.Seconds()))
	} else {
		add("uptime", span(uptime))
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
		return report.Row{match.ID, match.Game, labels, match.Phase, census.State(match), match.Private(), match.Watchers, match.Started}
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

type players struct {
	All bool `help:"List every stored account, online or not."`
	report.Format
}

func (c players) Run(s *command.Session) error {
	people := s.Hall.People()
	if c.All {
		online := map[store.PlayerID]bool{}
		for _, presence := range people {
			online[presence.Player.ID] = true
		}
		return c.List(s.Out, []string{"name", "online", "created", "keys"}, rowsOf(s.Hall.Store().Accounts(), func(account store.Account) report.Row {
			return report.Row{account.Name, online[account.ID], account.Created, account.Keys}
		}))
	}
	slices.SortFunc(people, func(a, b hall.Presence) int {
		return cmp.Or(strings.Compare(a.Player.Label(), b.Player.Label()), a.Since.Compare(b.Since))
	})
	columns := []string{"name", "kind", "transport", "address", "doing", "since", "key"}
	return c.List(s.Out, columns, report.Of(people, func(p hall.Presence) report.Row {
		return report.Row{p.Player.Label(), p.Player.Kind, p.Transport, p.Addr, census.Doing(p), p.Since, p.Key}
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
