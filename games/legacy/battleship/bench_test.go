package battleship

import (
	"net"
	"testing"
	"time"

	rules "parlor/games/battleship"
	"parlor/games/legacy/legacytest"
)

// BenchmarkMove times a shot and its answer between two raw clients, over whole matches. That is
// two passes through the server, where BenchmarkEcho makes one.
func BenchmarkMove(b *testing.B) { benchmarkMove(b, true) }

// BenchmarkMoveWithNagle is the same for clients that leave their socket's defaults alone.
func BenchmarkMoveWithNagle(b *testing.B) { benchmarkMove(b, false) }

func benchmarkMove(b *testing.B, noDelay bool) {
	h := open(b)
	var ana, bo *captain
	var trips []time.Duration
	turn := 0
	for b.Loop() {
		if turn == 0 {
			b.StopTimer()
			ana, bo = h.pair()
			for _, c := range []*captain{ana, bo} {
				legacytest.Must(b, c.Conn.(*net.TCPConn).SetNoDelay(noDelay))
			}
			b.StartTimer()
		}
		shooter, target := ana, bo
		if turn%2 == 1 {
			shooter, target = bo, ana
		}
		start := time.Now()
		shooter.fire(rules.Cell(turn / 2))
		answer := target.answer()
		shooter.Line()
		trips = append(trips, time.Since(start))
		if turn++; answer == "FIN_JUEGO\n" {
			b.StopTimer()
			ana.HangUp()
			bo.HangUp()
			legacytest.Eventually(b, "both to leave", func() bool { return h.Quota.Held() == 0 })
			turn = 0
			b.StartTimer()
		}
	}
	legacytest.ReportMedian(b, trips)
}

func BenchmarkEcho(b *testing.B) { legacytest.Echo(b, "JUGADA:4:7\n") }
