package football

import (
	"slices"

	"parlor/games"
)

// Scene is a match at one tick. The match never changes it, so any number of
// goroutines may share it, as long as none of them writes to it.
type Scene struct {
	Pitch Pitch
	Open  bool
	Tick  Ticks // steps so far, pauses included
	Phase Phase
	Pause Ticks // left of the kick-off wait or the celebration
	Left  Ticks // playing time left; 0 on the open pitch
	Score [2]int

	Players [Places]Player // by place
	Ball    Ball

	Reserved    games.Seat // the only team that may touch the ball next, or games.Nobody
	ReservedFor Ticks      // how much longer, once play is on

	Strip  [StripLength]Mark // recent actions, newest first; unused ones are 0
	Goals  []Goal            // oldest first; the latest thousand
	Events []Event           // oldest first; those of the last two seconds
}

// Player is one place in a scene. If it is [Empty], only Place and Team mean anything.
type Player struct {
	Place  Place
	Team   games.Seat
	Name   string
	Cell   Cell  // up to two columns and one row outside the pitch
	At     Point // within Cell
	Facing Direction
	Driver Driver
	Keeper bool // never on the open pitch
	Reach  bool // the ball is near enough to stop, carry or kick
}

// Ball is the ball in a scene.
type Ball struct {
	Cell    Cell  // always on the pitch
	At      Point // within Cell
	Carrier Place // or NoPlace
}

// Goal is a goal and whoever touched the ball last.
type Goal struct {
	Team  games.Seat // the team that it counts for
	Place Place
	Name  string
	Bot   bool  // a bot scored it, perhaps in a held place under a person's name
	Own   bool  // the scorer plays for the other team
	Time  Ticks // playing time since the start
}

// StripLength is the number of actions that the course's strip shows.
const StripLength = 20

// Mark is an entry in the strip of recent actions. Its value is the course's letter for it.
type Mark byte

// MarkRun stands for any amount of running by people between two other marks.
const (
	MarkLogin Mark = 'l'
	MarkCarry Mark = 'c'
	MarkKick  Mark = 'k'
	MarkStop  Mark = 's'
	MarkRun   Mark = 'n'
	MarkExit  Mark = 'e'
)

// EventKind is what an [Event] tells of.
type EventKind uint8

// Each kind gives Team its own meaning.
const (
	Joined  EventKind = iota + 1 // a person joined Team
	Left                         // a person left Team
	Scored                       // a goal counts for Team
	WentOut                      // the player put the ball out, and Team restarts
	Ended                        // full time; no team and no player
)

// Event is something worth announcing.
type Event struct {
	Seq   int // counts up from 1 without gaps
	Tick  Ticks
	Kind  EventKind
	Team  games.Seat
	Place Place
	Name  string
	Own   bool // an own goal
}

// Leader returns the team that is ahead, or games.Nobody.
func (s *Scene) Leader() games.Seat {
	for _, team := range [...]games.Seat{Red, Blue} {
		if s.Score[team] > s.Score[team.Other()] {
			return team
		}
	}
	return games.Nobody
}

// Since returns the events after the one numbered seq. A reader that keeps the
// last Seq it handled, and looks at least once in two seconds, gets each event once.
func (s *Scene) Since(seq int) []Event {
	events := s.Events
	for len(events) > 0 && events[0].Seq <= seq {
		events = events[1:]
	}
	return events
}

// Scene returns the match as it stands, in one allocation.
func (m *Match) Scene() *Scene {
	s := &Scene{
		Pitch: m.pitch, Open: m.open, Tick: m.now, Phase: m.phase, Score: m.score,
		Pause:    max(m.pauseEnds-m.now, 0),
		Left:     max(m.length-m.played, 0),
		Ball:     Ball{Cell: m.ball.at.Cell(), At: m.ball.at, Carrier: m.ball.carrier},
		Reserved: m.reserved,
		Strip:    m.log.strip,
		Goals:    slices.Clip(m.log.goals),
		Events:   slices.Clip(m.log.events),
	}
	switch {
	case m.phase == FullTime:
		s.Pause = 0
	case m.phase != Playing:
		s.ReservedFor = reservationTime
	case m.reserved != games.Nobody:
		s.ReservedFor = m.reservationEnds - m.now
	}
	for i := range m.players {
		p := &m.players[i]
		s.Players[i] = Player{
			Place: p.place, Team: p.place.Team(), Name: p.name, Driver: p.driver,
			Cell: p.at.Cell(), At: p.at, Facing: p.facing,
			Keeper: !m.open && p.place.keeper(),
			Reach:  p.driver != Empty && m.inReach(p),
		}
	}
	return s
}

const (
	eventLife = 2 * second
	maxGoals  = 1000
)

// log is what has happened. Scenes share its slices, so entries are only ever
// added at the end or sliced off the front, never overwritten.
type log struct {
	strip  [StripLength]Mark
	goals  []Goal
	events []Event
	seq    int
}

func (l *log) mark(mark Mark) {
	if mark == MarkRun && l.strip[0] == MarkRun {
		return
	}
	copy(l.strip[1:], l.strip[:])
	l.strip[0] = mark
}

func (l *log) credit(goal Goal) {
	if len(l.goals) == maxGoals {
		l.goals = l.goals[1:]
	}
	l.goals = append(l.goals, goal)
}

func (l *log) announce(event Event, now Ticks) {
	l.seq++
	event.Seq, event.Tick = l.seq, now
	l.events = append(l.events, event)
}

func (l *log) forget(now Ticks) {
	for len(l.events) > 0 && now-l.events[0].Tick > eventLife {
		l.events = l.events[1:]
	}
}
