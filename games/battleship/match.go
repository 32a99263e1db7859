package battleship

import (
	"errors"
	"strconv"
	"strings"

	"parlor/games"
)

type match struct {
	sides    [2]side
	phase    Phase
	status   games.Status
	last     Event
	fired    int // by both seats, repeats too
	revealed bool
}

func (m *match) Apply(seat games.Seat, move games.Move) error {
	if err := m.status.Allow(seat); err != nil {
		return err
	}
	switch m.phase {
	case Placing:
		return m.ready(seat, move)
	case Answering:
		return m.answer(seat, move)
	}
	return m.fire(seat, move)
}

func (m *match) ready(seat games.Seat, move games.Move) error {
	word, ships := split(move)
	if word != readyWord {
		return errors.New(`say "ready" before you shoot`)
	}
	if ships != "" {
		fleet, err := parseFleet(ships)
		if err != nil {
			return err
		}
		m.sides[seat].fleet = &fleet
	}
	m.sides[seat].public.Ready = true
	m.last = Event{Type: Readied, Seat: seat}
	m.awaitFleets()
	return nil
}

func (m *match) awaitFleets() {
	due := [2]bool{!m.sides[0].public.Ready, !m.sides[1].public.Ready}
	m.phase, m.status = Placing, games.Status{Due: due, Winner: games.Nobody, Progress: "placing ships"}
	if !due[0] && !due[1] {
		m.awaitShot(0)
	}
}

func (m *match) awaitShot(seat games.Seat) {
	m.phase, m.status = Shooting, games.Turn(seat, "shot "+strconv.Itoa(m.fired+1))
}

func (m *match) fire(seat games.Seat, move games.Move) error {
	cell, err := parseCell(strings.TrimSpace(string(move)))
	if err != nil {
		return err
	}
	target := &m.sides[seat.Other()]
	m.fired++
	m.last = Event{Type: Fired, Seat: seat, Shot: Shot{cell, Answer{Result: Pending}}, Repeat: target.evidence.shot.has(cell)}
	if target.fleet == nil {
		m.phase, m.status = Answering, games.Turn(seat.Other(), m.status.Progress)
		return nil
	}
	m.land(Shot{cell, target.fleet.Answer(cell, target.public.Shots)})
	return nil
}

func (m *match) answer(seat games.Seat, move games.Move) error {
	answer, err := parseAnswer(move)
	if err != nil {
		return err
	}
	shot := Shot{m.last.Shot.Cell, answer}
	if lie := m.sides[seat].evidence.check(&shot); lie != nil {
		m.last.Type, m.last.Shot, m.last.Lie = Lied, shot, lie
		m.end("an impossible answer")
		return nil
	}
	m.land(shot)
	return nil
}

// land settles the shot that m.last holds.
func (m *match) land(shot Shot) {
	target := m.last.Seat.Other()
	m.sides[target].take(shot)
	m.last.Type, m.last.Shot = Landed, shot
	if shot.Result == LastSunk {
		m.end("all five ships sunk")
		return
	}
	m.awaitShot(target)
}

// end gives the match to the seat that shot last.
func (m *match) end(reason string) {
	m.phase, m.status = Over, games.Ended(m.last.Seat, reason, m.status.Progress)
}

func (m *match) View(seat games.Seat) games.View {
	view := View{State: m.status, Seat: seat, Phase: m.phase, Last: m.last}
	for i := range m.sides {
		side := &m.sides[i]
		view.Seas[i] = side.sea(m.revealed || seat == games.Seat(i) && side.fleet != nil)
	}
	if m.phase == Answering && m.status.Waits(seat) {
		view.evidence = new(m.sides[seat].evidence)
	}
	return view
}

func (m *match) Reveal() { m.revealed = true }
