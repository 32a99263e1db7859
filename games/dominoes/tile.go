package dominoes

import (
	"iter"
	"math/bits"
)

const (
	values   = 7 // a half shows 0 to 6 pips
	setSize  = 28
	handSize = 7
	pileSize = setSize - 2*handSize
)

// Tile is the pips on a domino's two halves: high first in a hand, left first in the chain.
type Tile [2]int

// String gives the notation of moves: "6-2".
func (t Tile) String() string { return string([]byte{'0' + byte(t[0]), '-', '0' + byte(t[1])}) }

// Double reports whether both halves are the same.
func (t Tile) Double() bool { return t[0] == t[1] }

// Pips adds up both halves.
func (t Tile) Pips() int { return t[0] + t[1] }

// HighFirst turns the tile the way it is written in a hand.
func (t Tile) HighFirst() Tile { return Tile{max(t[0], t[1]), min(t[0], t[1])} }

func (t Tile) valid() bool { return min(t[0], t[1]) >= 0 && max(t[0], t[1]) < values }

func (t Tile) has(value int) bool { return t[0] == value || t[1] == value }

// other returns the half that stays open when the tile is laid against value.
func (t Tile) other(value int) int { return t.Pips() - value }

// tileSet has bit 8*high+low set for each of its tiles, so they sort by high value and then by low.
type tileSet uint64

const (
	fullSet tileSet = 0x7f3f1f0f070301
	doubles tileSet = 0x40201008040201
)

func setOf(tiles ...Tile) tileSet {
	var set tileSet
	for _, tile := range tiles {
		set |= tile.bit()
	}
	return set
}

func (t Tile) bit() tileSet { return 1 << uint(8*max(t[0], t[1])+min(t[0], t[1])) }

// suit returns the seven tiles that show value: its row and its column.
func suit(value int) tileSet { return fullSet & (0xff<<uint(8*value) | 0x01010101010101<<uint(value)) }

func (s tileSet) has(tile Tile) bool { return s&tile.bit() != 0 }

func (s tileSet) len() int { return bits.OnesCount64(uint64(s)) }

// nth returns the tile that has n lower ones in the set.
func (s tileSet) nth(n int) Tile {
	for range n {
		s &= s - 1
	}
	bit := bits.TrailingZeros64(uint64(s))
	return Tile{bit >> 3, bit & 7}
}

func (s tileSet) all() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for rest := s; rest != 0 && yield(rest.nth(0)); {
			rest &= rest - 1
		}
	}
}

func (s tileSet) pips() int {
	pips := 0
	for tile := range s.all() {
		pips += tile.Pips()
	}
	return pips
}
