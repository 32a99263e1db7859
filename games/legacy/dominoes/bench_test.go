package dominoes

import (
	"io"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"parlor/games/legacy/legacytest"
)

func reportMedian(b *testing.B, trips []time.Duration) {
	slices.Sort(trips)
	b.ReportMetric(float64(trips[len(trips)/2]), "median-ns/trip")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkMove plays whole games in 250-byte records, and times each placement until its TABLERO.
func BenchmarkMove(b *testing.B) {
	ana, bo := serve(b).pair("C")
	for b.Loop() {
		playBoth(b, ana, bo)
		ana.ask("INICIAR-PARTIDA", queued)
		bo.send("INICIAR-PARTIDA")
	}
	reportMedian(b, append(ana.trips, bo.trips...))
}

// BenchmarkEcho is the same round trip with a server that does nothing.
func BenchmarkEcho(b *testing.B) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	legacytest.Must(b, err)
	c := legacytest.Dial(b, listener.Addr().String())
	socket, err := listener.Accept()
	legacytest.Must(b, err)
	legacytest.Must(b, listener.Close())
	var echo sync.WaitGroup
	defer echo.Wait()
	defer c.HangUp()
	echo.Go(func() {
		_, _ = io.Copy(struct{ io.Writer }{socket}, struct{ io.Reader }{socket}) // the wrappers keep splice out
		_ = socket.Close()
	})
	var trips []time.Duration
	record := padded("PASO-TURNO\n", MaxMessage)
	for b.Loop() {
		start := time.Now()
		c.Send(record)
		c.Take(MaxMessage)
		trips = append(trips, time.Since(start))
	}
	reportMedian(b, trips)
}
