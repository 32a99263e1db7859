package hall

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"parlor/games"
	"parlor/store"
)

// editBurst is how many changes to its account a player may make at once; after that it is one a second.
const editBurst = 30

// Profile is what the hall knows of a player. It is never changed, only replaced.
type Profile struct {
	Player    store.Player
	Account   store.Account // a guest's holds only its preferences
	Saved     bool          // the account is in the store
	Standings map[string]store.Standing
}

// member is a player who is here, in one session or several.
type member struct {
	profile  atomic.Pointer[Profile]
	visitors atomic.Pointer[[]*Visitor]
	firstKey string // its entry among the newcomers
	talk     *rate.Limiter
	edits    *rate.Limiter
	inbox    Room       // private lines and notices
	writing  sync.Mutex // held while its account is being written

	mu          sync.Mutex // orders changes to profile, and guards the rest
	recent      map[string][]games.Setup
	invitations []*table // the newest last
}

func (h *Hall) newMember(profile Profile) (*member, error) {
	if profile.Saved {
		var err error
		if profile.Standings, err = h.Store().Standings(profile.Player.ID); err != nil {
			return nil, err
		}
	}
	m := &member{talk: rate.NewLimiter(rate.Every(time.Second), chatBurst), edits: rate.NewLimiter(rate.Every(time.Second), editBurst)}
	m.inbox.wake = m.nudge
	m.profile.Store(&profile)
	m.setSessions(nil)
	return m, nil
}

func (m *member) player() store.Player            { return m.profile.Load().Player }
func (m *member) sessions() []*Visitor            { return *m.visitors.Load() }
func (m *member) setSessions(visitors []*Visitor) { m.visitors.Store(&visitors) }

func (m *member) nudge() {
	for _, v := range m.sessions() {
		v.Nudge()
	}
}

func (m *member) edit(change func(*Profile)) {
	m.mu.Lock()
	profile := *m.profile.Load()
	change(&profile)
	m.profile.Store(&profile)
	m.mu.Unlock()
	m.nudge()
}

func (m *member) editStanding(game string, change func(store.Standing) store.Standing) {
	m.edit(func(p *Profile) {
		standings := map[string]store.Standing{}
		maps.Copy(standings, p.Standings)
		standings[game], p.Standings = change(standings[game]), standings
	})
}

// recall loads the set-ups that an account was dealt before this visit, if the game asks for them.
// With a seed it does not, or each run would change the next one's deals.
func (h *Hall) recall(m *member, info games.Info) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, loaded := m.recent[info.Name]; loaded || info.Fresh == 0 {
		return nil
	}
	var setups []games.Setup
	if profile := m.profile.Load(); profile.Saved && h.config.Seed == nil {
		matches, err := h.Store().History(profile.Player.ID, info.Name, info.Fresh)
		if err != nil {
			return err
		}
		for _, match := range slices.Backward(matches) {
			setups = append(setups, match.Setup)
		}
	}
	m.setRecent(info.Name, setups)
	return nil
}

func (m *member) setRecent(game string, setups []games.Setup) {
	if m.recent == nil {
		m.recent = map[string][]games.Setup{}
	}
	m.recent[game] = setups
}

func (m *member) dealtLately(game string) []games.Setup {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.recent[game])
}

func (m *member) noteDeal(info games.Info, setup games.Setup) {
	if info.Fresh == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	setups := m.recent[info.Name]
	m.setRecent(info.Name, append(setups[max(len(setups)+1-info.Fresh, 0):], setup))
}
