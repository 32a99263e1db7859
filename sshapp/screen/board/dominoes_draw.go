package board

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/dominoes"
	"parlor/games/text"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// Draw lays out, from the top: the far hand and the pile, the chain, a line that says what to do, and the near hand.
func (b *dominoesBoard) Draw(c term.Canvas, scene Scene) {
	view := scene.View.(dominoes.View)
	width, height := c.Size()
	width, height = min(width, 150), min(height, 40)
	c = c.Middle(width, height)
	c.Fill(' ', look.Felt.Bg())
	if height >= 30 {
		width, height = width-2, height-2
		c = c.Middle(width, height)
	}
	far, near := view.Players[scene.Near().Other()], view.Players[scene.Near()]
	farRows, nearRows := 2, 6
	switch {
	case height >= 33:
		farRows, nearRows = 7, 9
	case near.Hand == nil:
		nearRows = 2
	case height >= 28:
		nearRows = 9
	case height >= 22:
		nearRows = 7
	}
	farRack, nearRack := rackFor(far.Held, width, 7, farRows), rackFor(near.Held, width, 0, nearRows)
	if nearRows = nearRack.uprightHeight(); near.Held == 0 {
		nearRows = 0
	} else if scene.Playing {
		nearRows++ // to lift tiles into
	}
	drawFar(c.Sub(0, 0, width, farRows), farRack, scene, &view)
	b.drawChain(c.Sub(0, farRows-1, width, height-farRows-nearRows+1), scene, &view)
	b.drawPrompt(c.Sub(0, height-nearRows-1, width, 1), scene, &view)
	b.drawNear(c.Sub(0, height-nearRows, width, nearRows), nearRack, scene, &view)
}

// drawHolder says whose a hand is and how large, or only how large if there is no more room.
func drawHolder(c term.Canvas, scene Scene, view *dominoes.View, seat games.Seat) {
	width, _ := c.Size()
	player := view.Players[seat]
	held := text.Count(player.Held, "tile")
	if view.Blocked {
		held += ", " + text.Count(player.Pips, "pip")
	}
	if len(held)+4 > width {
		held = strconv.Itoa(player.Held)
	}
	x := c.Text(0, 0, look.Clip(scene.who(seat), width-len(held)-1), look.White.Fg()|term.Bold)
	c.Text(x+1, 0, held, look.Ivory.Fg())
}

func drawFar(c term.Canvas, rack rack, scene Scene, view *dominoes.View) {
	width, _ := c.Size()
	seat := scene.Near().Other()
	player := view.Players[seat]
	for i := range player.Held {
		if player.Hand == nil {
			rack.drawBack(c, rack.at(i), 0)
		} else {
			rack.drawUpright(c, rack.at(i), 0, plainTile(player.Hand[i], look.Bone))
		}
	}
	drawHolder(c.Sub(1, 0, rack.left-1, 1), scene, view, seat)
	x := c.Right(width-1, 0, strconv.Itoa(view.Pile), look.Ivory.Fg())
	x = c.Right(x-1, 0, "pile", look.Ivory.Fg()|term.Bold)
	c.Sub(x, 0, width-x, 1).OnClick(pileClick{})
}

// drawNear stands the near hand up. The tiles that can be laid are a row higher than the rest.
func (b *dominoesBoard) drawNear(c term.Canvas, rack rack, scene Scene, view *dominoes.View) {
	_, height := c.Size()
	player, due, at := view.Players[scene.Near()], scene.Due(), b.at(view)
	for i := range player.Held {
		x, y := rack.at(i), height-rack.uprightHeight()
		if player.Hand == nil {
			rack.drawBack(c, x, y)
			continue
		}
		tile := plainTile(player.Hand[i], look.Ivory)
		switch {
		case !due:
		case view.Fit(tile.Tile).Any():
			y--
			for half, value := range tile.Tile {
				tile.open[half] = value == view.Ends.Left || value == view.Ends.Right
			}
		default:
			tile.face = look.Bone
		}
		if due && i == at {
			tile.face = look.Cursor
			c.Set(x+rack.uprightWidth()/2, y+rack.uprightHeight(), '▲', look.Cursor.Fg()|term.Bold)
		}
		rack.drawUpright(c, x, y, tile)
		c.Sub(x, 0, rack.uprightWidth(), height).OnClick(handClick(i))
	}
}

