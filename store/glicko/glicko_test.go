package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Result{Rating{Value: 1400, Deviation: 30}, 1},
		Result{Rating{Value: 1550, Deviation: 100}, 0},
		Result{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds as it goes, and cuts the volatility short.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Floor(got.Volatility*1e5) != 5999 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestWinsRaiseAndLossesLower(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyone := func() Rating {
		return Rating{3500 * random.Float64(), 30 + 320*random.Float64(), 0.03 + 0.07*random.Float64()}
	}
	for range 5000 {
		me, them := anyone(), anyone()
		won, drew, lost := me.After(Result{them, 1}), me.After(Result{them, 0.5}), me.After(Result{them, 0})
		ordered := won.Value > me.Value && me.Value > lost.Value && won.Value > drew.Value && drew.Value > lost.Value
		if !ordered || max(won.Volatility, lost.Volatility) > 0.2 {
			t.Fatalf("%v against %v: won %v, drew %v, lost %v", me, them, won, drew, lost)
		}
	}
}
