package football

import (
	"errors"
	"strconv"

	"parlor/games"
)

// A match has two teams of TeamSize places.
const (
	TeamSize = 11
	Places   = 2 * TeamSize
)

// Place is one of the [Places] in a match: Red's come first, and each team's last is its keeper.
type Place int

// NoPlace stands for no player.
const NoPlace Place = -1

// Team returns the team that p belongs to.
func (p Place) Team() games.Seat {
	if p == NoPlace {
		return games.Nobody
	}
	return games.Seat(p / TeamSize)
}

func (p Place) role() int       { return int(p % TeamSize) }
func (p Place) keeper() bool    { return p.role() == TeamSize-1 }
func (p Place) botName() string { return "bot " + strconv.Itoa(TeamSize-p.role()) }

// Driver is who controls a place.
type Driver uint8

// Only the open pitch has Empty places, and only a timed match has Bot ones.
const (
	Empty Driver = iota
	Bot
	Person
	Held // kept for a person who has dropped out; see [Match.Hold]
)

func (d Driver) automatic() bool { return d == Bot || d == Held }
func (d Driver) taken() bool     { return d == Person || d == Held }

// Refusals of [Match.Join], besides [games.ErrOver].
var (
	ErrTeamFull = errors.New("that team has eleven people already; join the other one")
	ErrNoTeam   = errors.New("there is no such team; choose red or blue")
)

// Join gives a person the foremost place in team that no other person has,
// the keeper's last. They wait at the touchline until they run. The caller
// keeps names clean and distinct.
func (m *Match) Join(name string, team games.Seat) (Place, error) {
	switch {
	case !team.Seated():
		return NoPlace, ErrNoTeam
	case m.phase == FullTime:
		return NoPlace, games.ErrOver
	}
	side := m.side(team)
	for i := range side {
		if place := side[i].place; !side[i].driver.taken() {
			m.release(place)
			m.fill(place, Person, name, m.pitch.touchline(place).middle())
			m.log.mark(MarkLogin)
			m.log.announce(Event{Kind: Joined, Team: team, Place: place, Name: name}, m.now)
			return place, nil
		}
	}
	return NoPlace, ErrTeamFull
}

// Leave gives up a person's place, held or not. A bot plays on from where
// they stood; on the open pitch the place empties and the ball is released.
func (m *Match) Leave(place Place) {
	p := m.person(place)
	if p == nil {
		return
	}
	m.log.mark(MarkExit)
	m.log.announce(Event{Kind: Left, Team: place.Team(), Place: place, Name: p.name}, m.now)
	if m.open {
		m.release(place)
		*p = player{place: place}
		return
	}
	p.name = place.botName()
	m.handOver(p, Bot)
}

// Hold keeps a person's place and name for them, and has a bot play it until
// [Match.Reclaim] or [Match.Leave]. On the open pitch the player just stands, without the ball.
func (m *Match) Hold(place Place) {
	if p := m.person(place); p != nil && p.driver == Person {
		m.handOver(p, Held)
		if m.open {
			m.release(place)
		}
	}
}

// Reclaim gives a held place back to its person, wherever the player now stands.
func (m *Match) Reclaim(place Place) {
	if p := m.person(place); p != nil && p.driver == Held {
		m.handOver(p, Person)
	}
}

func (m *Match) fill(place Place, driver Driver, name string, at Point) {
	p := &m.players[place]
	*p = player{place: place, name: name, at: at, facing: Direction{X: forward(place.Team())}}
	m.handOver(p, driver)
}

// handOver drops the orders that the last driver left.
func (m *Match) handOver(p *player, driver Driver) {
	p.driver, p.armedUntil, p.stirred = driver, 0, m.now
	p.run(Direction{})
	m.bots.minds[p.place] = mind{}
}

// person returns the player in place if a person has it, else nil.
func (m *Match) person(place Place) *player {
	if place < 0 || place >= Places || !m.players[place].driver.taken() {
		return nil
	}
	return &m.players[place]
}

func (m *Match) side(team games.Seat) []player {
	return m.players[team*TeamSize:][:TeamSize]
}
