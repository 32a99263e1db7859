package pitch

import (
	"fmt"
	"strings"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/stadium"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const (
	summaryWidth = 60
	scorerRows   = 3 // of each team
)

// drawSummary shows how a match ended, to the person in a place or to a watcher.
func drawSummary(c term.Canvas, view *stadium.View, me football.Place) {
	result := view.Result
	lines := []string{fmt.Sprintf("RED %d - %d BLUE", view.Score[football.Red], view.Score[football.Blue])}
	if len(view.Goals) > 0 {
		lines = append(lines, "")
	}
	for team := range games.Seat(2) {
		lines = append(lines, scorers(view.Goals, team)...)
	}
	switch {
	case result.Annulled:
		lines = append(append(lines, ""), look.Wrap("It counts for nobody: "+result.Reason+".", summaryWidth)...)
	case me == football.NoPlace:
	case !result.Counts[me]:
		lines = append(lines, "", "You were not on for long enough to get a result.")
	case result.Unsaved:
		lines = append(lines, "", "The result could not be saved.")
	}
	again := look.Hint{Key: "enter", Does: "play again"}
	if me == football.NoPlace {
		again.Does = "watch another"
	}
	look.Dialog(c, verdict(result, me.Team()), lines, again, look.Hint{Key: "q", Does: "back to the lobby"})
}

func verdict(result *stadium.Result, team games.Seat) string {
	switch {
	case result.Annulled:
		return "Match annulled"
	case result.Winner == games.Nobody:
		return "Full time: a draw"
	case result.Winner == team:
		return "Full time: you win!"
	case team.Seated():
		return "Full time: you lose"
	}
	return "Full time: " + football.TeamName(result.Winner) + " wins"
}

// scorers lists who scored for a team and when, in the order of their first goals.
func scorers(goals []football.Goal, team games.Seat) []string {
	var names []string
	times := map[string][]string{}
	for _, goal := range goals {
		if goal.Team != team {
			continue
		}
		name, at := scorer(goal.Name, goal.Own), seconds(goal.Time)
		if times[name] == nil {
			names = append(names, name)
		}
		times[name] = append(times[name], fmt.Sprintf("%d:%02d", at/60, at%60))
	}
	if len(names) == 0 {
		return nil
	}
	for i, name := range names {
		names[i] += " at " + strings.Join(times[name], ", ")
	}
	rows := look.Wrap(football.TeamName(team)+": "+strings.Join(names, "; "), summaryWidth)
	if len(rows) > scorerRows {
		rows = append(rows[:scorerRows-1], rows[scorerRows-1]+" …")
	}
	return rows
}
