package football

import (
	"testing"

	"parlor/games"
)

func start(t testing.TB, s Settings) *Match {
	t.Helper()
	m, err := New(s)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// openPitch has the ball at rest on the given cell.
func openPitch(t testing.TB, ball Cell) *Match {
	t.Helper()
	m := start(t, Settings{Open: true})
	m.putBall(ball.corner())
	return m
}

func join(t testing.TB, m *Match, name string, team games.Seat) Place {
	t.Helper()
	place, err := m.Join(name, team)
	if err != nil {
		t.Fatal(err)
	}
	return place
}

// stand joins a person who is already on the given cell.
func stand(t testing.TB, m *Match, name string, team games.Seat, at Cell) Place {
	t.Helper()
	place := join(t, m, name, team)
	m.players[place].at = at.middle()
	return place
}

func (m *Match) after(ticks Ticks) *Scene {
	for range ticks {
		m.Step()
	}
	return m.Scene()
}

// until steps to the next event of a kind.
func until(t testing.TB, m *Match, kind EventKind) (*Scene, Event) {
	t.Helper()
	seen := m.log.seq
	for range 20 * second {
		s := m.after(1)
		for _, event := range s.Since(seen) {
			if event.Kind == kind {
				return s, event
			}
		}
	}
	t.Fatalf("no event of kind %d; the ball is at %v", kind, m.ball.at)
	return nil, Event{}
}

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
