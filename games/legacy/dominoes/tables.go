package dominoes

import (
	"errors"
	"sync"

	"parlor/games/hall"
	"parlor/store"
)

var errTooManyGames = errors.New("too many games")

// tables keeps the port within its number of games. A table counts from the moment that one of the
// port's clients waits at it, so whoever is told to wait is sure of a game, whoever comes.
type tables struct {
	most int

	mu     sync.Mutex
	chairs map[*hall.Chair]struct{}
}

// sit seats a visitor unless that takes one table too many, and reports whether it has to wait.
func (t *tables) sit(visitor *hall.Visitor, request hall.Request) (chair *hall.Chair, waits bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.chairs) >= t.most && t.count(underWay) >= t.most {
		return nil, false, errTooManyGames
	}
	// Others sit down without this lock, so which table it gets shows only now. Greets holds the deal back.
	request.Greets = true
	if chair, err = visitor.Sit(request); err != nil {
		return nil, false, err
	}
	t.chairs[chair] = struct{}{}
	if len(t.chairs) > t.most && t.count(func(phase hall.Phase) bool { return phase != hall.Over }) > t.most {
		err = errTooManyGames
	} else {
		err = chair.Greeted(hall.AnyOrder)
	}
	if err != nil {
		t.drop(chair)
		return nil, false, err
	}
	return chair, chair.Latest().Phase == hall.Waiting, nil
}

func (t *tables) leave(chair *hall.Chair) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.drop(chair)
}

func (t *tables) drop(chair *hall.Chair) {
	chair.Leave()
	delete(t.chairs, chair)
}

// games returns how many are under way.
func (t *tables) games() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.count(underWay)
}

func underWay(phase hall.Phase) bool { return phase == hall.Playing }

func (t *tables) count(counts func(hall.Phase) bool) int {
	matches := make(map[store.MatchID]struct{}, len(t.chairs))
	for chair := range t.chairs {
		if update := chair.Latest(); counts(update.Phase) {
			matches[update.ID] = struct{}{}
		}
	}
	return len(matches)
}
