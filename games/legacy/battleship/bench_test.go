package battleship

import (
	"io"
	"net"
	"slices"
	"sync"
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
	reportMedian(b, trips)
}

func BenchmarkEcho(b *testing.B) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	legacytest.Must(b, err)
	client := legacytest.Dial(b, listener.Addr().String())
	socket, err := listener.Accept()
	legacytest.Must(b, err)
	legacytest.Must(b, listener.Close())
	var echo sync.WaitGroup
	defer echo.Wait()
	defer client.HangUp()
	echo.Go(func() {
		_, _ = io.Copy(struct{ io.Writer }{socket}, struct{ io.Reader }{socket}) // plain reads and writes, with no splice
		_ = socket.Close()
	})
	var trips []time.Duration
	for b.Loop() {
		start := time.Now()
		client.Send("JUGADA:4:7\n")
		client.Line()
		trips = append(trips, time.Since(start))
	}
	reportMedian(b, trips)
}

// reportMedian adds the typical round trip, since the mean includes each match's wait for the disk.
func reportMedian(b *testing.B, trips []time.Duration) {
	slices.Sort(trips)
	b.ReportMetric(float64(trips[len(trips)/2]), "median-ns")
}
