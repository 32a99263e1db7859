package board

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/dominoes"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

type dominoesBoard struct {
	cursor int          // a place in the hand; see [dominoesBoard.at]
	end    dominoes.End // the end on offer while the player is asked for one
}

// Clicks on the dominoes board, beside a [dominoes.End].
type (
	handClick int
	pileClick struct{}
	backClick struct{}
)

// NewDominoes returns a board for dominoes.
func NewDominoes() Board { return &dominoesBoard{} }

// at returns the place of the tile under the cursor, which rests only on tiles that fit. It is -1 if none does.
func (b *dominoesBoard) at(view *dominoes.View) int { return nextFit(view, b.cursor, 1) }

// nextFit returns the first place in the viewer's hand, from a given one and round, whose tile fits.
func nextFit(view *dominoes.View, from, way int) int {
	hand := view.Hand()
	for i := range hand {
		if place := (from + way*i + len(hand)) % len(hand); view.Fit(hand[place]).Any() {
			return place
		}
	}
	return -1
}

// asking reports whether the player has picked a tile and has yet to pick its end.
func (b *dominoesBoard) asking(scene Scene) bool { return b.end != dominoes.AnyEnd && scene.Due() }

func (b *dominoesBoard) Hints(scene Scene) []look.Hint {
	switch view := scene.View.(dominoes.View); {
	case !scene.Due():
		return nil
	case b.asking(scene):
		return []look.Hint{{Key: "←→", Does: "end"}, {Key: "enter", Does: "lay"}, {Key: "↓", Does: "take back"}}
	case b.at(&view) < 0:
		return []look.Hint{{Key: "enter", Does: string(view.Moves()[0])}}
	}
	return []look.Hint{{Key: "←→", Does: "choose"}, {Key: "enter", Does: "lay"}}
}

func (b *dominoesBoard) Update(msg tea.Msg, scene Scene) (games.Move, bool) {
	if !scene.Due() {
		return "", false
	}
	view, key := scene.View.(dominoes.View), look.Key(msg)
	at := b.at(&view)
	if place, clicked := msg.(handClick); clicked && int(place) < len(view.Hand()) {
		return b.pick(&view, int(place)), true
	}
	switch dx, _ := step(key); {
	case at < 0 && (confirms(key) || msg == pileClick{}):
		return view.Moves()[0], true
	case at < 0:
		return "", false
	case b.asking(scene):
		return b.chooseEnd(msg, view.Hand()[at])
	case dx != 0:
		b.cursor = nextFit(&view, at+dx, dx)
		return "", true
	case confirms(key):
		return b.pick(&view, at), true
	}
	if end, clicked := msg.(dominoes.End); clicked {
		return dominoes.Place(view.Hand()[at], end), true
	}
	return "", false
}

// pick lays a tile, or asks for its end if that matters. One that does not fit is left for the rules to refuse.
func (b *dominoesBoard) pick(view *dominoes.View, place int) games.Move {
	tile := view.Hand()[place]
	if view.Fit(tile).Matters {
		b.cursor, b.end = place, dominoes.Left
		return ""
	}
	*b = dominoesBoard{}
	return dominoes.Place(tile, dominoes.AnyEnd)
}

func (b *dominoesBoard) chooseEnd(msg tea.Msg, tile dominoes.Tile) (games.Move, bool) {
	key := look.Key(msg)
	end, clicked := msg.(dominoes.End)
	switch dx, dy := step(key); {
	case clicked, confirms(key):
		if !clicked {
			end = b.end
		}
		*b = dominoesBoard{}
		return dominoes.Place(tile, end), true
	case dx < 0:
		b.end = dominoes.Left
	case dx > 0:
		b.end = dominoes.Right
	case dy > 0, key == "backspace", msg == backClick{}:
		b.end = dominoes.AnyEnd
	default:
		return "", false
	}
	return "", true
}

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
	farRows, nearRows := 2, 7
	if height >= 30 {
		nearRows = 10
	}
	if height >= 33 {
		farRows = 6
	}
	b.drawFar(c.Sub(0, 0, width, farRows), scene, &view)
	b.drawChain(c.Sub(0, farRows, width, height-farRows-nearRows-1), scene, &view)
	b.drawPrompt(c.Sub(0, height-nearRows-1, width, 1), scene, &view)
	b.drawNear(c.Sub(0, height-nearRows, width, nearRows), scene, &view)
}

