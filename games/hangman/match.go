package hangman

import (
	"slices"
	"strconv"
	"strings"

	"parlor/games"
)

type match struct {
	deal
	places   [256]int32 // how often the word holds each byte, so that only a new hit has to read it
	players  [2]Player
	last     Event
	status   games.Status
	revealed bool
}

func newMatch(dealt deal) *match {
	m := &match{deal: dealt, last: Event{Outcome: Began, Seat: games.Nobody}}
	for i := range len(m.Word) {
		m.places[m.Word[i]]++
	}
	fresh := Player{Left: m.Attempts, Mask: strings.Repeat(string(Hidden), len(m.Word)), Tried: []games.Move{}, Missed: []games.Move{}}
	m.players[0] = fresh
	if !m.Solo {
		m.players[1] = fresh
	}
	m.status = m.judge()
	return m
}

func (m *match) Apply(seat games.Seat, move games.Move) error {
	if err := m.status.Allow(seat); err != nil {
		if !m.status.Over && !m.Solo && seat.Seated() {
			return ErrOut
		}
		return err
	}
	b, err := parse(move)
	if err != nil {
		return err
	}
	player := &m.players[seat]
	event := Event{Seat: seat, Guess: Guess(b)}
	event.Repeat = slices.Contains(player.Tried, event.Guess)
	if !event.Repeat {
		player.Tried = append(player.Tried, event.Guess)
	}
	switch {
	case m.places[b] == 0:
		event.Outcome = Miss
		player.Left--
		if !event.Repeat {
			player.Missed = append(player.Missed, event.Guess)
		}
	case event.Repeat:
		event.Outcome = Known
	default:
		event.Outcome, event.Places = Hit, int(m.places[b])
		player.Found += event.Places
		player.Mask = uncover(player.Mask, m.Word, b)
	}
	player.Guesses++
	m.last, m.status = event, m.judge()
	return nil
}

func uncover(mask, word string, letter byte) string {
	shown := []byte(mask)
	for i := range shown {
		if word[i] == letter {
			shown[i] = letter
		}
	}
	return string(shown)
}

func (m *match) judge() games.Status {
	progress := strconv.Itoa(max(m.players[0].Found, m.players[1].Found)) + " of " + strconv.Itoa(len(m.Word))
	var due [2]bool
	for seat := range games.Seat(2) {
		if m.players[seat].Found == len(m.Word) {
			return games.Ended(seat, "word found", progress)
		}
		due[seat] = m.players[seat].Left > 0
	}
	switch {
	case due[0] || due[1]:
		return games.Status{Due: due, Winner: games.Nobody, Progress: progress}
	case m.Solo:
		return games.Ended(1, "out of attempts", progress)
	}
	return games.Ended(games.Nobody, "both out of attempts", progress)
}

func (m *match) Reveal() { m.revealed = true }

func (m *match) View(seat games.Seat) games.View {
	if !seat.Seated() {
		seat = games.Nobody
	}
	view := View{
		Seat:     seat,
		State:    m.status,
		Solo:     m.Solo,
		Language: m.Language,
		Length:   len(m.Word),
		Attempts: m.Attempts,
		Last:     m.last,
	}
	if m.revealed || m.status.Over && seat.Seated() {
		view.Word = m.Word
	}
	for owner, player := range m.players {
		if m.revealed || games.Seat(owner) == seat {
			player.Tried, player.Missed = slices.Clone(player.Tried), slices.Clone(player.Missed)
		} else {
			player.Mask, player.Tried, player.Missed = "", nil, nil
		}
		view.Players[owner] = player
	}
	if !m.revealed && m.last.Seat != seat {
		view.Last.Guess = ""
	}
	return view
}
