package pitch

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/games/stadium"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// film returns a whole match. Its people never stand still: each turns about twice a second, half
// the time toward the ball, and kicks it when they can.
func film(people int) (views []*stadium.View) {
	match, random, crowd := must(football.New(football.Settings{Seed: 1})), rand.New(rand.NewPCG(1, 1)), &stadium.Crowd{}
	var places []football.Place
	for i := range people {
		places = append(places, must(match.Join(fmt.Sprint("player", i), games.Seat(i%2))))
		crowd.Sides[i%2]++
	}
	for scene := match.Scene(); scene.Phase != football.FullTime; scene = match.Scene() {
		views = append(views, &stadium.View{Scene: scene, Crowd: crowd})
		for _, place := range places {
			switch at := scene.Players[place].Cell; random.IntN(30) {
			case 0:
				match.Run(place, wayOf(string("wasdqezc"[random.IntN(8)])))
			case 1:
				match.Run(place, football.Direction{X: scene.Ball.Cell.X - at.X, Y: scene.Ball.Cell.Y - at.Y})
				match.Kick(place, 2)
			}
		}
		match.Step()
	}
	return views
}

// projector shows a page the next view of a film for each frame, and counts what that costs.
type projector struct {
	page          *page
	views         []*stadium.View
	frames, limit int
	bytes         int
	drawing       time.Duration
}

func (p *projector) Update(tea.Msg) tea.Cmd {
	if p.frames == p.limit {
		return tea.Quit
	}
	p.page.view = p.views[p.frames%len(p.views)]
	p.frames++
	return nil
}

func (p *projector) Draw(c term.Canvas) {
	began := time.Now()
	p.page.Draw(c)
	p.drawing += time.Since(began)
}

func (p *projector) Write(frame []byte) (int, error) {
	p.bytes += len(frame)
	return len(frame), nil
}

// project runs the first player's page through term.Run at 100x30.
func project(h *hall.Hall, views []*stadium.View, profile colorprofile.Profile, frames int) *projector {
	visitor := must(h.Enter(context.Background(), hall.Arrival{}))
	defer visitor.Close()
	room := hall.NewRoom()
	page := &page{pad: NewPad(new(orders)), view: views[0], chat: screen.NewChat(screen.New(visitor, &screen.Config{}), func() *hall.Room { return room })}
	p, always := &projector{page: page, views: views, limit: frames}, make(chan struct{})
	close(always)
	if err := term.Run(context.Background(), term.Terminal{
		In: strings.NewReader(""), Out: p, Window: term.NewWindow(100, 30), Profile: profile, Palette: look.Palette(), Wake: always,
	}, p); err != nil {
		panic(err)
	}
	return p
}

func BenchmarkFrame(b *testing.B) {
	h := openHall(b)
	for _, people := range []int{1, 4, 22} {
		views := film(people)
		for _, profile := range []colorprofile.Profile{colorprofile.ANSI256, colorprofile.TrueColor} {
			b.Run(fmt.Sprintf("people=%d/%v", people, profile), func(b *testing.B) {
				b.ReportAllocs()
				p := project(h, views, profile, b.N)
				b.ReportMetric(float64(p.bytes)/float64(b.N), "bytes/frame")
				b.ReportMetric(float64(p.drawing)/float64(b.N), "draw-ns/frame")
			})
		}
	}
}

func TestFrameAveragesAtMost200Bytes(t *testing.T) {
	h := openHall(t)
	for _, people := range []int{1, fewPeople, football.Places} {
		views := film(people)
		if p := project(h, views, colorprofile.TrueColor, len(views)); p.bytes > 200*p.frames {
			t.Errorf("with %d people a frame averages %d bytes", people, p.bytes/p.frames)
		}
	}
}
