package dominoes

import (
	"testing"

	"parlor/games/legacy/legacytest"
)

// BenchmarkMove plays whole games in 250-byte records, and times each placement until its TABLERO.
func BenchmarkMove(b *testing.B) {
	ana, bo := serve(b).pair("C")
	for b.Loop() {
		playBoth(b, ana, bo)
		ana.ask("INICIAR-PARTIDA", queued)
		bo.send("INICIAR-PARTIDA")
	}
	legacytest.ReportMedian(b, append(ana.trips, bo.trips...))
}

func BenchmarkEcho(b *testing.B) { legacytest.Echo(b, padded("PASO-TURNO\n", MaxMessage)) }
