package screen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

const (
	recentMatches = 50
	chartWidth    = 14
)

// profile is the player's records, rating charts and recent matches.
type profile struct {
	app     *App
	matches []store.Match
	charts  map[string]string
	list    look.List
}

func newProfile(app *App) *profile {
	p := &profile{app: app, charts: map[string]string{}}
	me, db := app.Visitor.Profile(), app.Visitor.Hall().Store()
	if !me.Saved {
		return p
	}
	var err error
	p.matches, err = db.History(me.Player.ID, "", recentMatches)
	app.Warn(err)
	for game, standing := range me.Standings {
		if standing.Rating.Matches > 0 {
			matches, err := db.History(me.Player.ID, game, recentMatches)
			app.Warn(err)
			p.charts[game] = ratingChart(matches, me.Player.ID)
		}
	}
	return p
}

// ratingChart draws a player's rating through matches, which are given newest first.
func ratingChart(matches []store.Match, id store.PlayerID) string {
	var ratings []float64
	for _, match := range slices.Backward(matches) {
		if me := Sum(match, id); match.Rated {
			if len(ratings) == 0 {
				ratings = append(ratings, me.Before.Value)
			}
			ratings = append(ratings, me.After.Value)
		}
	}
	return look.Sparkline(ratings[max(len(ratings)-chartWidth, 0):])
}

// Summary is a stored match as one of its players would tell it.
type Summary struct {
	store.Entrant
	Outcome string // "won", "lost", "drawn" or "annulled"
	Against string // empty for a match played alone
}

// Sum returns the summary of a match for the player with that ID.
func Sum(match store.Match, id store.PlayerID) Summary {
	var s Summary
	if i := slices.IndexFunc(match.Players, func(e store.Entrant) bool { return e.ID == id }); i >= 0 {
		s.Entrant = match.Players[i]
	}
	var others []string
	for _, entrant := range match.Players {
		if entrant.Side != s.Side {
			others = append(others, entrant.Label())
		}
	}
	s.Against = strings.Join(others, ", ")
	s.Outcome = (&hall.Result{Winner: match.Winner, Annulled: match.Annulled}).Outcome(s.Side)
	return s
}

func (p *profile) Update(msg tea.Msg) tea.Cmd {
	switch key := look.Key(msg); {
	case key == "q", key == "esc":
		p.app.Pop()
	case key == "a":
		p.app.Push(newAccount(p.app))
	case p.list.Update(msg, len(p.matches)):
		p.app.Warn(p.app.Replay(p.matches[p.list.At].ID, ""))
	}
	return nil
}

func (p *profile) Draw(c term.Canvas) {
	me := p.app.Visitor.Profile()
	page := look.Frame(c, "My profile", me.Player.Name, look.Hint{Key: "↑↓", Does: "choose"}, look.Hint{Key: "enter", Does: "replay"},
		look.Hint{Key: "a", Does: "settings"}, look.Hint{Key: "q", Does: "back"})
	_, height := page.Size()
	page = page.Middle(76, height-2)
	page.Text(2, 0, "GAME          WON  LOST DRAWN  WIN%   PRACTICE     RATING", look.Heading)
	y := 1
	for _, game := range p.app.Config.Games {
		standing := me.Standings[game.Info.Name]
		people, practice := standing.People, standing.Practice
		page.Text(2, y, game.Info.Title, term.Bold)
		page.Text(13, y, fmt.Sprintf("%6d%6d%6d%5.0f%%", people.Won, people.Lost, people.Drawn, people.WinPercent()), 0)
		page.Text(40, y, fmt.Sprintf("won %d/%d", practice.Won, practice.Played()), look.Dim)
		page.Text(53, y, RatingText(standing.Rating), look.Gold.Fg()|term.Bold)
		page.Text(60, y, p.charts[game.Info.Name], look.Gold.Fg())
		y++
	}
	page.Text(2, y+1, "RECENT MATCHES", look.Heading)
	switch {
	case me.Player.Kind == store.KindGuest:
		page.Text(2, y+2, "A guest's record lasts one visit. To keep it all, connect with an SSH key.", 0)
	case len(p.matches) == 0:
		page.Text(2, y+2, "None yet. Each match that you finish can be replayed from here.", 0)
	}
	p.list.Draw(page.Sub(0, y+2, 76, height-y-4), len(p.matches), true, func(row term.Canvas, i int, style term.Style) {
		p.drawMatch(row, p.matches[i], style)
	})
}

func (p *profile) drawMatch(row term.Canvas, match store.Match, style term.Style) {
	summary := Sum(match, p.app.Visitor.Player().ID)
	if game, err := p.app.Config.Game(match.Game); err == nil {
		row.Text(0, 0, game.Info.Title, style)
	}
	color := look.Muted
	switch summary.Outcome {
	case "won":
		color = look.Good
	case "lost":
		color = look.Bad
	}
	row.Text(13, 0, summary.Outcome, color.Fg())
	against := "alone"
	if summary.Against != "" {
		against = "v " + summary.Against
	}
	row.Text(22, 0, look.Clip(against, 21), 0)
	if match.Rated {
		row.Text(44, 0, fmt.Sprintf("%+.0f", math.Round(summary.After.Value)-math.Round(summary.Before.Value)), color.Fg())
	}
	row.Text(50, 0, fmt.Sprintf("%s  #%d", match.Ended.UTC().Format("02 Jan 15:04"), match.ID), look.Dim)
}
