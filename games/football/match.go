// Package football is the rules and the bots of real-time football, eleven a side.
//
// A [Match] has no clock: its owner calls [Match.Step] [TickRate] times a
// second, passes people's controls in between, and shares one [Scene] per tick
// with everyone who watches. The same settings and calls give the same match.
//
// The ball obeys the course's physics, which count rows and columns alike.
// Players run at one top speed as the eye sees it, where a row is two columns
// tall. Bots press the same controls as people, under the same rules.
package football

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"parlor/games"
)

// TickRate is the number of steps in a second of play.
const TickRate = 30

// Ticks is a length of time, or a moment counted from the start of a match.
type Ticks int

// Duration converts t to real time.
func (t Ticks) Duration() time.Duration {
	return time.Duration(t/second)*time.Second + time.Duration(t%second)*time.Second/TickRate
}

const (
	second          Ticks = TickRate
	kickOffWait           = 3 * second
	celebrationTime       = 3 * second
	reservationTime       = 5 * second

	tickSeconds   = 1.0 / TickRate
	defaultLength = 3 * time.Minute
)

// Phase is the stage that a match is in. The ball and the clock run only while it is [Playing].
type Phase uint8

// Players may run in every phase but the last. The open pitch is always Playing.
const (
	KickOff Phase = iota
	Playing
	Celebrating
	FullTime
)

// Settings describes a match. The zero value is three minutes on the course's pitch, with normal bots.
type Settings struct {
	Pitch  Pitch
	Open   bool           // endless, with no bots and no pauses
	Length time.Duration  // playing time, without the pauses
	Levels [2]games.Level // of each team's bots
	Seed   uint64
}

// Match is one game in progress. Its owner calls it from one goroutine at a time.
type Match struct {
	pitch  Pitch
	open   bool
	random *rand.Rand

	now, played, length Ticks
	phase               Phase
	pauseEnds           Ticks
	reserved            games.Seat // the only team that may touch the ball, or nobody
	reservationEnds     Ticks

	players [Places]player
	ball    ball
	bots    bots
	score   [2]int
	log     log
}

// New sets up a match with no people in it.
func New(s Settings) (*Match, error) {
	m := &Match{
		pitch:    cmp.Or(s.Pitch, CoursePitch()),
		open:     s.Open,
		random:   rand.New(rand.NewPCG(s.Seed, 0)),
		phase:    Playing,
		reserved: games.Nobody,
	}
	if err := m.pitch.Check(); err != nil {
		return nil, err
	}
	m.putBall(m.pitch.Centre().corner())
	for place := range Place(Places) {
		m.players[place].place = place
	}
	if m.open {
		return m, nil
	}

	length := cmp.Or(s.Length, defaultLength)
	if length < time.Second || length > 24*time.Hour {
		return nil, fmt.Errorf("a match cannot last %v; choose from 1s to 24h", length)
	}
	m.length = Ticks(length * TickRate / time.Second)
	for team, level := range s.Levels {
		var err error
		if m.bots.skills[team], err = skillAt(cmp.Or(level, games.Normal)); err != nil {
			return nil, err
		}
	}
	m.reserved = games.Seat(m.random.IntN(2))
	m.pause(KickOff, kickOffWait)
	for place := range Place(Places) {
		m.fill(place, Bot, place.botName(), m.station(place).middle())
	}
	return m, nil
}

// SetLevels changes how well each team's bots play from now on. It ignores a level that does not exist.
func (m *Match) SetLevels(levels [2]games.Level) {
	for team, level := range levels {
		if skill, err := skillAt(level); err == nil {
			m.bots.skills[team] = skill
		}
	}
}

// Step plays one tick. After full time it does nothing.
func (m *Match) Step() {
	if m.phase == FullTime {
		return
	}
	m.now++
	m.log.forget(m.now)
	// Whoever goes first wins a dead heat for the ball, so that is left to chance.
	first := m.random.IntN(Places)
	if !m.open {
		m.planBots()
	}
	for i := range Places {
		p := &m.players[(first+i)%Places]
		if !m.open && p.driver.automatic() {
			m.driveBot(p)
		}
		m.attempt(p)
	}
	for i := range m.players {
		m.players[i].advance(m.pitch, m.now)
	}
	switch {
	case m.phase == Playing:
		m.play()
	case m.now >= m.pauseEnds:
		m.resume()
	}
}

func (m *Match) play() {
	m.played++
	if m.now >= m.reservationEnds {
		m.reserved = games.Nobody
	}
	if at, left := m.moveBall(); left {
		m.restart(at)
	}
	if !m.open && m.played >= m.length {
		m.phase, m.reserved = FullTime, games.Nobody
		m.log.announce(Event{Kind: Ended, Team: games.Nobody, Place: NoPlace}, m.now)
	}
}

// restart judges a ball that has crossed the line at the given point.
func (m *Match) restart(at Point) {
	last := m.ball.touched
	m.putBall(at)
	conceding := m.pitch.goalAt(at)
	if conceding == games.Nobody {
		m.reserve(last.place.Team().Other())
		m.log.announce(Event{Kind: WentOut, Team: m.reserved, Place: last.place, Name: last.name}, m.now)
		return
	}

	goal := Goal{
		Team: conceding.Other(), Place: last.place, Name: last.name, Bot: last.bot,
		Own: last.place.Team() == conceding, Time: m.played,
	}
	m.score[goal.Team]++
	m.log.credit(goal)
	m.log.announce(Event{Kind: Scored, Team: goal.Team, Place: goal.Place, Name: goal.Name, Own: goal.Own}, m.now)
	m.reserve(conceding)
	if m.open {
		m.putBall(m.pitch.goalSpot(conceding).corner())
	} else {
		m.pause(Celebrating, celebrationTime)
	}
}

func (m *Match) reserve(team games.Seat) {
	m.reserved, m.reservationEnds = team, m.now+reservationTime
}

func (m *Match) pause(phase Phase, length Ticks) {
	m.phase, m.pauseEnds = phase, m.now+length
}

func (m *Match) resume() {
	if m.phase == Celebrating {
		m.putBall(m.pitch.goalSpot(m.reserved).corner())
	}
	m.phase = Playing
	m.reserve(m.reserved)
}
