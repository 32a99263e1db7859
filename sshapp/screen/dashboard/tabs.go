package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/census"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// recordsFresh is long, since each reading goes through every record of the game.
const recordsFresh = 15 * time.Second

func matches(app *screen.App) *sheet[hall.Listing] {
	type row = hall.Listing
	return &sheet[row]{
		columns: []column[row]{
			{
				title: "#", width: 7, style: look.Dim,
				text:    func(m row) string { return fmt.Sprint(m.ID) },
				compare: func(a, b row) int { return cmp.Compare(a.ID, b.ID) },
			},
			{title: "GAME", width: 10, text: func(m row) string { return m.Game }},
			{title: "PLAYERS", text: row.Name},
			{title: "STATE", width: 18, style: look.Gold.Fg(), text: state},
			elapsed("AGE", func(m row) time.Time { return m.Started }),
		},
		read:  func(context.Context) ([]row, error) { return census.Listings(app.Visitor.Hall()), nil },
		fresh: liveFresh,
		words: func(m row) string {
			words := []string{m.Name(), m.Game, state(m), fmt.Sprint("#", m.ID)}
			for _, player := range m.Players {
				words = append(words, player.Label())
			}
			return strings.Join(words, " ")
		},
		same:  func(a, b row) bool { return a.ID == b.ID },
		watch: app.Watch,
		empty: "No match is under way.",
	}
}

func state(m hall.Listing) string {
	if m.Private() {
		return "private, " + census.State(m)
	}
	return census.State(m)
}

func people(app *screen.App) *sheet[hall.Presence] {
	type row = hall.Presence
	return &sheet[row]{
		columns: []column[row]{
			{title: "NAME", width: 17, text: func(p row) string { return p.Player.Label() }},
			{title: "VIA", width: 10, style: look.Mine.Fg(), text: func(p row) string { return p.Transport }},
			{title: "DOING", text: census.Doing},
			{
				title: "ADDRESS", width: 15, style: look.Dim,
				text:    func(p row) string { return p.Addr.String() },
				compare: func(a, b row) int { return a.Addr.Compare(b.Addr) },
			},
			elapsed("FOR", func(p row) time.Time { return p.Since }),
		},
		read:  func(context.Context) ([]row, error) { return app.Visitor.Hall().People(), nil },
		fresh: liveFresh,
		words: func(p row) string {
			return strings.Join([]string{p.Player.Label(), p.Transport, p.Addr.String(), census.Doing(p)}, " ")
		},
		same:  func(a, b row) bool { return a.Player == b.Player && a.Since.Equal(b.Since) },
		empty: "Nobody is online.",
	}
}

// record is a player's standing, with the name in the form that sorts.
type record struct {
	store.Standing
	id          store.PlayerID
	name, lower string
}

func records(app *screen.App, game games.Info) *sheet[*record] {
	type row = *record
	count := func(title string, width int, style term.Style, of func(row) int) column[row] {
		return column[row]{
			title: title, width: width, figure: true, style: style,
			text:    func(r row) string { return strconv.Itoa(of(r)) },
			compare: func(a, b row) int { return cmp.Compare(of(a), of(b)) },
		}
	}
	return &sheet[row]{
		columns: []column[row]{
			{
				title:   "NAME",
				text:    func(r row) string { return r.name },
				compare: func(a, b row) int { return strings.Compare(a.lower, b.lower) },
			},
			count("WON", 6, look.Good.Fg(), func(r row) int { return r.People.Won }),
			count("LOST", 6, look.Bad.Fg(), func(r row) int { return r.People.Lost }),
			count("DRAWN", 6, 0, func(r row) int { return r.People.Drawn }),
			{
				title: "WIN%", width: 6, figure: true,
				text:    func(r row) string { return fmt.Sprintf("%.1f", r.People.WinPercent()) },
				compare: func(a, b row) int { return cmp.Compare(a.People.WinPercent(), b.People.WinPercent()) },
			},
			{
				title: "RATING", width: 7, figure: true, style: look.Gold.Fg(),
				text:    func(r row) string { return screen.RatingText(r.Rating) },
				compare: func(a, b row) int { return cmp.Compare(a.Rating.Value, b.Rating.Value) },
			},
			count("PRACTICE", 9, look.Dim, func(r row) int { return r.Practice.Played() }),
		},
		wanted: query{by: 1},
		read: func(ctx context.Context) (rows []row, _ error) {
			for ranked, err := range app.Visitor.Hall().Store().Records(game.Name) {
				if err := cmp.Or(err, ctx.Err()); err != nil {
					return nil, err
				}
				name := ranked.Player.Label()
				rows = append(rows, &record{ranked.Standing, ranked.Player.ID, name, strings.ToLower(name)})
			}
			return rows, nil
		},
		fresh: recordsFresh,
		words: func(r row) string { return r.lower },
		same:  func(a, b row) bool { return a.id == b.id },
		empty: "Nobody has a result at " + game.Title + " yet.",
	}
}

// elapsed is a column of how long ago something began.
func elapsed[T any](title string, began func(T) time.Time) column[T] {
	return column[T]{
		title: title, width: 7, figure: true, style: look.Dim,
		text: func(row T) string {
			if began(row).IsZero() {
				return ""
			}
			return age(began(row))
		},
		compare: func(a, b T) int { return began(b).Compare(began(a)) },
	}
}
