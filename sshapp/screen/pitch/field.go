package pitch

import (
	"math"

	"parlor/games"
	"parlor/games/football"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// Everything on the grass is bold and has no background of its own, so that going from one thing to
// the next costs a change of colour at most.
const (
	chalk = term.Style(look.Chalk) | term.Bold
	white = term.Style(look.White) | term.Bold
	gold  = term.Style(look.Cursor) | term.Bold
)

const netDepth = 2 // columns behind each goal line

func kit(team games.Seat) term.Style {
	return [...]term.Color{football.Red: look.Red, football.Blue: look.Blue}[team].Fg() | term.Bold
}

func shirt(team games.Seat) rune { return [...]rune{football.Red: 'X', football.Blue: 'O'}[team] }

// field is a pitch fitted to the screen.
type field struct {
	grass      term.Canvas // the lines and what lies around them
	pitch      football.Pitch
	cols, rows int // from line to line
	verge      int // rows of grass beyond each touchline: one, if there is room
}

// fit lays a pitch along the top of c, one to one if there is room.
func fit(c term.Canvas, pitch football.Pitch) field {
	width, height := c.Size()
	f := field{pitch: pitch, cols: squeeze(pitch.Width, width-2*netDepth), rows: squeeze(pitch.Height, height)}
	if height >= f.rows+2 {
		f.verge = 1
	}
	f.grass = c.Sub((width-f.cols)/2-netDepth, 0, f.cols+2*netDepth, f.rows+2*f.verge)
	return f
}

// squeeze returns size if it fits, and else the largest odd size that does, which has a middle.
func squeeze(size, room int) int {
	if size <= room {
		return size
	}
	return max((room-1)|1, 1)
}

// spot returns where on the grass something at a point is drawn. Its place within the column
// counts, which keeps a run even on a narrowed pitch.
func (f *field) spot(at football.Point) (x, y int) {
	x = int(math.Floor(at.X * float64(f.cols) / float64(f.pitch.Width)))
	return min(max(x+netDepth, 0), f.cols+2*netDepth-1), f.row(at.Cell().Y)
}

func (f *field) row(y int) int {
	switch {
	case y < 0:
		return 0
	case y >= f.pitch.Height:
		return f.rows + 2*f.verge - 1
	}
	return f.verge + (2*y+1)*f.rows/(2*f.pitch.Height)
}

// draw paints the grass, the lines and the goals, and marks the goal that team attacks.
func (f *field) draw(team games.Seat) {
	f.grass.Fill(' ', look.Grass.Bg())
	lines := f.grass.Sub(netDepth, f.verge, f.cols, f.rows)
	ink := chalk | look.Grass.Bg()
	top, bottom := f.pitch.GoalRows()
	top, bottom = f.row(top)-f.verge, f.row(bottom)-f.verge
	half, last := f.cols/2, f.cols-1

	depth, spread := f.cols/8, f.rows/8
	for _, x := range [...]int{0, last - depth} {
		outline(lines.Sub(x, top-spread, depth+1, bottom-top+1+2*spread), ink)
	}
	circle(lines, half, f.rows/2, f.rows/8+1, ink)
	lines.Sub(half, 0, 1, f.rows).Fill('│', ink)
	outline(lines, ink)
	lines.Set(half, 0, '┬', ink)
	lines.Set(half, f.rows-1, '┴', ink)
	for _, y := range [...]int{top - spread, bottom + spread} {
		lines.Set(0, y, '├', ink)
		lines.Set(last, y, '┤', ink)
	}

	for keeper := range games.Seat(2) {
		net, style := '▒', kit(keeper)
		if team == keeper.Other() {
			net, style = [...]rune{football.Red: '<', football.Blue: '>'}[keeper], gold|term.Reverse
		}
		f.grass.Sub(int(keeper)*(f.cols+netDepth), f.verge+top, netDepth, bottom-top+1).Fill(net, style|look.Grass.Bg())
		lines.Sub(int(keeper)*last, top, 1, bottom-top+1).Fill('┊', ink)
	}
}

func outline(c term.Canvas, ink term.Style) {
	width, height := c.Size()
	for i := range 2 {
		c.Sub(0, i*(height-1), width, 1).Fill('─', ink)
		c.Sub(i*(width-1), 0, 1, height).Fill('│', ink)
	}
	for i, corner := range [...]rune{'┌', '┐', '└', '┘'} {
		c.Set(i%2*(width-1), i/2*(height-1), corner, ink)
	}
}

// circle dots a ring that looks round, with its radius in rows.
func circle(c term.Canvas, x, y, radius int, ink term.Style) {
	for dy := -radius; dy <= radius; dy++ {
		dx := int(math.Round(2 * math.Sqrt(float64(radius*radius+1-dy*dy))))
		c.Set(x-dx, y+dy, '·', ink)
		c.Set(x+dx, y+dy, '·', ink)
	}
}
