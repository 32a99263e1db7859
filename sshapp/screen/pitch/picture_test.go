package pitch

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games/football"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

type canvas = term.Canvas

// drawing is a model that only draws.
type drawing func(canvas)

func (drawing) Update(tea.Msg) tea.Cmd { return nil }
func (d drawing) Draw(c canvas)        { d(c) }

func show(t *testing.T, width, height int, draw drawing) *termtest.Screen {
	return termtest.Start(t, width, height, look.Palette(), nil, draw)
}

func drawn(t *testing.T, width, height int, picture Picture) string {
	return show(t, width, height, func(c canvas) { picture.Draw(c).Text(0, minChat-1, "below", 0) }).Wait("below")
}

func TestWholePitchFitsAndIsOneToOneWhereThereIsRoom(t *testing.T) {
	for _, c := range []struct {
		pitch                     football.Pitch
		width, height, cols, rows int
	}{
		{football.CoursePitch(), 80, 23, 75, 19},
		{football.CoursePitch(), 100, 29, 95, 25},
		{football.CoursePitch(), 119, 29, 115, 25},
		{football.CoursePitch(), 200, 60, 115, 25},
		{football.Pitch{Width: 40, Height: 12}, 80, 23, 40, 12},
		{football.Pitch{Width: 500, Height: 200}, 80, 23, 75, 19},
	} {
		scene := must(football.New(football.Settings{Open: true, Pitch: c.pitch})).Scene()
		text := drawn(t, c.width, c.height, Picture{Scene: scene, Me: football.NoPlace})
		lines := text[strings.Index(text, "┌"):strings.LastIndex(text, "┘")]
		top, _, _ := strings.Cut(lines, "┐")
		if cols, rows := len([]rune(top))+1, strings.Count(lines, "\n")+1; cols != c.cols || rows != c.rows || !strings.Contains(lines, "●") {
			t.Errorf("%v in %dx%d is drawn %dx%d:\n%s", c.pitch, c.width, c.height, cols, rows, text)
		}
	}
}

func TestScalingNeverHidesACarriedBall(t *testing.T) {
	scene := must(football.New(football.Settings{Open: true})).Scene()
	f := field{pitch: scene.Pitch, cols: 75, rows: 19}
	for n := range 113 * 23 {
		cell := football.Cell{X: 1 + n%113, Y: 1 + n/113}
		at := football.Point{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}
		scene.Players[0].Cell, scene.Players[0].At = cell, at
		for _, step := range []football.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			ball := football.Point{X: at.X + step.X, Y: at.Y + step.Y}
			scene.Ball = football.Ball{At: ball, Cell: ball.Cell()}
			x, y := f.spot(at)
			if ballX, ballY := (&Picture{Scene: scene}).ballSpot(&f); ballX == x && ballY == y {
				t.Fatalf("a carrier at %v hides a ball at %v", at, ball)
			}
		}
	}
}

func TestGoalIsCelebrated(t *testing.T) {
	match := must(football.New(football.Settings{Length: time.Hour}))
	for match.Scene().Phase != football.Celebrating {
		match.Step()
	}
	scene := match.Scene()
	goal := scene.Goals[0]
	if text := drawn(t, 80, 23, Picture{Scene: scene, Me: football.NoPlace}); !strings.Contains(text, goal.Name) ||
		!strings.Contains(text, "scores for "+football.TeamName(goal.Team)) {
		t.Errorf("no word of %+v:\n%s", goal, text)
	}
}
