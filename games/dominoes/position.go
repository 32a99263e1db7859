package dominoes

import "parlor/games"

// Ends is the values that lie open at the two ends of the chain.
type Ends struct {
	Left  int `json:"left"`
	Right int `json:"right"`
}

// Fit says at which ends of the chain a tile can go.
type Fit struct {
	Left, Right bool
	// Matters is set when the tile fits both ends and they differ, so that its player has to choose.
	Matters bool
}

// Any reports whether the tile can be laid at all.
func (f Fit) Any() bool { return f.Left || f.Right }

// settle returns the end where a tile goes when its player asks for end.
func (f Fit) settle(end End) (End, error) {
	switch {
	case end == AnyEnd && f.Matters:
		return AnyEnd, ErrWhichEnd
	case end != Left && f.Right:
		return Right, nil
	case end != Right && f.Left:
		return Left, nil
	}
	return AnyEnd, ErrNoFit
}

func (e Ends) fit(tile Tile) Fit {
	left, right := tile.has(e.Left), tile.has(e.Right)
	return Fit{Left: left, Right: right, Matters: left && right && e.Left != e.Right}
}

// playable returns the tiles of hand that fit.
func (e Ends) playable(hand tileSet) tileSet { return hand & (suit(e.Left) | suit(e.Right)) }

// after returns the ends once tile is laid against the end that shows value.
func (e Ends) after(tile Tile, value int) Ends {
	if e.Right == value {
		return Ends{e.Left, tile.other(value)}
	}
	return Ends{tile.other(value), e.Right}
}

// position is all that decides the rest of a game, small enough for a bot to copy thousands of times a move.
type position struct {
	hands [2]tileSet
	pile  []Tile // the next tile first; never written to
	ends  Ends
	turn  games.Seat
}

func (p *position) playable() tileSet { return p.ends.playable(p.hands[p.turn]) }

// lay gives up a tile, which leaves ends open, and ends the turn.
func (p *position) lay(tile Tile, ends Ends) {
	p.hands[p.turn] &^= tile.bit()
	p.ends = ends
	p.pass()
}

func (p *position) draw() Tile {
	tile := p.pile[0]
	p.pile = p.pile[1:]
	p.hands[p.turn] |= tile.bit()
	return tile
}

func (p *position) pass() { p.turn = p.turn.Other() }

func (p *position) blocked() bool {
	return len(p.pile) == 0 && p.hands[0] != 0 && p.hands[1] != 0 && p.ends.playable(p.hands[0]|p.hands[1]) == 0
}

func (p *position) result() (winner games.Seat, over bool) {
	switch {
	case p.hands[0] == 0:
		return 0, true
	case p.hands[1] == 0:
		return 1, true
	case !p.blocked():
		return games.Nobody, false
	}
	switch lead := p.hands[1].pips() - p.hands[0].pips(); {
	case lead > 0:
		return 0, true
	case lead < 0:
		return 1, true
	}
	return games.Nobody, true
}