// onFelt returns a seat's colour in the lighter shade that reads on the table.
func onFelt(scene Scene, seat games.Seat) term.Style {
	if seat == scene.Near() {
		return look.White.Fg() | term.Bold
	}
	return look.Red.Fg() | term.Bold
}

func (b *dominoesBoard) drawFar(c term.Canvas, scene Scene, view *dominoes.View) {
	const margin = 7
	width, height := c.Size()
	seat := scene.Near().Other()
	player := view.Players[seat]
	size, left := rack(player.Held, width-2*margin, height)
	left += margin
	for i := range player.Held {
		if x := left + i*size.uprightWidth(); player.Hand == nil {
			size.drawBack(c, x, 0)
		} else {
			size.drawUpright(c, x, 0, plainTile(player.Hand[i], look.Bone))
		}
	}
	x := min(1, left-margin)
	c.Text(x, 0, look.Clip(scene.who(seat), left-x), onFelt(scene, seat))
	c.Text(x, 1, look.Clip(counted(player.Held, "tile"), left-x), look.Ivory.Fg())
	c.Right(width-1, 0, "pile", look.Ivory.Fg()|term.Bold)
	c.Right(width-1, 1, strconv.Itoa(view.Pile), look.Ivory.Fg())
	c.Sub(width-margin, 0, margin, 2).OnClick(pileClick{})
}

// drawNear stands the near hand up. The tiles that can be laid are a row higher than the rest.
func (b *dominoesBoard) drawNear(c term.Canvas, scene Scene, view *dominoes.View) {
	width, height := c.Size()
	player, due, at := view.Players[scene.Near()], scene.Due(), b.at(view)
	size, left := rack(player.Held, width, height-1)
	top := (height - size.uprightHeight() + 1) / 2
	for i := range player.Held {
		x, y := left+i*size.uprightWidth(), top
		if player.Hand == nil {
			size.drawBack(c, x, y)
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
			c.Set(x+size.uprightWidth()/2, y+size.uprightHeight(), '▲', look.Cursor.Fg()|term.Bold)
		}
		size.drawUpright(c, x, y, tile)
		c.Sub(x, 0, size.uprightWidth(), height).OnClick(handClick(i))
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
		seat := scene.Near()
		x := c.Text(1, 0, look.Clip(scene.who(seat), width/4), onFelt(scene, seat))
		c.Text(x+1, 0, counted(view.Players[seat].Held, "tile"), look.Ivory.Fg())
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

// target returns the end where the tile under the cursor would go, or [dominoes.AnyEnd] if that is open.
func (b *dominoesBoard) target(scene Scene, view *dominoes.View) dominoes.End {
	at := b.at(view)
	if !scene.Due() || at < 0 {
		return dominoes.AnyEnd
	}
	switch fit := view.Fit(view.Hand()[at]); {
	case fit.Matters:
		return b.end
	case fit.Right:
		return dominoes.Right
	}
	return dominoes.Left
}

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
		path.point(c, 0, onFelt(scene, event.Seat))
	} else if event.Action == dominoes.Placed || event.Action == dominoes.Opened {
		path.point(c, last, onFelt(scene, event.Seat))
	}
	target := b.target(scene, view)
	drawEnd(path.beyond(c, 0, true), dominoes.Left, view.Ends.Left, target)
	drawEnd(path.beyond(c, last, path.backwards(last)), dominoes.Right, view.Ends.Right, target)
}

// drawEnd shows the value that is open at an end of the chain, in the middle one of three rows.
func drawEnd(c term.Canvas, end dominoes.End, value int, target dominoes.End) {
	style := look.Cursor.Fg() | term.Bold
	c.OnClick(end)
	c.Center(0, string(end), look.Ivory.Fg())
	if end == target {
		style = solid(look.Cursor, look.Black)
	}
	c.Set(1, 1, '(', style)
	c.Set(2, 1, '0'+rune(value), style)
	c.Set(3, 1, ')', style)
}
