package baseline

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"

	"parlor/games/football"
)

// The size at which Parlor draws the pitch in a window of 100x30.
const pitchColumns, pitchRows = 95, 25

// stadium plays one match between bots for all viewers. What never changes is styled once.
type stadium struct {
	match  *football.Match
	latest atomic.Pointer[tick]

	lines     [pitchRows][pitchColumns]rune
	emptyRows [pitchRows]string
	grass     lipgloss.Style
	shirts    [2]string
	ball      string
}

// tick is a scene, and a signal that there is a newer one.
type tick struct {
	*football.Scene
	stale chan struct{}
}

func newStadium() (*stadium, error) {
	match, err := football.New(football.Settings{Length: time.Hour})
	if err != nil {
		return nil, err
	}
	s := &stadium{match: match, grass: lipgloss.NewStyle().Background(lipgloss.Color("22")).Foreground(lipgloss.Color("108")).Bold(true)}
	piece := func(glyph, color string) string { return s.grass.Foreground(lipgloss.Color(color)).Render(glyph) }
	s.shirts, s.ball = [2]string{piece("X", "210"), piece("O", "117")}, piece("●", "231")
	for y := range s.lines {
		for x := range s.lines[y] {
			switch {
			case y%(pitchRows-1) == 0:
				s.lines[y][x] = '─'
			case x%(pitchColumns/2) == 0:
				s.lines[y][x] = '│'
			default:
				s.lines[y][x] = ' '
			}
		}
		s.emptyRows[y] = s.grass.Render(string(s.lines[y][:]))
	}
	s.latest.Store(&tick{match.Scene(), make(chan struct{})})
	return s, nil
}

func (s *stadium) play(ctx context.Context) {
	ticker := time.NewTicker(time.Second / football.TickRate)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		s.match.Step()
		close(s.latest.Swap(&tick{s.match.Scene(), make(chan struct{})}).stale)
	}
}

// viewer draws the newest scene, and so skips those that it is too slow for, as Parlor's do.
type viewer struct {
	*stadium
	shown *tick
}

func (s *stadium) newViewer(ssh.Session) (tea.Model, []tea.ProgramOption) {
	return viewer{s, s.latest.Load()}, nil
}

func (v viewer) nextTick() tea.Msg {
	<-v.shown.stale
	return v.latest.Load()
}

func (v viewer) Init() tea.Cmd { return v.nextTick }

func (v viewer) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if next, ok := msg.(*tick); ok {
		v.shown = next
		return v, v.nextTick
	}
	return v, nil
}

func (v viewer) View() tea.View {
	scene := v.shown
	var pieces [pitchRows][pitchColumns]*string
	put := func(at football.Point, piece *string) {
		x := int(at.X * pitchColumns / float64(scene.Pitch.Width))
		pieces[min(max(at.Cell().Y, 0), pitchRows-1)][min(max(x, 0), pitchColumns-1)] = piece
	}
	for _, player := range &scene.Players {
		put(player.At, &v.shirts[player.Team])
	}
	put(scene.Ball.At, &v.ball)

	var text strings.Builder
	left := int(scene.Left.Duration().Seconds())
	fmt.Fprintf(&text, " watching   %d:%02d   RED %d - %d BLUE\n", left/60, left%60, scene.Score[football.Red], scene.Score[football.Blue])
	for y := range pieces {
		drawn := 0
		for x, piece := range &pieces[y] {
			if piece != nil {
				text.WriteString(v.grass.Render(string(v.lines[y][drawn:x])) + *piece)
				drawn = x + 1
			}
		}
		if drawn == 0 {
			text.WriteString(v.emptyRows[y] + "\n")
		} else {
			text.WriteString(v.grass.Render(string(v.lines[y][drawn:])) + "\n")
		}
	}
	view := tea.NewView(text.String())
	view.AltScreen = true
	return view
}
