// Package gamestest holds the contract test that every game runs.
package gamestest

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"parlor/games"
)

const (
	matches  = 40
	maxMoves = 1000
)

// Contract is a game and the little that the test needs to know about it.
type Contract struct {
	Game  games.Game
	Terms games.Terms
	// Leak returns an error if seen, the view of seat, holds something of whole, the same view with
	// everything revealed, that the seat may not know. It is nil for a game without secrets.
	Leak func(seat games.Seat, seen, whole games.View) error
}

// Run plays seeded matches with random moves and with each bot. It checks that play ends, that
// illegal moves change nothing, that views are immutable and hide secrets, that bots repeat
// themselves, and that the record replays to the same result.
func (c Contract) Run(t *testing.T) {
	t.Run("random play", func(t *testing.T) {
		for seed := range uint64(matches) {
			c.play(t, seed, func(view games.View, random *rand.Rand) games.Move {
				moves := view.Moves()
				if len(moves) == 0 {
					t.Fatalf("seed %d: a seat is due but has no move", seed)
				}
				return moves[random.IntN(len(moves))]
			})
		}
	})
	for _, level := range games.Levels() {
		t.Run(string(level)+" bots", func(t *testing.T) {
			c.play(t, 1, func(view games.View, random *rand.Rand) games.Move {
				seed := random.Uint64()
				move := c.Game.Bot(view, level, Random(seed))
				if again := c.Game.Bot(view, level, Random(seed)); again != move {
					t.Fatalf("one seed gave %q and then %q", move, again)
				}
				return move
			})
		})
	}
	t.Run("a damaged set-up is refused", func(t *testing.T) {
		if _, err := c.Game.Start(games.Setup(`[`)); err == nil {
			t.Fatal("Start took it")
		}
	})
}

// Random returns the random source for a seed.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Player picks a move for a seat that is due.
type Player func(view games.View, random *rand.Rand) games.Move

// Bot returns one of a game's bots as a player.
func Bot(game games.Game, level games.Level) Player {
	return func(view games.View, random *rand.Rand) games.Move { return game.Bot(view, level, random) }
}

// Duel plays n seeded matches, changing seats each time, and counts each player's wins.
// Where both seats are due, they alternate.
func Duel(tb testing.TB, game games.Game, n int, a, b Player) (winsA, winsB int) {
	tb.Helper()
	for i := range n {
		random := Random(uint64(i))
		seatA := games.Seat(i % 2)
		var players [2]Player
		players[seatA], players[seatA.Other()] = a, b
		match := start(tb, game, game.Deal(games.Terms{}, random))
		for seat := games.Seat(0); !match.View(games.Nobody).Status().Over; seat = seat.Other() {
			if view := match.View(seat); view.Status().Waits(seat) {
				apply(tb, match, games.Step{Seat: seat, Move: players[seat](view, random)})
			}
		}
		switch match.View(games.Nobody).Status().Winner {
		case seatA:
			winsA++
		case seatA.Other():
			winsB++
		}
	}
	return winsA, winsB
}

func (c Contract) play(t *testing.T, seed uint64, player Player) {
	t.Helper()
	random := Random(seed)
	setup := c.Game.Deal(c.Terms, random)
	match, open := start(t, c.Game, setup), start(t, c.Game, setup)
	open.Reveal()
	if whole := open.View(0); c.Leak != nil && c.Leak(0, whole, whole) == nil {
		t.Fatal("Leak finds nothing in a revealed view, so it cannot fail")
	}
	var steps []games.Step
	for !match.View(games.Nobody).Status().Over {
		if len(steps) == maxMoves {
			t.Fatalf("seed %d: no end after %d moves", seed, maxMoves)
		}
		c.checkViews(t, match, open)
		seat := games.Seat(random.IntN(2))
		if !match.View(games.Nobody).Status().Waits(seat) {
			seat = seat.Other()
		}
		before := match.View(seat)
		frozen := encode(t, before)
		step := games.Step{Seat: seat, Move: player(before, random)}
		checkRefusals(t, match, step.Move)
		apply(t, match, step)
		apply(t, open, step)
		if encode(t, before) != frozen {
			t.Fatalf("seed %d: %q changed a view that was already handed out", seed, step.Move)
		}
		steps = append(steps, step)
	}
	checkRefusals(t, match, steps[len(steps)-1].Move)
	again, err := games.Replay(c.Game, setup, steps)
	if err != nil || !reflect.DeepEqual(views(again), views(match)) {
		t.Fatalf("seed %d: the record replays to another result (%v)", seed, err)
	}
}

func (c Contract) checkViews(t *testing.T, match, open games.Match) {
	t.Helper()
	status := match.View(games.Nobody).Status()
	for seat := games.Nobody; seat <= 1; seat++ {
		view := match.View(seat)
		if view.Status() != status {
			t.Fatalf("seat %d has status %+v, spectators %+v", seat, view.Status(), status)
		}
		if !status.Waits(seat) && len(view.Moves()) > 0 {
			t.Fatalf("seat %d is not due but is offered %q", seat, view.Moves())
		}
		if names := (games.Names{"ana", "bo"}); view.Tell(names) == "" || len(view.Sketch(names)) == 0 {
			t.Fatalf("seat %d gets no words for %s", seat, encode(t, view))
		}
		if c.Leak == nil {
			continue
		}
		if err := c.Leak(seat, view, open.View(seat)); err != nil {
			t.Fatalf("seat %d: %v", seat, err)
		}
	}
}

// checkRefusals tries nonsense from every seat, and a plausible move from the seats that are not due.
func checkRefusals(t *testing.T, match games.Match, plausible games.Move) {
	t.Helper()
	before := views(match)
	for seat := games.Nobody; seat <= 2; seat++ {
		illegal := []games.Move{"", "no such move", "z99", "-1 -1", "\x1b[A\xff"}
		if !before[0].Status().Waits(seat) {
			illegal = append(illegal, plausible)
		}
		for _, move := range illegal {
			if match.Apply(seat, move) == nil {
				t.Fatalf("seat %d was allowed %q", seat, move)
			}
		}
	}
	if !reflect.DeepEqual(views(match), before) {
		t.Fatal("a refused move changed the match")
	}
}

func views(match games.Match) [3]games.View {
	return [3]games.View{match.View(games.Nobody), match.View(0), match.View(1)}
}

func start(tb testing.TB, game games.Game, setup games.Setup) games.Match {
	tb.Helper()
	match, err := game.Start(setup)
	if err != nil {
		tb.Fatalf("Start(%s): %v", setup, err)
	}
	return match
}

func apply(tb testing.TB, match games.Match, step games.Step) {
	tb.Helper()
	if err := match.Apply(step.Seat, step.Move); err != nil {
		tb.Fatalf("seat %d was refused %q: %v", step.Seat, step.Move, err)
	}
}

func encode(t *testing.T, view games.View) string {
	t.Helper()
	data, err := json.Marshal(view)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
