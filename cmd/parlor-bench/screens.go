package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlor/cmd/parlor-bench/load"
	"parlor/cmd/parlor-bench/season"
	"parlor/store"
)

const (
	yourTurn = "YOUR TURN"
	placing  = "reshuffle" // a fleet is on offer
)

// screen is how to reach one of Parlor's screens, and which keys to press there.
type screen struct {
	name              string
	command, greeting string
	enter             load.Step // from the greeting to the screen itself
	steps             []load.Step
	chancy            bool // the keys do something in some deals only, and the other sessions just sit there
}

func allScreens() []screen {
	sideways := func(marker string) []load.Step {
		return []load.Step{{Keys: load.Left, Marker: marker}, {Keys: load.Right, Marker: marker}}
	}
	var typing []load.Step
	for _, letter := range "áéíóúñüç" {
		typing = append(typing, load.Step{Keys: string(letter), Marker: string(letter)})
	}
	const eraseLine = "\x15"
	return []screen{
		{name: "battleship", command: "play battleship --bot", greeting: placing, enter: load.Step{Keys: load.Enter, Marker: "]"}, steps: sideways("]")},
		{name: "dominoes", command: "play dominoes --bot", greeting: yourTurn, steps: sideways("▲"), chancy: true},
		{name: "hangman", command: "play hangman --alone", greeting: "]", steps: sideways("]")},
		{name: "tictactoe", command: "play tictactoe --bot", greeting: yourTurn, steps: sideways("╭")},
		{name: "chat", greeting: cursor, enter: load.Step{Keys: "t", Marker: ">"}, steps: append(typing, load.Step{Keys: eraseLine})},
		// Each change of game shows another hundred leaders, and repaints both tabs.
		{name: "leaderboard", greeting: cursor, enter: load.Step{Keys: "s", Marker: "RATING"}, steps: sideways("Battleship")},
		{name: "replay", command: fmt.Sprint("replay ", season.DominoesMatch), greeting: "jump", steps: slices.Concat(
			slices.Repeat([]load.Step{{Keys: load.Right, Marker: "━"}}, 10),
			slices.Repeat([]load.Step{{Keys: load.Left, Marker: "─"}}, 10),
		)},
	}
}

func (b *bench) screens(ctx context.Context) error {
	stock, err := b.stockLobby(ctx)
	if err != nil {
		return err
	}
	for _, screen := range allScreens() {
		spell, err := b.pressOn(ctx, screen)
		if err != nil {
			return fmt.Errorf("%s: %w", screen.name, err)
		}
		b.compareKeys(fmt.Sprintf("%s, %d sessions: key to frame", screen.name, b.scaled(lobbySessions)), spell.times, stock)
	}
	return nil
}

func (b *bench) pressOn(ctx context.Context, screen screen) (spell, error) {
	count := b.scaled(lobbySessions)
	data, err := b.newData(func(db *store.Store) error { return season.Play(ctx, db, count) })
	if err != nil {
		return spell{}, err
	}
	s, err := b.openParlorOn(ctx, data, "--bot-pause=0s", "--seed=1")
	if err != nil {
		return spell{}, err
	}
	defer s.close()
	sessions, err := s.Open(count, screen.command, screen.greeting)
	if err != nil {
		return spell{}, err
	}
	actors := load.Loops(sessions, screen.steps...)
	err = load.Each(count, count, func(i int) error {
		if screen.chancy && !sessions[i].Try(screen.steps[0], min(2*time.Second, b.Window)) {
			actors[i] = nil
		}
		if screen.enter.Keys == "" {
			return nil
		}
		_, err := sessions[i].Press(screen.enter)
		return err
	})
	if err != nil {
		return spell{}, err
	}
	// Those who can press keys make up for those who cannot, so that every screen gets as many a second.
	actors = slices.DeleteFunc(actors, func(act load.Act) bool { return act == nil })
	settle(ctx, count)
	return b.measure(ctx, s, "screens-"+screen.name, b.Think*time.Duration(len(actors))/time.Duration(count), actors)
}
