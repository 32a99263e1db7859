package dominoes

// Lacks is what a player has given away by drawing and passing: for each value, how many of its
// tiles certainly do not show it. A count equal to [Player].Held means that it has none; a smaller
// one means that it has drawn since. The counts nest: they all start from the same, oldest tile.
type Lacks [values]int

// stuck notes that none of the held tiles fitted.
func (l *Lacks) stuck(ends Ends, held int) { l[ends.Left], l[ends.Right] = held, held }

// laid notes that tile left the hand. Onlookers cannot tell how long it was there, so this takes
// it for the oldest that it could be, which never claims too much about the rest.
func (l *Lacks) laid(tile Tile) {
	oldest := max(l[tile[0]], l[tile[1]])
	for value, count := range l {
		if count > oldest {
			l[value]--
		}
	}
}

// ruledOut returns the tiles that cannot be in a place of the hand, counted from the oldest.
func (l *Lacks) ruledOut(place int) tileSet {
	var set tileSet
	for value, count := range l {
		if place < count {
			set |= suit(value)
		}
	}
	return set
}
