package keys

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// referenceHash is a test vector of Argon2's reference implementation, for "password".
const referenceHash = "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"

func TestOnlyItsPasswordOpensAHash(t *testing.T) {
	hasher := NewHasher()
	hash := must(hasher.Hash(t.Context(), "contraseña"))
	if !must(hasher.Verify(t.Context(), hash, "contraseña")) || must(hasher.Verify(t.Context(), hash, "Contraseña")) {
		t.Error("wrong verdict")
	}
	if hash == must(hasher.Hash(t.Context(), "contraseña")) {
		t.Error("the hash has no salt")
	}
	if !must(hasher.Verify(t.Context(), referenceHash, "password")) {
		t.Error("the reference hash does not verify")
	}
}

func TestDamagedHashIsAnError(t *testing.T) {
	for _, hash := range []string{
		"", "password", referenceHash + "$", referenceHash + " x",
		referenceHash[:strings.LastIndex(referenceHash, "$")+1],
		strings.Replace(referenceHash, "argon2id", "argon2i", 1),
		strings.Replace(referenceHash, "m=256", "m=4000000000", 1),
		strings.Replace(referenceHash, "t=2", "t=0", 1),
		strings.Replace(referenceHash, "p=1", "p=0", 1),
	} {
		if ok, err := NewHasher().Verify(t.Context(), hash, "password"); ok || !errors.Is(err, errBadHash) {
			t.Errorf("%q: got %v, %v", hash, ok, err)
		}
	}
}

func TestCrowdWaitsUpToALimit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		hasher, free := NewHasher(), make(chan struct{})
		go func() { _ = hasher.labor.Do(t.Context(), func() { <-free }) }()
		synctest.Wait()
		ctx, leave := context.WithCancel(t.Context())
		var crowd sync.WaitGroup
		for range maxPresent {
			crowd.Go(func() {
				if _, err := hasher.Hash(ctx, "x"); !errors.Is(err, context.Canceled) {
					t.Errorf("one who left got %v", err)
				}
			})
		}
		synctest.Wait()
		if _, err := hasher.Hash(ctx, "x"); !errors.Is(err, ErrBusy) {
			t.Errorf("one too many got %v", err)
		}
		leave()
		crowd.Wait()
		close(free)
		if ok, err := hasher.Verify(t.Context(), referenceHash, "password"); !ok {
			t.Errorf("after the crowd: %v", err)
		}
	})
}

func FuzzParseDigest(f *testing.F) {
	f.Add(referenceHash)
	f.Fuzz(func(t *testing.T, hash string) {
		if d, err := parseDigest(hash); err == nil && d.memory <= 256 {
			if _, err := NewHasher().Verify(t.Context(), hash, "x"); err != nil {
				t.Errorf("accepted, but not usable: %v", err)
			}
		}
	})
}

func BenchmarkHash(b *testing.B) {
	hasher := NewHasher()
	for b.Loop() {
		must(hasher.Hash(b.Context(), "contraseña"))
	}
}
