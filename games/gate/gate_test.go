package gate

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestQuotaBindsEachOriginButNotTheTrusted(t *testing.T) {
	quota := Quota{Total: 4, PerAddress: 1, Trusted: Networks{netip.MustParsePrefix("127.0.0.0/8")}}
	var releases []func()
	for _, step := range []struct {
		addr string
		want error
	}{
		{"2001:db8::1", nil}, {"2001:db8::2", ErrAddressFull}, {"192.0.2.1", nil},
		{"127.0.0.1", nil}, {"127.0.0.1", nil}, {"127.0.0.1", ErrFull},
	} {
		release, err := quota.Take(netip.MustParseAddr(step.addr))
		if !errors.Is(err, step.want) {
			t.Fatalf("%s: %v, want %v", step.addr, err, step.want)
		}
		if err == nil {
			releases = append(releases, release, release)
		}
	}
	for _, release := range releases {
		release()
	}
	if quota.Held() != 0 || len(quota.byOrigin) != 0 {
		t.Errorf("still held: %d, %v", quota.Held(), quota.byOrigin)
	}
}

func TestPaceSlowsOneKeyAfterItsBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pace := Pace[string]{Every: time.Second, Burst: 2}
		for i, want := range []time.Duration{0, 0, time.Second, 2 * time.Second} {
			if got, ok := pace.Delay("ana", 2*time.Second); got != want || !ok {
				t.Errorf("use %d waits %v (%v), want %v", i, got, ok, want)
			}
		}
		if _, ok := pace.Delay("ana", 2*time.Second); ok || !pace.Allow("bo") {
			t.Error("want ana refused and bo allowed")
		}
	})
}

func TestPaceForgetsRatherThanGrows(t *testing.T) {
	pace := Pace[int]{Every: time.Hour, Burst: 1}
	for key := range 2 * maxKeys {
		pace.Allow(key)
	}
	if len(pace.buckets) > maxKeys+64 {
		t.Errorf("%d keys are kept", len(pace.buckets))
	}
}
