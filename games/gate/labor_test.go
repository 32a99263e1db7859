package gate

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func laborOn(cores int) Labor {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	return NewLabor()
}

func TestLaborTakesHalfTheCoresHalfTheTime(t *testing.T) {
	for cores, want := range map[int][]time.Duration{1: {1, 3, 5, 7}, 2: {1, 3, 5, 7}, 4: {1, 1, 3, 3}} {
		synctest.Test(t, func(t *testing.T) {
			labor, start, seconds := laborOn(cores), time.Now(), make([]time.Duration, len(want))
			var crowd sync.WaitGroup
			for i := range seconds {
				crowd.Go(func() {
					if err := labor.Do(t.Context(), func() { time.Sleep(time.Second) }); err != nil {
						t.Error(err)
					}
					seconds[i] = time.Since(start) / time.Second
				})
			}
			crowd.Wait()
			if slices.Sort(seconds); !slices.Equal(seconds, want) {
				t.Errorf("on %d cores the work was done after %d seconds, not %d", cores, seconds, want)
			}
		})
	}
}

func TestLaborSkipsThoseWhoLeftAndOutlivesAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		labor := laborOn(2)
		func() {
			defer func() { _ = recover() }()
			_ = labor.Do(t.Context(), func() { time.Sleep(time.Minute); panic("broken") })
		}()
		impatient, leave := context.WithTimeout(t.Context(), time.Second)
		defer leave()
		for range 200 { // during the rest, and after it
			if err := labor.Do(impatient, func() { t.Error("worked for one who left") }); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("one who left got %v", err)
			}
			time.Sleep(time.Second)
		}
		worked := false
		if err := labor.Do(t.Context(), func() { worked = true }); err != nil || !worked {
			t.Errorf("afterwards: worked %v, %v", worked, err)
		}
	})
}
