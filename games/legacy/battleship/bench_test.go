package battleship

import (
	"io"
	"net"
	"sync"
	"testing"

	rules "parlor/games/battleship"
	"parlor/games/legacy/legacytest"
)

// BenchmarkMove times a shot and its answer between two raw clients, over whole matches. That is
// two passes through the server, where BenchmarkEcho makes one.
func BenchmarkMove(b *testing.B) {
	h := open(b)
	var ana, bo *captain
	turn := 0
	for b.Loop() {
		if turn == 0 {
			b.StopTimer()
			ana, bo = h.pair()
			b.StartTimer()
		}
		shooter, target := ana, bo
		if turn%2 == 1 {
			shooter, target = bo, ana
		}
		shooter.fire(rules.Cell(turn / 2))
		answer := target.answer()
		shooter.Line()
		if turn++; answer == "FIN_JUEGO\n" {
			b.StopTimer()
			ana.HangUp()
			bo.HangUp()
			h.Transcript(ana.Client)
			h.Transcript(bo.Client)
			turn = 0
			b.StartTimer()
		}
	}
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
	for b.Loop() {
		client.Send("JUGADA:4:7\n")
		client.Line()
	}
}
