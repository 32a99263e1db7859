package battleship

import (
	"errors"
	"strings"

	"parlor/games"
)

// Result is what came of a shot.
type Result string

// All but Pending are also the first word of a blind seat's answer.
const (
	Pending  Result = "pending" // a blind seat has yet to answer
	Miss     Result = "miss"
	Hit      Result = "hit"
	Sunk     Result = "sunk"
	LastSunk Result = "last" // the fleet's last ship went down
)

// Answer is a result and, if a ship was hit, its kind.
type Answer struct {
	Result Result `json:"result"`
	Kind   Kind   `json:"kind,omitzero"`
}

func (a Answer) sinks() bool { return a.Result == Sunk || a.Result == LastSunk }

// Shot is a cell that was fired at, and the answer.
type Shot struct {
	Cell Cell `json:"cell"`
	Answer
}

func shotArea(shots []Shot) area {
	var shot area
	for i := range shots {
		shot = shot.with(only(shots[i].Cell))
	}
	return shot
}

const readyWord = "ready"

// Ready is the move that keeps the dealt fleet.
func Ready() games.Move { return readyWord }

// ReadyWith is the move that takes another fleet in place of the dealt one.
func ReadyWith(fleet Fleet) games.Move { return games.Move(readyWord + " " + fleet.String()) }

// Fire is the move that shoots at a cell.
func Fire(cell Cell) games.Move { return games.Move(cell.String()) }

// Reply is the move by which a blind seat answers a shot. [Miss] and [LastSunk] need no kind.
func Reply(answer Answer) games.Move {
	if answer.Result == Hit || answer.Result == Sunk {
		return games.Move(string(answer.Result) + " " + answer.Kind.String())
	}
	return games.Move(answer.Result)
}

// split returns a move's first word and the rest, in lower case.
func split(move games.Move) (word, rest string) {
	text := strings.ToLower(strings.TrimSpace(string(move)))
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func parseAnswer(move games.Move) (Answer, error) {
	word, rest := split(move)
	answer := Answer{Result: Result(word)}
	switch answer.Result {
	case Hit, Sunk:
		err := answer.Kind.UnmarshalText([]byte(rest))
		return answer, err
	case Miss, LastSunk:
		if rest == "" {
			return answer, nil
		}
	}
	return Answer{}, errors.New(`answer the shot with "miss", "hit KIND", "sunk KIND", or "last" for your last ship`)
}
