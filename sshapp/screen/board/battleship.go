package board

import (
	"math/rand/v2"
	"slices"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/battleship"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

type battleshipBoard struct {
	cursor   battleship.Cell
	shuffled *battleship.Fleet // shown in place of the dealt fleet until the player is ready
}

// NewBattleship returns a board for battleship.
func NewBattleship() Board { return &battleshipBoard{cursor: battleship.Size * battleship.Size / 2} }

// placing reports whether the viewer has yet to accept a fleet.
func placing(scene Scene, view *battleship.View) bool {
	return scene.Playing && view.Phase == battleship.Placing && view.State.Waits(scene.Seat)
}

func (b *battleshipBoard) Hints(scene Scene) []look.Hint {
	switch view := scene.View.(battleship.View); {
	case placing(scene, &view):
		return []look.Hint{{Key: "enter", Does: "ready"}, {Key: "r", Does: "reshuffle"}}
	case scene.Playing && view.Phase != battleship.Placing:
		return []look.Hint{{Key: "←↑↓→", Does: "aim"}, {Key: "enter", Does: "fire"}}
	}
	return nil
}

func (b *battleshipBoard) Update(msg tea.Msg, scene Scene) (games.Move, bool) {
	switch view := scene.View.(battleship.View); {
	case placing(scene, &view):
		return b.place(look.Key(msg))
	case scene.Playing && view.Phase != battleship.Placing:
		return b.aim(msg, view.Seas[scene.Seat.Other()])
	}
	return "", false
}

func (b *battleshipBoard) place(key string) (games.Move, bool) {
	switch key {
	case "enter":
		if b.shuffled == nil {
			return battleship.Ready(), true
		}
		return battleship.ReadyWith(*b.shuffled), true
	case "r", "space", "left", "right":
		b.shuffled = new(battleship.RandomFleet(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))))
		return "", true
	}
	return "", false
}

func (b *battleshipBoard) aim(msg tea.Msg, target battleship.Sea) (games.Move, bool) {
	key := look.Key(msg)
	if dx, dy := step(key); dx != 0 || dy != 0 {
		if cell, ok := battleship.CellAt(b.cursor.Row()+dy, b.cursor.Col()+dx); ok {
			b.cursor = cell
		}
		return "", true
	}
	if cell, clicked := msg.(battleship.Cell); clicked {
		b.cursor = cell
	} else if !confirms(key) {
		return "", false
	}
	if b.spent(target) {
		return "", true
	}
	return battleship.Fire(b.cursor), true
}

// spent reports whether the cell under the cursor has been shot at.
func (b *battleshipBoard) spent(target battleship.Sea) bool {
	return slices.ContainsFunc(target.Shots, func(shot battleship.Shot) bool { return shot.Cell == b.cursor })
}

func (b *battleshipBoard) Draw(c term.Canvas, scene Scene) {
	view := scene.View.(battleship.View)
	width, height := c.Size()
	scale := seaScaleFor(width, height)
	seaWidth, seaHeight := scale.size()
	boxWidth, boxHeight := seaWidth+2, seaHeight+2
	gap := min((width-2*boxWidth)/3, 10)
	rosterRows := min(height-boxHeight, 3)
	used := boxHeight + rosterRows
	if used < height {
		used = min(used+2, height)
		c.Middle(width, used).Center(used-1, "○ miss   ● hit   C D F S hit on that ship   × sunk   ( ) last shot", look.Dim)
	}
	c = c.Middle(2*boxWidth+gap, used)
	for side, owner := range [...]games.Seat{scene.Near(), scene.Near().Other()} {
		x := side * (boxWidth + gap)
		b.drawSide(c.Sub(x, 0, boxWidth, boxHeight), scale, scene, &view, owner)
		drawRoster(c.Sub(x, boxHeight, boxWidth, rosterRows), view.Seas[owner].Afloat, scene.Color(owner))
	}
}

