package battleship

import (
	"strings"
	"testing"

	"parlor/games"
)

// harbour is a fleet with touching ships, and frigates (F and G) that lie end to end.
func harbour(tb testing.TB) Fleet {
	tb.Helper()
	drawing := strings.Join(strings.Fields(`
		C C C C C . . . D
		. . . . . . . . D
		F F F G G G . . D
		S . . . . . . . D
		S . . . . . . . .`), "")
	var ships []string
	for _, letter := range "CDFGS" {
		bow, stern := Cell(strings.IndexRune(drawing, letter)), Cell(strings.LastIndex(drawing, string(letter)))
		ships = append(ships, bow.String()+"-"+stern.String())
	}
	fleet, err := parseFleet(strings.Join(ships, " "))
	if err != nil {
		tb.Fatal(err)
	}
	return fleet
}

// wantSea compares the top rows of a sea with a drawing: o is a miss, a small
// letter a ship, a capital a hit on one, and # a sunk cell.
func wantSea(t *testing.T, sea Sea, drawing string) {
	t.Helper()
	want, got := strings.Fields(drawing), ""
	grid := sea.Grid()
	for cell, square := range grid[:len(want)] {
		sign := "."
		switch initial := square.Kind.String()[:1]; {
		case square.Sunk:
			sign = "#"
		case square.Kind != NoKind && square.Shot:
			sign = strings.ToUpper(initial)
		case square.Kind != NoKind:
			sign = initial
		case square.Shot:
			sign = "o"
		}
		if cell%Size == 0 {
			got += "\n"
		}
		got += " " + sign
	}
	if strings.Join(strings.Fields(got), "") != strings.Join(want, "") {
		t.Errorf("the sea is%s\nwant%s", got, drawing)
	}
}

func begin(tb testing.TB, fleet0, fleet1 string) *match {
	tb.Helper()
	m, err := Game{}.Start(games.NewSetup(deal{Fleets: [2]string{fleet0, fleet1}}))
	if err != nil {
		tb.Fatal(err)
	}
	return m.(*match)
}

// play makes moves for whichever seat is due, seat 0 if both are.
func play(tb testing.TB, m *match, moves ...games.Move) {
	tb.Helper()
	for _, move := range moves {
		if err := m.Apply(m.due(), move); err != nil {
			tb.Fatalf("%q: %v", move, err)
		}
	}
}

func (m *match) due() games.Seat {
	if m.status.Due[0] {
		return 0
	}
	return 1
}

func (m *match) seen(by games.Seat) View { return m.View(by).(View) }

func (m *match) told() string { return m.seen(games.Nobody).Tell(games.Names{"ana", "bo"}) }

// firingRange is a match in which seat 0 shoots at a known fleet, and seat 1 wastes its turns.
type firingRange struct {
	*match
	tb    testing.TB
	fleet Fleet
}

func newRange(tb testing.TB, fleet Fleet, blind bool) firingRange {
	tb.Helper()
	target := fleet.String()
	if blind {
		target = blindFleet
	}
	m := begin(tb, fleet.String(), target)
	for m.phase == Placing {
		play(tb, m, Ready())
	}
	return firingRange{m, tb, fleet}
}

// shoot fires each shot, has it answered truly, and returns the last one's event.
func (r firingRange) shoot(shots ...games.Move) (landed Event) {
	r.tb.Helper()
	for _, shot := range shots {
		play(r.tb, r.match, shot)
		if r.phase == Answering {
			play(r.tb, r.match, Reply(r.fleet.Answer(r.last.Shot.Cell, r.target().Shots)))
		}
		if landed = r.last; landed.Type != Landed {
			r.tb.Fatalf("against %s: %s", r.fleet, r.told())
		}
		if !r.status.Over {
			play(r.tb, r.match, "a1")
		}
	}
	return landed
}

func (r firingRange) target() Sea { return r.seen(0).Seas[1] }
