// Package stadium runs football matches in the hall. It knows no transport.
//
// Each match has a loop of its own, which steps it 30 times a second, publishes one [View] for
// everybody, and nudges them. A visitor holds a [Ticket] to a match: controls go in through it and
// the latest view comes out. The loop waits for nobody, so a slow reader only skips views.
//
// Timed matches have bots in every free place, and stop when the last ticket is gone. The open
// pitch has no bots, no clock and no results, and is where the raw clients play.
//
// # Who gets a result
//
// A person has played once a third of the match's length has passed since they walked on. Those
// who have played, and whose place is theirs or held for them at full time, get the team's result.
// Leaving earlier never earns a win. It is a loss, saved at once as a record of its own, for
// someone who has played and leaves while behind, with people on the other side.
//
// Locks are taken in this order: Stadium.mu, then one match's, then the hall's.
package stadium

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/store"
)

// Game is football's name in listings and records.
const Game = "football"

// Config is what a stadium is made from.
type Config struct {
	Length    time.Duration  // of a timed match; zero is three minutes
	Open      bool           // there is an open pitch
	OpenPitch football.Pitch // its size; zero is the course's
}

// Request is the timed match that a visitor asks for.
type Request struct {
	Team games.Seat  // or games.Nobody, for the one with fewer people
	Bots games.Level // if set, a new match against bots of this level, to which Play sends nobody else
	Code string      // if set, the private match with this code, which starts if it is not on; see [hall.NewCode]
}

// Refusals, besides those of [football.Match.Join] and [hall.ErrClosing].
var (
	ErrNameTaken   = errors.New("that name is on the pitch already; choose another")
	errNoOpenPitch = errors.New("this server has no open pitch")
)

// Stadium holds every football match under way. It is safe for concurrent use.
type Stadium struct {
	hall   *hall.Hall
	config Config
	work   sync.WaitGroup // loops, and results being saved
	open   atomic.Pointer[match]

	mu      sync.Mutex // held while anyone gets a ticket or a place
	matches []*match   // oldest first
	closed  bool
}

