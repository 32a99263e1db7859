package process

import (
	"os"
	"testing"
	"time"
)

func TestUsageIsReadPastAnAwkwardName(t *testing.T) {
	const stat = "41 (a) b) S 1 41 41 0 -1 4194304 900 0 0 0 120 30 7 9 20 0 8 0 5000 1300000000 2500 18446744073709551615"
	got, err := parseUsage(stat)
	if want := (Usage{1500 * time.Millisecond, 2500 * os.Getpagesize()}); err != nil || got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := parseUsage(stat[:40]); err == nil {
		t.Error("half a line was accepted")
	}
}
