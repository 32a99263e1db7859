package hall

import (
	"slices"
	"sync"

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

func (a *absences) noteAbsence(id store.PlayerID, news string) {
	a.absencesMu.Lock()
	defer a.absencesMu.Unlock()
	a.unseen = slices.DeleteFunc(a.unseen, func(old absence) bool { return old.id == id })
	a.unseen = append(a.unseen[max(len(a.unseen)+1-maxAbsences, 0):], absence{id, news})
}

// Missed tells, once, of a match that ended while the account's seat was kept for it.
func (v *Visitor) Missed() (news string, ok bool) {
	a, id := &v.hall.absences, v.Player().ID
	a.absencesMu.Lock()
	defer a.absencesMu.Unlock()
	i := slices.IndexFunc(a.unseen, func(missed absence) bool { return missed.id == id })
	if i < 0 {
		return "", false
	}
	news = a.unseen[i].news
	a.unseen = slices.Delete(a.unseen, i, i+1)
	return news, true
}