// drawSide draws one seat's sea in a box, which lights up while that sea is the one to look at.
func (b *battleshipBoard) drawSide(c term.Canvas, scale seaScale, scene Scene, view *battleship.View, owner games.Seat) {
	width, height := c.Size()
	sea, mine := view.Seas[owner], owner == scene.Seat
	aiming := scene.Playing && !mine && view.Phase != battleship.Placing
	firing := aiming && view.State.Waits(scene.Seat)
	border := look.Dim
	if firing || mine && placing(scene, view) {
		border = look.Gold.Fg()
	}
	waters := chart{look.Box(c, border), scale}
	title := " Your fleet "
	if !mine {
		title = " " + look.Clip(scene.Names[owner], width-14) + "'s fleet "
	}
	c.Center(0, title, scene.Color(owner).Fg()|term.Bold)
	if mine && b.shuffled != nil && placing(scene, view) {
		sea.Ships = b.shuffled[:]
	}
	grid := battleship.Sea{Shots: sea.Shots, Sunk: sea.Sunk}.Grid() // the chart lays the ships out itself
	waters.draw(sea.Ships, &grid)
	last, shotAt := lastShot(view, owner)
	if shotAt {
		waters.ring(last.Cell, grid[last.Cell])
	}
	if aiming {
		waters.aim(b.cursor, grid[b.cursor].Shot, firing)
	}
	switch {
	case view.Phase == battleship.Placing:
		drawReadiness(c, scene, view, owner)
	case firing && !grid[b.cursor].Shot:
		c.Center(height-1, " enter fires at "+b.cursor.String()+" ", look.Gold.Fg()|term.Bold)
	case firing && b.cursor != last.Cell:
		c.Center(height-1, " "+b.cursor.String()+" is already shot ", 0)
	case shotAt:
		c.Center(height-1, " ("+last.Cell.String()+") "+outcome(last.Answer)+" ", 0)
	}
}

// lastShot returns the latest shot at a seat's sea, which may still wait for its answer.
func lastShot(view *battleship.View, owner games.Seat) (battleship.Shot, bool) {
	if last := view.Last; last.Seat == owner.Other() && (last.Type == battleship.Fired || last.Type == battleship.Landed) {
		return last.Shot, true
	}
	if shots := view.Seas[owner].Shots; len(shots) > 0 {
		return shots[len(shots)-1], true
	}
	return battleship.Shot{}, false
}

func outcome(answer battleship.Answer) string {
	switch answer.Result {
	case battleship.Pending:
		return "in the air"
	case battleship.Miss:
		return "miss"
	case battleship.Hit:
		return answer.Kind.String() + " hit"
	}
	return answer.Kind.String() + " sunk"
}

// drawReadiness says whether a seat is ready. The far sea is still empty, so it carries the viewer's instructions.
func drawReadiness(c term.Canvas, scene Scene, view *battleship.View, owner games.Seat) {
	width, height := c.Size()
	if view.Seas[owner].Ready {
		c.Center(height-1, " ready ", look.Good.Fg()|term.Bold)
	} else {
		c.Center(height-1, " placing ships ", look.Dim)
	}
	if owner == scene.Seat || !placing(scene, view) {
		return
	}
	card := c.Sub((width-25)/2+1, (height-6)/2, 25, 6)
	card.Fill(' ', 0)
	card.Center(1, "◂ Keep this fleet?", term.Bold)
	look.Hints(card, 3, 3, look.Hint{Key: "enter", Does: "I am ready"})
	look.Hints(card, 7, 4, look.Hint{Key: "r", Does: "reshuffle"})
}

// drawRoster lists a fleet's five ships, afloat or sunk: in two columns of three rows, or three of two.
func drawRoster(c term.Canvas, afloat []battleship.Kind, color term.Color) {
	width, rows := c.Size()
	rows = max(rows, 2)
	kinds, sterns := battleship.Kinds(), [...]int{5, 20, 32}
	left := (width - sterns[(len(kinds)-1)/rows] - len(" submarine")) / 2
	for i, kind := range kinds {
		mark, hull, name := '×', look.Bad.Fg(), look.Dim
		if len(afloat) > 0 && afloat[0] == kind {
			mark, hull, name, afloat = '■', color.Fg(), 0, afloat[1:]
		}
		end := left + sterns[i/rows]
		c.Sub(end-kind.Length(), i%rows, kind.Length(), 1).Fill(mark, hull)
		c.Text(end+1, i%rows, kind.String(), name)
	}
}
