package legacytest

import (
	"io"
	"net"
	"slices"
	"sync"
	"testing"
	"time"
)

// Echo times a message's round trip to a server that does nothing, to compare a port with.
func Echo(b *testing.B, message string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(b, err)
	client := Dial(b, listener.Addr().String())
	socket, err := listener.Accept()
	Must(b, err)
	Must(b, listener.Close())
	var echo sync.WaitGroup
	defer echo.Wait()
	defer client.HangUp()
	echo.Go(func() {
		_, _ = io.Copy(struct{ io.Writer }{socket}, struct{ io.Reader }{socket}) // the wrappers keep splice out
		_ = socket.Close()
	})
	var trips []time.Duration
	for b.Loop() {
		start := time.Now()
		client.Send(message)
		client.Take(len(message))
		trips = append(trips, time.Since(start))
	}
	ReportMedian(b, trips)
}

// ReportMedian reports the typical round trip in place of the mean, which includes each match's
// wait for the disk.
func ReportMedian(b *testing.B, trips []time.Duration) {
	slices.Sort(trips)
	b.ReportMetric(float64(trips[len(trips)/2]), "median-ns/trip")
	b.ReportMetric(0, "ns/op")
}
