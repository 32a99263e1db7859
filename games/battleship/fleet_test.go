package battleship

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parlor/games"
	"parlor/games/gamestest"
)

func TestIllegalFleetIsRefusedWithTheReason(t *testing.T) {
	for fleet, want := range map[string]string{
		"":                                    "five ships",
		"a1-e1 a2-d2 a3-c3 a4-c4":             "five ships",
		"a1-e1 a2-d2 a3-c3 a4-c4 a5-b5 a6-b6": "five ships",
		"a1-e1 a2-d2 a3-c3 a4-c4 a5-c5":       "five ships",
		"a1-i1 a2-d2 a3-c3 a4-c4 a5-a5":       "five ships",
		"a1-e1 a2-d2 a3-c3 a4-c4 c4-c5":       "c4-c5 crosses a4-c4",
		"a1-e1 a2-d2 a3-c3 a4-c4 i5-a6":       "i5-a6 is aslant",
		"f1-j1 a2-d2 a3-c3 a4-c4 a5-b5":       "from a1 to i9",
		"a1 a2-d2 a3-c3 a4-c4 a5-b5":          "two ends",
	} {
		_, err := Game{}.Start(games.NewSetup(deal{Fleets: [2]string{blindFleet, fleet}}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", fleet, err, want)
		}
	}
}

func TestFleetIsReadInAnyOrderAndFromEitherEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := RandomFleet(gamestest.Random(rapid.Uint64().Draw(t, "seed")))
		text := ""
		for _, ship := range rapid.Permutation(want[:]).Draw(t, "order") {
			ends := rapid.Permutation(strings.Split(ship.String(), "-")).Draw(t, "ends")
			text += strings.ToUpper(ends[0]) + "-" + ends[1] + rapid.SampledFrom([]string{" ", " \t"}).Draw(t, "gap")
		}
		got, err := parseFleet(text)
		if got[firstFrigate] != want[firstFrigate] {
			got[firstFrigate], got[secondFrigate] = got[secondFrigate], got[firstFrigate]
		}
		if err != nil || got != want {
			t.Fatalf("%q was read as %s (%v)", text, got, err)
		}
	})
}

// Over all legal fleets, an edge crosses fewer other ships than the middle does, so it holds the carrier
// more often. Placing the ships one by one would put the carrier there exactly two times in nine.
func TestRandomFleetFavoursNoShipAndNoSide(t *testing.T) {
	const fleets = 50000
	random := gamestest.Random(1)
	var covered [seaCells]float64
	onEdge := 0.0
	for range fleets {
		fleet := RandomFleet(random)
		for cell := range fleet.area().cells() {
			covered[cell]++
		}
		if carrier := fleet[0]; carrier.Down && carrier.Bow.Col()%8 == 0 || !carrier.Down && carrier.Bow.Row()%8 == 0 {
			onEdge++
		}
	}
	if share := onEdge / fleets; share < 2.0/9+0.02 {
		t.Errorf("the carrier lay along an edge in %.3f of the fleets", share)
	}
	for cell, n := range covered {
		turned, _ := CellAt(Cell(cell).Col(), Size-1-Cell(cell).Row())
		if n == 0 || math.Abs(n-covered[turned]) > 5*math.Sqrt(2*n) {
			t.Errorf("%s was covered %.0f times and %s %.0f", Cell(cell), n, turned, covered[turned])
		}
	}
}
