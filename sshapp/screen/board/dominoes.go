package board

import (
	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/dominoes"
	"parlor/sshapp/screen/look"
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
