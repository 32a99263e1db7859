package battleship

// The frigates' places in a Fleet. They are alike, so the first is taken to be the one hit first.
const firstFrigate, secondFrigate = 2, 3

// evidence is what a run of answers says about a fleet that cannot be seen.
// It is a small value, so an answer is tried out on a copy.
type evidence struct {
	shot   area
	hits   [Carrier + 1]area  // by kind; NoKind has the misses
	sunk   [Carrier + 1]int   // by kind
	berths [fleetShips]berths // where each ship, taken alone, would have given every answer
}

func noEvidence() evidence {
	var e evidence
	for i, kind := range Kinds() {
		e.berths[i] = allBerths(kind)
	}
	return e
}

// add takes an answer as true. A repeated shot counts nothing, but its answer
// can still tell which of two touching frigates was sunk.
func (e *evidence) add(shot Shot) {
	spot := only(shot.Cell)
	if shot.sinks() && !e.shot.has(shot.Cell) {
		e.sunk[shot.Kind]++
	}
	e.shot = e.shot.with(spot)
	for i, b := range e.berths {
		if b.kind != shot.Kind {
			e.berths[i] = b.avoiding(spot)
			continue
		}
		struck := b.covering(spot)
		wrong := struck.within(e.shot)
		if shot.sinks() {
			wrong = struck.without(wrong)
		}
		if b.kind != Frigate || i == firstFrigate && e.hits[Frigate].empty() {
			b = struck
		}
		e.berths[i] = b.without(wrong)
	}
	e.hits[shot.Kind] = e.hits[shot.Kind].with(spot)
}

// allows reports whether some legal fleet gives all the answers and this one too.
func (e evidence) allows(shot Shot) bool {
	e.add(shot)
	return e.complete(&Fleet{})
}

// complete fills the empty places of fleet so that it gives every answer, and reports whether it could.
//
// The search always places the ship with the fewest berths left. That keeps it short: a ship that
// was hit has at most twice its length in berths, and ships that were not can only fail to fit when
// little water is left. BenchmarkCheck times the longest search known.
func (e *evidence) complete(fleet *Fleet) bool {
	next, fewest, taken := -1, berths{}, fleet.area()
	for i := range fleet {
		if fleet[i].Kind != NoKind {
			continue
		}
		if b := e.room(i, fleet, taken); next < 0 || b.count() < fewest.count() {
			next, fewest = i, b
		}
	}
	if next < 0 {
		return true
	}
	for fleet[next] = range fewest.ships() {
		if e.complete(fleet) {
			return true
		}
	}
	fleet[next] = Ship{}
	return false
}

// room returns the berths left for ship i, when the ships placed so far have taken some cells.
func (e *evidence) room(i int, placed *Fleet, taken area) berths {
	b := e.berths[i].avoiding(taken)
	if b.kind == Frigate && placed[firstFrigate+secondFrigate-i].Kind != NoKind {
		return b.covering(e.hits[Frigate].without(taken))
	}
	return b
}

// wrecked adds to known the cells that belong to a sunk ship in every fleet that fits.
func (e *evidence) wrecked(known area) area {
	for _, kind := range Kinds() {
		hits, want := e.hits[kind], e.sunk[kind]*kind.Length()
		if hits.count() == want {
			known = known.with(hits)
		}
		if hits.and(known).count() == want {
			continue
		}
		for cell := range hits.without(known).cells() {
			if !e.allows(Shot{cell, Answer{Hit, kind}}) {
				known = known.with(only(cell))
			}
		}
	}
	return known
}

// pinned returns the ships, of those wholly in room, that lie alike in every fleet that fits.
func (e *evidence) pinned(room area) []Ship {
	var witness Fleet
	e.complete(&witness)
	ships := []Ship{}
	for _, ship := range witness {
		if !room.holds(ship.area()) {
			continue
		}
		elsewhere := *e
		for i, b := range e.berths {
			if b.kind == ship.Kind {
				elsewhere.berths[i] = b.without(b.within(ship.area()))
			}
		}
		if !elsewhere.complete(&Fleet{}) {
			ships = append(ships, ship)
		}
	}
	return ships
}
