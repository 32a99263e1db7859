package census

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnHourKeepsEachPartsPeakAndForgetsTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hour Hour
		if peaks := hour.Peaks(4); len(peaks) > 0 {
			t.Errorf("before any sample: %v", peaks)
		}
		hour.Note(Load{999, 999})
		for minute := 1; minute < 120; minute++ {
			time.Sleep(time.Minute)
			hour.Note(Load{Online: minute, Matches: 120 - minute})
			if peaks := hour.Peaks(4); minute == 20 && !slices.Equal(peaks, []Load{{999, 999}, {20, 105}}) {
				t.Errorf("after 20 minutes: %v", peaks)
			}
		}
		if peaks := hour.Peaks(4); !slices.Equal(peaks, []Load{{74, 60}, {89, 45}, {104, 30}, {119, 15}}) || len(hour.samples) != 60 {
			t.Errorf("after two hours: %v, from %d samples", peaks, len(hour.samples))
		}
	})
}
