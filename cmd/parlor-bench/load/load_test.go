package load

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestMarkerIsFoundHoweverOutputIsCut(t *testing.T) {
	const before, marker, after = "YOUR TUR\x1b[1m", "YOUR TURN ▸", " and more"
	for size := 1; size <= len(before+marker+after); size++ {
		a, read := &answer{marker: []byte(marker)}, 0
		for chunk := range slices.Chunk([]byte(before+marker+after), size) {
			read += len(chunk)
			found := a.find(chunk)
			if found != (read >= len(before+marker)) {
				t.Errorf("in reads of %d bytes, found is %v after %d", size, found, read)
			}
			if found {
				break
			}
		}
	}
}

func paced(t *testing.T, length time.Duration, actors ...Act) ([]time.Duration, error) {
	ctx, stop := context.WithTimeout(t.Context(), length)
	defer stop()
	return Pace(ctx, time.Second, actors)
}

func taking(d time.Duration) (time.Duration, error) {
	time.Sleep(d)
	return d, nil
}

func TestPaceKeepsItsRateAndDropsUntimedDeeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timed := func() (time.Duration, error) { return taking(400 * time.Millisecond) }
		untimed := func() (time.Duration, error) { return 0, nil }
		times, err := paced(t, 1000*time.Second, timed, untimed)
		if err != nil || len(times) < 900 || len(times) > 1100 || slices.Max(times) != slices.Min(times) {
			t.Errorf("%d samples from %v to %v, and error %v", len(times), slices.Min(times), slices.Max(times), err)
		}
	})
}

func TestStallCountsAgainstTheDeedsThatItHeldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		next := 20 * time.Second
		times, err := paced(t, time.Minute, func() (time.Duration, error) {
			defer func() { next = time.Millisecond }()
			return taking(next)
		})
		if slow := slices.DeleteFunc(times, func(d time.Duration) bool { return d < time.Second }); err != nil || len(slow) < 12 {
			t.Errorf("a stall of 20 s shows in %d samples, with error %v", len(slow), err)
		}
	})
}

func TestOneFailureEndsThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, fault := time.Now(), errors.New("no answer")
		_, err := paced(t, time.Hour, func() (time.Duration, error) { return 0, fault }, func() (time.Duration, error) { return 1, nil })
		if !errors.Is(err, fault) || time.Since(start) > time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}
