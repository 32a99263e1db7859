package battleship

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"parlor/games/gamestest"
)

// fleetsGiving is the slow and plain definition: every fleet that gives all these answers.
func fleetsGiving(shots []Shot) []Fleet {
	var places [fleetShips][]Ship
	for i, kind := range Kinds() {
		places[i] = slices.DeleteFunc(slices.Collect(allBerths(kind).ships()), func(ship Ship) bool {
			return slices.ContainsFunc(shots, func(s Shot) bool { return s.Kind != kind && ship.area().has(s.Cell) })
		})
	}
	var fleets []Fleet
	var place func(fleet Fleet, placed int)
	place = func(fleet Fleet, placed int) {
		if placed < fleetShips {
			for _, fleet[placed] = range places[placed] {
				place(fleet, placed+1)
			}
			return
		}
		if fleet.area().count() < fleetCells {
			return
		}
		for i, shot := range shots {
			if fleet.Answer(shot.Cell, shots[:i]) != shot.Answer {
				return
			}
		}
		fleets = append(fleets, fleet)
	}
	place(Fleet{}, 0)
	return fleets
}

// crowdedFleet has frigates that touch, since those are what make answers hard to read.
func crowdedFleet(seed uint64) Fleet {
	for random := gamestest.Random(seed); ; {
		fleet := RandomFleet(random)
		if gap := fleet[secondFrigate].Bow - fleet[firstFrigate].Bow; gap == 1 || gap == 3 || gap == Size {
			return fleet
		}
	}
}

func TestDeductionsMatchAListOfAllFleets(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		seed := rapid.Uint64().Draw(rt, "seed")
		r, random := newRange(t, crowdedFleet(seed), true), gamestest.Random(seed)
		var shots []Shot
		shoot := func(cell Cell) { shots = append(shots, r.shoot(Fire(cell)).Shot) }
		// Most of the water is shot, to keep the list short. The ships are shot at random, with repeats.
		for cell := range wholeSea().without(r.fleet.area()).cells() {
			if random.IntN(10) > 0 {
				shoot(cell)
			}
		}
		afloat := slices.Collect(r.fleet.area().cells())
		for n := 10 + random.IntN(25); n > 0 && r.fleet.area().without(shotArea(shots)).count() > 1; n-- {
			shoot(afloat[random.IntN(fleetCells)])
		}
		fleets := fleetsGiving(shots)

		var wrecked []Cell
		for cell := range wholeSea().cells() {
			want := map[Answer]bool{}
			for _, fleet := range fleets {
				answer := fleet.Answer(cell, shots)
				if answer.Result == LastSunk {
					answer.Kind = NoKind
				}
				want[answer] = true
			}
			got := r.sides[1].evidence.answers(cell)
			if len(got) != len(want) || slices.ContainsFunc(got, func(a Answer) bool { return !want[a] }) {
				rt.Fatalf("%s may be %v, want %v", cell, got, slices.Collect(maps.Keys(want)))
			}
			if shotArea(shots).has(cell) && len(got) == 1 && got[0].Result == Sunk {
				wrecked = append(wrecked, cell)
			}
		}
		if got := r.target().Sunk; !slices.Equal(got, wrecked) {
			rt.Fatalf("sunk cells are %v, want %v", got, wrecked)
		}
		r.Reveal()
		shown := r.target().Ships
		for _, ship := range slices.Concat(r.fleet[:], shown) {
			moves := slices.ContainsFunc(fleets, func(f Fleet) bool { return !slices.Contains(f[:], ship) })
			if moves == slices.Contains(shown, ship) {
				rt.Fatalf("revealed %v, and %s can lie elsewhere: %t", shown, ship, moves)
			}
		}
	})
}

func TestHonestSeatIsNeverCalledALiar(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		seed := rapid.Uint64().Draw(rt, "seed")
		fleet, random := crowdedFleet(seed), gamestest.Random(seed)
		open, blind := newRange(t, fleet, false), newRange(t, fleet, true)
		for !open.status.Over {
			shot := Fire(Cell(random.IntN(seaCells)))
			if want, got := open.shoot(shot), blind.shoot(shot); got != want || blind.status != open.status {
				rt.Fatalf("against %s: blind gave %+v, open %+v", fleet, got, want)
			}
		}
	})
}
