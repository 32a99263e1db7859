package hall

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"

	"parlor/games"
)

// toy is the least game that has turns and secrets. Whoever is due may "pass", "win" or "draw", or
// make the rules panic: at once with "crash", and in the next view with "blur".
type toy struct {
	name   string
	panics string // "deal", "bot" or "reveal"
}

type toyView struct {
	status games.Status
	secret int // of the view's seat; spectators get the sum of both, once they are revealed
}

type toyMatch struct {
	toy
	secrets           [2]int
	status            games.Status
	moves             int
	revealed, blurred bool
}

var errToyMove = errors.New("no such move")

func (g toy) Info() games.Info { return games.Info{Name: g.name, Title: "Toy"} }

func (g toy) Deal(_ games.Terms, random *rand.Rand) games.Setup {
	if g.panics == "deal" {
		panic("no deal")
	}
	return games.NewSetup([2]int{1 + random.IntN(1e9), 1 + random.IntN(1e9)})
}

func (g toy) Start(setup games.Setup) (games.Match, error) {
	m := &toyMatch{toy: g, status: games.Turn(0, "0")}
	return m, json.Unmarshal(setup, &m.secrets)
}

func (g toy) Bot(games.View, games.Level, *rand.Rand) games.Move {
	if g.panics == "bot" {
		panic("no idea")
	}
	return "pass"
}

func (m *toyMatch) Apply(seat games.Seat, move games.Move) error {
	if err := m.status.Allow(seat); err != nil {
		return err
	}
	progress := strconv.Itoa(m.moves + 1)
	switch move {
	case "pass":
		m.status = games.Turn(seat.Other(), progress)
	case "win":
		m.status = games.Ended(seat, "said so", progress)
	case "draw":
		m.status = games.Ended(games.Nobody, "agreed", progress)
	case "crash":
		panic("crash")
	case "blur":
		m.blurred = true
	default:
		return errToyMove
	}
	m.moves++
	return nil
}

func (m *toyMatch) View(seat games.Seat) games.View {
	switch {
	case m.blurred:
		panic("blur")
	case seat.Seated():
		return toyView{m.status, m.secrets[seat]}
	case m.revealed:
		return toyView{m.status, m.secrets[0] + m.secrets[1]}
	}
	return toyView{status: m.status}
}

func (m *toyMatch) Reveal() { m.revealed, m.blurred = true, m.panics == "reveal" }

func (v toyView) Status() games.Status      { return v.status }
func (toyView) Moves() []games.Move         { return []games.Move{"pass", "win", "draw"} }
func (toyView) Tell(games.Names) string     { return "" }
func (toyView) Sketch(games.Names) []string { return nil }
