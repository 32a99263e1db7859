package stadium

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

var errFault = errors.New("the server had a fault")

// match is a [football.Match] with its loop and its visitors. It is a [hall.Venue].
type match struct {
	stadium  *Stadium
	hall     *hall.Hall
	id       store.MatchID
	settings football.Settings
	request  Request
	started  time.Time
	length   football.Ticks
	room     *hall.Room
	view     atomic.Pointer[View]
	listing  atomic.Pointer[hall.Listing]

	mu        sync.Mutex
	game      *football.Match
	tickets   map[*Ticket]struct{}
	stints    [football.Places]*stint
	contested [2]bool // someone who has played for this team has left
	running   bool
	over      bool
}

func newMatch(s *Stadium, settings football.Settings, request Request) (*match, error) {
	if !settings.Open {
		settings.Seed = s.hall.Random(Game).Uint64()
		settings.Levels[football.Blue] = request.Bots // so that a level which does not exist is refused here
	}
	game, err := football.New(settings)
	if err != nil {
		return nil, err
	}
	m := &match{
		stadium: s, hall: s.hall, id: s.hall.NextID(), settings: settings, request: request, started: time.Now(),
		length: game.Scene().Left, room: hall.NewRoom(), game: game, tickets: map[*Ticket]struct{}{},
	}
	m.recount()
	return m, nil
}

// Listing makes a match a hall.Venue.
func (m *match) Listing() hall.Listing { return *m.listing.Load() }

// End makes a match a hall.Venue.
func (m *match) End(reason string) {
	_ = m.do(func() error {
		m.annul(reason)
		return nil
	})
	m.stadium.retire(m)
}

// do is the only way in to a match that is under way. A panic in change annuls this match alone.
func (m *match) do(change func() error) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.over {
		return games.ErrOver
	}
	defer func() {
		if value := recover(); value != nil {
			m.hall.LogPanic("football match", value)
			m.annul(errFault.Error())
			err = errFault
		}
	}()
	return change()
}

// run is the loop. It ends with the match, or when the open pitch is deserted.
func (m *match) run() {
	ticker := time.NewTicker(time.Second / football.TickRate)
	defer ticker.Stop()
	for resting := false; !resting; {
		<-ticker.C
		runtime.Gosched() // a timer jumps the scheduler's queue, where on a busy server key presses are waiting
		err := m.do(func() error {
			m.tick()
			resting = !m.running
			return nil
		})
		if err != nil {
			m.stadium.retire(m)
			return
		}
	}
}

func (m *match) tick() {
	m.noticeAbsences()
	if m.deserted() {
		m.rest()
		return
	}
	m.game.Step()
	before := m.view.Load()
	view := &View{Scene: m.game.Scene(), Crowd: before.Crowd, ID: m.id}
	m.view.Store(view)
	if view.Score != before.Score {
		m.relist()
	}
	if view.Phase == football.FullTime {
		m.blowWhistle()
	}
	for t := range m.tickets {
		if !t.polls {
			t.visitor.Nudge()
		}
	}
}

func (m *match) deserted() bool {
	return len(m.tickets) == 0 && m.view.Load().Sides == [2]int{}
}

// rest stops a match that nobody is at. The open pitch starts afresh for whoever comes next.
func (m *match) rest() {
	if !m.settings.Open {
		m.annul("everybody left")
		return
	}
	m.game, _ = football.New(m.settings) // newMatch has tried the same settings
	m.running = false
	m.recount()
}

// recount publishes a view at once, after someone has come or gone.
func (m *match) recount() {
	crowd := &Crowd{}
	for place, s := range m.stints {
		if s != nil {
			crowd.People[place] = s.player
			crowd.Sides[football.Place(place).Team()]++
		}
	}
	for t := range m.tickets {
		if t.Place() == football.NoPlace {
			crowd.Watchers++
		}
	}
	m.game.SetLevels(m.levels(crowd))
	m.view.Store(&View{Scene: m.game.Scene(), Crowd: crowd, ID: m.id})
	m.relist()
}

func (m *match) relist() {
	listing := &hall.Listing{ID: m.id, Game: Game, Phase: hall.Playing, Code: m.request.Code, Started: m.started}
	if m.over {
		listing.Phase = hall.Over
	}
	m.view.Load().describe(listing)
	m.listing.Store(listing)
	m.hall.Notify()
}

// welcomes reports whether Play may send a stranger here.
func (m *match) welcomes() bool {
	return !m.settings.Open && m.request.Bots == "" && m.request.Code == "" && m.view.Load().Left >= m.length/2
}
