package hall

import "testing"

// benchFixture has no herald, whose work would be counted with that of the caller.
func benchFixture(b *testing.B) *fixture {
	f := newFixture(b, func(c *Config) { c.TurnTime *= 100 })
	f.stop()
	f.work.Wait()
	b.ReportAllocs()
	return f
}

func BenchmarkMove(b *testing.B) {
	f := benchFixture(b)
	var chairs [2]*Chair
	for i := 0; b.Loop(); i++ {
		if i%(maxMoves-2) == 0 {
			b.StopTimer()
			chairs = [2]*Chair{sit(f.guest(), quick()), sit(f.guest(), quick())}
			b.StartTimer()
		}
		if err := chairs[i%2].Play("pass"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEnterAndClose(b *testing.B) {
	for name, arrival := range map[string]Arrival{"guest": {}, "newcomer": keyOf("bo"), "account": keyOf("ana")} {
		b.Run(name, func(b *testing.B) {
			f := benchFixture(b)
			ana := f.account("ana")
			f.ok(ana.Enrol())
			ana.Close()
			for b.Loop() {
				must(f.try(arrival)).Close()
			}
		})
	}
}

func BenchmarkRefreshLobbyOf2000Tables(b *testing.B) {
	f := benchFixture(b)
	for range 2 * 2000 {
		sit(f.guest(), quick())
	}
	for b.Loop() {
		f.refreshLobby()
	}
}
