package hall

import (
	"fmt"
	"slices"
	"sync"

	"parlor/games"
	"parlor/store"
)

const maxAbsences = 1000

// absences holds the newest results that accounts were not there to see.
type absences struct {
	absencesMu sync.Mutex
	unseen     []absence // the oldest first, one an account at most
}

type absence struct {
	id   store.PlayerID
	news string
}

// swapAbsence replaces an account's news, of which empty is none, and returns what it was.
func (a *absences) swapAbsence(id store.PlayerID, news string) (old string) {
	a.absencesMu.Lock()
	defer a.absencesMu.Unlock()
	if i := slices.IndexFunc(a.unseen, func(missed absence) bool { return missed.id == id }); i >= 0 {
		old = a.unseen[i].news
		a.unseen = slices.Delete(a.unseen, i, i+1)
	}
	if news != "" {
		a.unseen = append(a.unseen[max(len(a.unseen)+1-maxAbsences, 0):], absence{id, news})
	}
	return old
}

// noteAbsence keeps the result for a seat's account if it is away. Either way, older news is stale.
func (t *table) noteAbsence(seat games.Seat) {
	s := t.seats[seat]
	if s.player.Kind != store.KindAccount || t.record.Started.IsZero() {
		return
	}
	var news string
	if s.left && !s.quit {
		news = fmt.Sprintf("Match %d ended while you were away. %s", t.id, t.result.Tell(t.state.Load().Names(), seat))
	}
	t.hall.swapAbsence(s.player.ID, news)
}

// TellMissed sends the visitor a notice of how the account's last match ended, if it was away then and has not been told.
func (v *Visitor) TellMissed() {
	if news := v.hall.swapAbsence(v.Player().ID, ""); news != "" {
		v.hall.post(&v.member.inbox, Line{Text: news})
	}
}
