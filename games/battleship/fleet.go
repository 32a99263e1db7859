package battleship

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// Kind is a class of ship. Its value is the ship's length.
type Kind int

// A fleet has two frigates and one of each other kind.
const (
	NoKind    Kind = 0
	Submarine Kind = 2
	Frigate   Kind = 3
	Destroyer Kind = 4
	Carrier   Kind = 5
)

const (
	fleetShips = 5
	fleetCells = int(Carrier + Destroyer + 2*Frigate + Submarine)
)

// Kinds lists the kind of each ship of a [Fleet].
func Kinds() [fleetShips]Kind { return [...]Kind{Carrier, Destroyer, Frigate, Frigate, Submarine} }

// Length is the number of cells that a ship of this kind covers.
func (k Kind) Length() int { return int(k) }

// ships is how many of this kind a fleet has.
func (k Kind) ships() int {
	if k == Frigate {
		return 2
	}
	return 1
}

func (k Kind) String() string {
	switch k {
	case Carrier:
		return "carrier"
	case Destroyer:
		return "destroyer"
	case Frigate:
		return "frigate"
	case Submarine:
		return "submarine"
	}
	return "water"
}

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the name of a kind of ship.
func (k *Kind) UnmarshalText(text []byte) error {
	for _, kind := range Kinds() {
		if string(text) == kind.String() {
			*k = kind
			return nil
		}
	}
	return errors.New("name a carrier, destroyer, frigate or submarine")
}

// Ship is a ship and where it lies.
type Ship struct {
	Kind Kind `json:"kind"`
	Bow  Cell `json:"bow"`  // its top or left end
	Down bool `json:"down"` // it lies along a column, not a row
}

// Cells yields the ship's cells, starting at the bow.
func (s Ship) Cells() iter.Seq[Cell] { return s.area().cells() }

func (s Ship) area() area {
	var covered area
	for i := range s.Kind.Length() {
		covered = covered.with(only(s.cell(i)))
	}
	return covered
}

func (s Ship) cell(i int) Cell {
	if s.Down {
		i *= Size
	}
	return s.Bow + Cell(i)
}

// String names the ship's two ends: "b2-b5".
func (s Ship) String() string { return s.Bow.String() + "-" + s.cell(s.Kind.Length()-1).String() }

func parseShip(text string) (Ship, error) {
	from, to, _ := strings.Cut(text, "-")
	a, errA := parseCell(from)
	b, errB := parseCell(to)
	if errA != nil || errB != nil {
		return Ship{}, errors.New("give each ship as its two ends, such as b2-b5, from a1 to i9")
	}
	bow, stern := min(a, b), max(a, b)
	rows, cols := stern.Row()-bow.Row(), stern.Col()-bow.Col()
	if rows != 0 && cols != 0 {
		return Ship{}, fmt.Errorf("%s-%s is aslant; lay it along a row or a column", a, b)
	}
	return Ship{Kind: Kind(rows + cols + 1), Bow: bow, Down: rows != 0}, nil
}

// Fleet is five ships that do not overlap, in the order of [Kinds]. They may touch.
type Fleet [fleetShips]Ship

// RandomFleet returns each legal fleet with the same chance.
func RandomFleet(random *rand.Rand) Fleet {
	// Moving only the ship that overlaps would favour some fleets, so all five are drawn again.
	for {
		var fleet Fleet
		for i, kind := range Kinds() {
			lane, along := random.IntN(Size), random.IntN(Size-kind.Length()+1)
			fleet[i] = Ship{Kind: kind, Bow: Cell(lane*Size + along)}
			if random.IntN(2) == 0 {
				fleet[i] = Ship{Kind: kind, Bow: Cell(along*Size + lane), Down: true}
			}
		}
		if fleet.area().count() == fleetCells {
			return fleet
		}
	}
}

func (f Fleet) area() area {
	var covered area
	for _, ship := range f {
		covered = covered.with(ship.area())
	}
	return covered
}

// String lists the ships as moves and set-ups spell them: "a1-e1 b2-b5 ...".
func (f Fleet) String() string {
	var ships [fleetShips]string
	for i, ship := range f {
		ships[i] = ship.String()
	}
	return strings.Join(ships[:], " ")
}

var errFleet = errors.New("a fleet is five ships, of 5, 4, 3, 3 and 2 cells")

// parseFleet reads five ships in any order.
func parseFleet(text string) (Fleet, error) {
	var fleet Fleet
	placed := 0
	for word := range strings.FieldsSeq(text) {
		ship, err := parseShip(word)
		if err != nil {
			return Fleet{}, err
		}
		if placed == fleetShips {
			return Fleet{}, errFleet
		}
		for _, other := range fleet[:placed] {
			if !ship.area().and(other.area()).empty() {
				return Fleet{}, fmt.Errorf("%s crosses %s; ships may touch but not overlap", ship, other)
			}
		}
		fleet[placed] = ship
		placed++
	}
	slices.SortStableFunc(fleet[:], func(a, b Ship) int { return b.Kind.Length() - a.Kind.Length() })
	for i, kind := range Kinds() {
		if fleet[i].Kind != kind {
			return Fleet{}, errFleet
		}
	}
	return fleet, nil
}

// Answer returns what this fleet says to a shot at cell, after the earlier shots at it.
// A repeated shot is answered from the present state of the ship there.
func (f Fleet) Answer(cell Cell, earlier []Shot) Answer {
	shot := shotArea(earlier).with(only(cell))
	for _, ship := range f {
		switch covered := ship.area(); {
		case !covered.has(cell):
		case !shot.holds(covered):
			return Answer{Hit, ship.Kind}
		case shot.holds(f.area()):
			return Answer{LastSunk, ship.Kind}
		default:
			return Answer{Sunk, ship.Kind}
		}
	}
	return Answer{Result: Miss}
}