func (b *dominoesBoard) drawPrompt(c term.Canvas, scene Scene, view *dominoes.View) {
	width, _ := c.Size()
	switch at := b.at(view); {
	case b.asking(scene) && at >= 0:
		x := c.Text((width-58)/2, 0, "Which end? ", look.White.Fg()|term.Bold)
		x = button(c, x+1, "← left, on "+strconv.Itoa(view.Ends.Left), b.end == dominoes.Left, dominoes.Left)
		x = button(c, x+1, "right, on "+strconv.Itoa(view.Ends.Right)+" →", b.end == dominoes.Right, dominoes.Right)
		button(c, x+1, "↓ take back", false, backClick{})
	case scene.Due() && at < 0:
		deed := "enter draws a tile"
		if view.Pile == 0 {
			deed = "enter passes"
		}
		x := c.Text((width-len(deed)-16)/2, 0, "Nothing fits: ", look.White.Fg()|term.Bold)
		button(c, x, deed, true, pileClick{})
	default:
		drawHolder(c.Sub(1, 0, width/3, 1), scene, view, scene.Near())
	}
}

// button draws a label that can be clicked, and returns the column after it.
func button(c term.Canvas, x int, label string, selected bool, click tea.Msg) int {
	style := look.Ivory.Fg()
	if selected {
		style = solid(look.Cursor, look.Black)
	}
	face := c.Sub(x, 0, term.Width(label)+2, 1)
	face.OnClick(click)
	face.Set(0, 0, ' ', style)
	end := face.Text(1, 0, label, style)
	face.Set(end, 0, ' ', style)
	return x + end + 1
}

// targets returns the ends where the tile under the cursor may go next.
func (b *dominoesBoard) targets(scene Scene, view *dominoes.View) (left, right bool) {
	at := b.at(view)
	switch {
	case !scene.Due() || at < 0:
		return false, false
	case b.asking(scene):
		return b.end == dominoes.Left, b.end == dominoes.Right
	}
	fit := view.Fit(view.Hand()[at])
	return fit.Matters || !fit.Right, fit.Right
}

// drawChain keeps the first and last rows of c for labels.
func (b *dominoesBoard) drawChain(c term.Canvas, scene Scene, view *dominoes.View) {
	width, height := c.Size()
	last := len(view.Chain) - 1
	path := snakeFor(len(view.Chain), width, height)
	for i, laid := range view.Chain {
		tile := plainTile(laid, look.Ivory)
		tile.open = [2]bool{i == 0, i == last}
		if path.backwards(i) {
			slices.Reverse(tile.Tile[:])
			slices.Reverse(tile.open[:])
		}
		x, y := path.at(i)
		path.drawLying(c, x, y, tile)
	}
	path.drawBends(c)
	if event := view.Last; event.Action == dominoes.Placed && event.End == dominoes.Left {
		path.point(c, 0)
	} else if event.Action == dominoes.Placed || event.Action == dominoes.Opened {
		path.point(c, last)
	}
	left, right := b.targets(scene, view)
	drawEnd(path.beyond(c, 0, true), dominoes.Left, view.Ends.Left, left)
	drawEnd(path.beyond(c, last, path.backwards(last)), dominoes.Right, view.Ends.Right, right)
}

// drawEnd shows the value that is open at an end of the chain, in the middle one of three rows.
func drawEnd(c term.Canvas, end dominoes.End, value int, target bool) {
	style := look.Cursor.Fg() | term.Bold
	c.OnClick(end)
	c.Center(0, string(end), look.Ivory.Fg())
	if target {
		style = solid(look.Cursor, look.Black)
	}
	c.Set(1, 1, '(', style)
	c.Set(2, 1, '0'+rune(value), style)
	c.Set(3, 1, ')', style)
}
