package pitch

import (
	"cmp"
	"time"

	"parlor/games/football"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const (
	minChat  = 2 // rows
	nameRoom = 10
	aimDots  = 6
)

// Picture is a scene as one person sees it.
type Picture struct {
	Scene *football.Scene
	Me    football.Place // or football.NoPlace, for a watcher
	Pad   *Pad           // whose keys show at once, ahead of the scene; a watcher needs none
	Names bool           // people have their names over their heads
	Note  string         // for the line under the pitch, when the play has nothing to say
	Keys  []look.Hint    // shown after the note
}

// Draw shows the score, the pitch and a line of commentary, and returns the rows left below them:
// two at least. The scene's positions are read from At.
func (p *Picture) Draw(c term.Canvas) (below term.Canvas) {
	width, height := c.Size()
	sky := max(height-p.Scene.Pitch.Height-4-minChat, 0) / 3 // a tall window has it above, and the rest for chat
	height -= sky
	c = c.Sub(0, sky, width, height)
	f := fit(c.Sub(0, 1, width, height-2-minChat), p.Scene.Pitch)
	wide, tall := f.grass.Size()
	wide = min(max(wide, look.MinWidth), width)
	column := c.Sub((width-wide)/2, 0, wide, height)

	cursor := -1
	if p.Me != football.NoPlace {
		cursor = p.Pad.cursor(time.Now())
	}
	f.draw(p.Me.Team())
	p.drawPlay(&f, strengthAt(cursor))
	p.drawBanner(f.grass)
	p.drawScoreboard(column.Sub(0, 0, wide, 1))
	if line := column.Sub(0, 1+tall, wide, 1); cursor >= 0 {
		drawBar(line, cursor)
	} else {
		p.drawCommentary(line)
	}
	return column.Sub(1, 2+tall, wide-2, height-2-tall)
}

// drawPlay draws from the least to the most important, so that nothing hides the ball or the viewer.
func (p *Picture) drawPlay(f *field, strength int) {
	players := &p.Scene.Players
	for i := range players {
		if player := &players[i]; player.Driver == football.Person || player.Driver == football.Held {
			p.drawName(f, player)
		}
	}
	if strength > 0 {
		p.drawAim(f)
	}
	for i := range players {
		if player := &players[i]; player.Driver != football.Empty {
			x, y := f.spot(player.At)
			f.grass.Set(x, y, shirt(player.Team), kit(player.Team))
		}
	}
	x, y := p.ballSpot(f)
	f.grass.Set(x, y, '●', white)
	if p.Me != football.NoPlace {
		p.drawMe(f, strength, x, y)
	}
}

func (p *Picture) drawName(f *field, player *football.Player) {
	name, style := player.Name, kit(player.Team)
	switch mine := player.Place == p.Me; {
	case mine && (p.Names || p.Scene.Phase != football.Playing || player.Cell.Y >= p.Scene.Pitch.Height):
		name, style = "you", gold
	case !p.Names:
		return
	}
	x, y := f.spot(player.At)
	if y--; y < 0 {
		y = 1
	}
	wide, _ := f.grass.Size()
	size := min(term.Width(name), nameRoom)
	f.grass.Sub(min(max(x-size/2, 0), wide-size), y, size, 1).Text(0, 0, name, style)
}

// ballSpot keeps a carried ball beside its carrier where scaling would put both in one cell.
func (p *Picture) ballSpot(f *field) (x, y int) {
	ball := p.Scene.Ball
	x, y = f.spot(ball.At)
	if ball.Carrier == football.NoPlace {
		return x, y
	}
	carrier := &p.Scene.Players[ball.Carrier]
	if cx, cy := f.spot(carrier.At); cx == x && cy == y {
		return x + cmp.Compare(ball.Cell.X, carrier.Cell.X), y + cmp.Compare(ball.Cell.Y, carrier.Cell.Y)
	}
	return x, y
}

// drawMe draws the viewer as a block that shows their run or their bar, and is white while the ball is in reach.
func (p *Picture) drawMe(f *field, strength, ballX, ballY int) {
	me := &p.Scene.Players[p.Me]
	x, y := f.spot(me.At)
	glyph := arrow(p.Pad.running)
	switch {
	case strength > 0:
		glyph = '0' + rune(strength)
	case x == ballX && y == ballY:
		glyph = '●'
	}
	style := look.Black.Fg() | look.Cursor.Bg()
	switch colorless := f.grass.Colorless(); {
	case colorless && me.Reach:
		style = term.Reverse | term.Underline
	case colorless:
		style = term.Reverse
	case me.Reach && p.Scene.Ball.Carrier != p.Me:
		style = look.Black.Fg() | look.White.Bg()
	}
	f.grass.Set(x, y, glyph, style|term.Bold)
}

func arrow(way football.Direction) rune {
	return [3][3]rune{{'↖', '↑', '↗'}, {'←', '@', '→'}, {'↙', '↓', '↘'}}[way.Y+1][way.X+1]
}

// drawAim dots the line that a kick would take now.
func (p *Picture) drawAim(f *field) {
	me, ball := &p.Scene.Players[p.Me], p.Scene.Ball
	dx, dy := float64(ball.Cell.X-me.Cell.X), float64(ball.Cell.Y-me.Cell.Y)
	if !me.Reach || dx == 0 && dy == 0 {
		return
	}
	step := 4 / max(dx, -dx, 2*dy, -2*dy)
	for at, n := ball.At, 0; n < aimDots; n++ {
		at = football.Point{X: at.X + step*dx, Y: at.Y + step*dy}
		if cell := at.Cell(); cell.X < 0 || cell.Y < 0 || cell.X >= f.pitch.Width || cell.Y >= f.pitch.Height {
			return
		}
		x, y := f.spot(at)
		f.grass.Set(x, y, '·', gold)
	}
}
