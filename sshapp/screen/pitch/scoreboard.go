package pitch

import (
	"strconv"
	"strings"

	"parlor/games"
	"parlor/games/football"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const lastSeconds = 10

// badge is a team's colours off the grass, where the terminal's own background may be light or dark.
func badge(c term.Canvas, team games.Seat) term.Style {
	if c.Colorless() {
		return term.Reverse | term.Bold
	}
	return look.Black.Fg() | [...]term.Color{football.Red: look.Red, football.Blue: look.Blue}[team].Bg() | term.Bold
}

func seconds(t football.Ticks) int { return int(t+football.TickRate-1) / football.TickRate }

// drawScoreboard fills a row with the viewer's side, the score, the clock and the strip of recent actions.
func (p *Picture) drawScoreboard(c term.Canvas) {
	width, _ := c.Size()
	scene, middle := p.Scene, (width-1)/2
	switch team := p.Me.Team(); team {
	case football.Red:
		c.Text(c.Text(1, 0, " you ", badge(c, team)), 0, " attack >>", term.Bold)
	case football.Blue:
		c.Text(c.Text(1, 0, "<< attack ", term.Bold), 0, " you ", badge(c, team))
	default:
		c.Text(1, 0, "watching", look.Dim)
	}

	x := c.Right(middle-1, 0, strconv.Itoa(scene.Score[football.Red]), term.Bold)
	x = c.Right(x-1, 0, " X RED ", badge(c, football.Red))
	p.drawClock(c, x-2)
	c.Set(middle, 0, '-', 0)
	x = c.Text(middle+2, 0, strconv.Itoa(scene.Score[football.Blue]), term.Bold)
	c.Text(x+1, 0, " BLUE O ", badge(c, football.Blue))

	// The newest action is spelled out beside its sign, which teaches the signs.
	for i, mark := range scene.Strip[:stripShown] {
		sign, word := spell(mark)
		if c.Set(width-9-i, 0, sign, look.Dim); i == 0 {
			c.Text(width-7, 0, word, look.Dim)
		}
	}
}

// stripShown is how many recent actions have room beside the score.
const stripShown = 14

func spell(mark football.Mark) (sign rune, word string) {
	switch mark {
	case football.MarkKick:
		return '»', "kick"
	case football.MarkCarry:
		return '°', "carry"
	case football.MarkStop:
		return '|', "stop"
	case football.MarkRun:
		return '·', "run"
	case football.MarkLogin:
		return '+', "joins"
	case football.MarkExit:
		return '-', "leaves"
	}
	return ' ', ""
}

// drawClock ends the time left before column x.
func (p *Picture) drawClock(c term.Canvas, x int) {
	if p.Scene.Open {
		c.Right(x, 0, "open", look.Dim)
		return
	}
	left, style := seconds(p.Scene.Left), term.Bold
	if left <= lastSeconds {
		style |= look.Bad.Fg()
	}
	c.Right(x-3, 0, strconv.Itoa(left/60), style)
	for i, r := range [...]int{':', '0' + left%60/10, '0' + left%10} {
		c.Set(x-3+i, 0, rune(r), style)
	}
}

// drawBar shows the course's strength bar in the middle of a row.
func drawBar(c term.Canvas, cursor int) {
	width, _ := c.Size()
	x := (width - barSize) / 2
	c.Right(x-1, 0, "strength", look.Dim)
	for i := range barSize {
		style := [...]term.Color{look.Good, look.Gold, look.Bad}[strengthAt(i)-1].Fg()
		glyph := [...]rune{'▂', '▅', '█'}[strengthAt(i)-1]
		if i == cursor {
			glyph, style = '0'+rune(strengthAt(i)), term.Bold
		}
		c.Set(x+i, 0, glyph, style)
	}
	look.Hints(c, x+barSize+1, 0, look.Hint{Key: "space", Does: "kick"})
}

// phrase draws the parts of a sentence in the middle of row y, with room for so many more columns,
// and returns the column after them. Joining the parts would allocate for each frame.
func phrase(c term.Canvas, y, more int, style term.Style, parts ...string) int {
	x, _ := c.Size()
	for _, part := range parts {
		x -= term.Width(part)
	}
	x = max((x-more)/2, 0)
	for _, part := range parts {
		x = c.Text(x, y, part, style)
	}
	return x
}

// drawCommentary fills a row with the first that there is of: a goal, the note, a restart, news, who has the ball.
func (p *Picture) drawCommentary(c term.Canvas) {
	scene := p.Scene
	var news football.Event
	for _, event := range scene.Events {
		if event.Kind == football.Scored || news.Kind != football.Scored && event.Place != p.Me {
			news = event
		}
	}
	switch {
	case news.Kind == football.Scored && scene.Phase == football.Playing:
		phrase(c, 0, 0, badge(c, news.Team), " GOAL for ", football.TeamName(news.Team), "! ", scorer(news.Name, news.Own), " ")
	case p.Note != "":
		x := phrase(c, 0, 14*len(p.Keys), look.Gold.Fg()|term.Bold, p.Note)
		look.Hints(c, x+2, 0, p.Keys...)
	case scene.Phase != football.Playing:
	case scene.Reserved.Seated():
		phrase(c, 0, 0, term.Bold, "Ball to ", football.TeamName(scene.Reserved), ": ", strconv.Itoa(seconds(scene.ReservedFor)), " s to play it")
	case news.Kind == football.Joined:
		phrase(c, 0, 0, 0, news.Name, " joins ", football.TeamName(news.Team))
	case news.Kind == football.Left:
		phrase(c, 0, 0, 0, news.Name, " leaves ", football.TeamName(news.Team))
	case scene.Ball.Carrier == football.NoPlace:
	case scene.Ball.Carrier == p.Me:
		phrase(c, 0, 0, look.Good.Fg()|term.Bold, "You have the ball")
	case scene.Players[scene.Ball.Carrier].Driver == football.Person:
		phrase(c, 0, 0, look.Dim, scene.Players[scene.Ball.Carrier].Name, " has the ball")
	}
}

func scorer(name string, own bool) string {
	if own {
		return name + " (own goal)"
	}
	return name
}

// drawBanner counts down to the kick-off, or celebrates a goal, in the upper half of the grass.
func (p *Picture) drawBanner(grass term.Canvas) {
	scene := p.Scene
	switch {
	case scene.Phase == football.KickOff:
		phrase(grass, 2, 0, badge(grass, scene.Reserved), " ", strings.ToUpper(football.TeamName(scene.Reserved)),
			" kicks off in ", strconv.Itoa(seconds(scene.Pause)), " ")
	case scene.Phase == football.Celebrating && len(scene.Goals) > 0:
		celebrate(grass, scene.Goals[len(scene.Goals)-1], scene.Pause)
	}
}

func celebrate(grass term.Canvas, goal football.Goal, left football.Ticks) {
	letters := [...]string{
		"▄▀▀▀▀  ▄▀▀▀▄  ▄▀▀▀▄  █      █",
		"█  ▀█  █   █  █▄▄▄█  █      █",
		"▀▄▄▄▀  ▀▄▄▄▀  █   █  █▄▄▄▄  ▄",
	}
	const wide, tall, beat = 45, 7, 6
	width, _ := grass.Size()
	banner := grass.Sub((width-wide)/2, 2, wide, tall)
	banner.Fill(' ', look.Black.Bg())
	for x := int(left/beat) % 4; x < wide; x += 4 { // lights that chase each other round it
		banner.Set(wide-1-x, 0, '*', gold)
		banner.Set(x, tall-1, '*', gold)
	}
	for y, row := range letters {
		banner.Center(1+y, row, kit(goal.Team))
	}
	phrase(banner, tall-2, 0, white, scorer(goal.Name, goal.Own), " scores for ", football.TeamName(goal.Team))
}