// New opens a stadium, and lists its open pitch.
func New(h *hall.Hall, config Config) (*Stadium, error) {
	if _, err := football.New(football.Settings{Length: config.Length}); err != nil {
		return nil, err
	}
	s := &Stadium{hall: h, config: config}
	if config.Open {
		if err := s.layOpenPitch(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Close annuls what is still being played, and waits for the loops and the store. It may be called
// before or after the hall's Close.
func (s *Stadium) Close() {
	s.mu.Lock()
	s.closed = true
	matches := slices.Clone(s.matches)
	s.mu.Unlock()
	for _, m := range matches {
		m.End(hall.ErrClosing.Error())
	}
	s.work.Wait()
}

// Play gives a visitor a place in a timed match: the fullest that has room and half its time left,
// or else a new one. An account that has a place already gets that one back.
func (s *Stadium) Play(v *hall.Visitor, request Request) (*Ticket, error) {
	if err := v.Enrol(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if t := s.resume(v); t != nil {
		return t, nil
	}
	if m := s.private(request.Code); m != nil {
		return m.admit(v, &request.Team)
	}
	if request.Bots == "" && request.Code == "" {
		for _, m := range s.fullestFirst() {
			if !m.welcomes() {
				continue
			}
			if t, err := m.admit(v, &request.Team); err == nil {
				return t, nil
			}
		}
	}
	return s.start(v, request, &request.Team)
}

// WalkOn gives a visitor a place on the open pitch, in a team or, with games.Nobody, the smaller one.
// A walk-in whose name is there already gets [ErrNameTaken].
func (s *Stadium) WalkOn(v *hall.Visitor, team games.Seat) (*Ticket, error) {
	if err := v.Enrol(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.open.Load()
	switch {
	case m == nil:
		return nil, errNoOpenPitch
	case s.closed:
		return nil, hall.ErrClosing
	}
	if err := s.checkFree(v, m); err != nil {
		return nil, err
	}
	return m.admit(v, &team)
}

// OpenPitch returns the latest view of the open pitch, or nil if there is none.
func (s *Stadium) OpenPitch() *View {
	if m := s.open.Load(); m != nil {
		return m.view.Load()
	}
	return nil
}

// Watch returns a ticket without a place. With ID 0 it is to the match with the most people in it,
// or to a new one between bots if nothing is being played.
func (s *Stadium) Watch(v *hall.Visitor, id store.MatchID) (*Ticket, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.fullestFirst() {
		wanted := m.id == id || id == 0 && (!m.settings.Open || len(m.Listing().Players) > 0)
		if !wanted || m.request.Code != "" {
			continue
		}
		if t, err := m.admit(v, nil); err == nil {
			return t, nil
		}
	}
	if id != 0 {
		return nil, fmt.Errorf("no public match %d is under way", id)
	}
	return s.start(v, Request{}, nil)
}

// WatchPrivate returns a ticket without a place to the match that has this code.
func (s *Stadium) WatchPrivate(v *hall.Visitor, code string) (*Ticket, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.private(code); m != nil {
		return m.admit(v, nil)
	}
	return nil, games.ErrOver
}

func (s *Stadium) private(code string) *match {
	for _, m := range s.matches {
		if code != "" && m.request.Code == code && m.Listing().Phase == hall.Playing {
			return m
		}
	}
	return nil
}

// Resume returns an account to its place, or nil if it has none. A session that still has the
// place is dismissed with [hall.ErrReplaced].
func (s *Stadium) Resume(v *hall.Visitor) *Ticket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.resume(v)
}

func (s *Stadium) resume(v *hall.Visitor) *Ticket {
	if m := s.matchOf(v.Player()); m != nil {
		return m.handBack(v)
	}
	return nil
}

// matchOf returns the match in which an account has a place.
func (s *Stadium) matchOf(player store.Player) *match {
	for _, m := range s.matches {
		if m.Listing().Phase == hall.Playing && m.view.Load().placeOf(player) != football.NoPlace {
			return m
		}
	}
	return nil
}

// checkFree refuses an account that has a place in another match than m.
func (s *Stadium) checkFree(v *hall.Visitor, m *match) error {
	if other := s.matchOf(v.Player()); other != nil && other != m {
		return errPlaced(other.id)
	}
	return nil
}

func errPlaced(id store.MatchID) error {
	return fmt.Errorf("you have a place in match %d already; leave it first", id)
}

func (s *Stadium) fullestFirst() []*match {
	return slices.SortedStableFunc(slices.Values(s.matches), func(a, b *match) int {
		return cmp.Compare(len(b.Listing().Players), len(a.Listing().Players))
	})
}

// start begins a timed match with its first visitor; see [match.admit].
func (s *Stadium) start(v *hall.Visitor, request Request, team *games.Seat) (*Ticket, error) {
	if s.closed {
		return nil, hall.ErrClosing
	}
	m, err := newMatch(s, football.Settings{Length: s.config.Length}, request)
	if err != nil {
		return nil, err
	}
	t, err := m.admit(v, team)
	if err == nil {
		s.list(m)
	}
	return t, err
}

func (s *Stadium) layOpenPitch() error {
	m, err := newMatch(s, football.Settings{Open: true, Pitch: s.config.OpenPitch}, Request{})
	if err == nil {
		s.open.Store(m)
		s.list(m)
	}
	return err
}

func (s *Stadium) list(m *match) {
	s.matches = append(s.matches, m)
	s.hall.Open(m)
}

// retire takes a match that is over off the lists. A new open pitch takes the place of the old.
func (s *Stadium) retire(m *match) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.matches = slices.DeleteFunc(s.matches, func(other *match) bool { return other == m })
	s.hall.Shut(m)
	if m == s.open.Load() && !s.closed {
		_ = s.layOpenPitch() // New has tried the same settings
	}
}
