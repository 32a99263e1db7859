package battleship

import "iter"

// berths is a set of places for a ship of one kind, kept as the cells where its bow may be.
type berths struct {
	kind         Kind
	across, down area
}

func allBerths(kind Kind) berths {
	b := berths{kind: kind}
	for lane := range Size {
		for along := range Size - kind.Length() + 1 {
			b.across = b.across.with(only(Cell(lane*Size + along)))
			b.down = b.down.with(only(Cell(along*Size + lane)))
		}
	}
	return b
}

func (b berths) count() int { return b.across.count() + b.down.count() }

func (b berths) without(c berths) berths {
	return berths{b.kind, b.across.without(c.across), b.down.without(c.down)}
}

// within keeps the berths that lie wholly in room.
func (b berths) within(room area) berths {
	for i := range uint(b.kind.Length()) {
		b.across, b.down = b.across.and(room.back(i)), b.down.and(room.back(i*Size))
	}
	return b
}

// avoiding keeps the berths that cover none of the given cells.
func (b berths) avoiding(cells area) berths { return b.within(wholeSea().without(cells)) }

// covering keeps the berths that cover all of the given cells.
func (b berths) covering(cells area) berths {
	for cell := range cells.cells() {
		b = b.without(b.avoiding(only(cell)))
	}
	return b
}

func (b berths) ships() iter.Seq[Ship] {
	return func(yield func(Ship) bool) {
		for i, bows := range [...]area{b.across, b.down} {
			for bow := range bows.cells() {
				if !yield(Ship{Kind: b.kind, Bow: bow, Down: i == 1}) {
					return
				}
			}
		}
	}
}
