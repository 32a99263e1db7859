package screen

import (
	"fmt"
	"slices"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/board"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// Game is a game as the lobby offers it. A turn-based one has a NewBoard, a real-time one an Arena.
type Game struct {
	Info     games.Info
	Emblem   []string // a picture of up to 4 rows by 15 columns
	NewBoard func() board.Board
	Arena    Arena
}

func (g *Game) drawEmblem(c term.Canvas, x, y int) {
	for i, row := range g.Emblem {
		c.Text(x, y+i, row, look.Mine.Fg())
	}
}

// Arena opens the pages of a game that is not played at the hall's tables.
type Arena interface {
	// Play puts the visitor in a match. Of the request, only Bot and Private apply.
	Play(app *App, request hall.Request) (Page, error)
	// Join puts the visitor in a private match.
	Join(app *App, match hall.Listing) (Page, error)
	// Watch shows a match, or any if the listing has no ID.
	Watch(app *App, match hall.Listing) (Page, error)
	// Resume returns the visitor to the place that is held for it, or nil if none is.
	Resume(app *App) Page
}

// Game returns the game of that name.
func (c *Config) Game(name string) (*Game, error) {
	i := slices.IndexFunc(c.Games, func(game Game) bool { return game.Info.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no game called %q", name)
	}
	return &c.Games[i], nil
}

// JoinLine returns the command with which a friend joins a private match.
func (c *Config) JoinLine(code string) string { return "ssh -t " + c.Dial + " join " + code }

// Resume goes back to the account's unfinished match, and reports whether there is one.
func (a *App) Resume() bool {
	if chair := a.Visitor.Resume(); chair != nil {
		return a.Seat(chair, nil) == nil
	}
	for _, game := range a.Config.Games {
		if game.Arena == nil {
			continue
		}
		if page := game.Arena.Resume(a); page != nil {
			a.Push(page)
			return true
		}
	}
	return false
}

// Play starts, or starts waiting for, the match that request asks for.
func (a *App) Play(request hall.Request) error {
	game, err := a.Config.Game(request.Game)
	if err != nil {
		return err
	}
	if game.Arena != nil {
		return a.open(game.Arena.Play(a, request))
	}
	return a.Seat(a.Visitor.Sit(request))
}

// Join sits down in the private match that has this code.
func (a *App) Join(code string) error {
	listing, err := a.Visitor.Lookup(code)
	if err != nil {
		return err
	}
	if game, err := a.Config.Game(listing.Game); err == nil && game.Arena != nil {
		return a.open(game.Arena.Join(a, listing))
	}
	return a.Seat(a.Visitor.Join(code))
}

// Watch shows a match.
func (a *App) Watch(listing hall.Listing) error {
	game, err := a.Config.Game(listing.Game)
	if err != nil {
		return err
	}
	if game.Arena != nil {
		return a.open(game.Arena.Watch(a, listing))
	}
	return a.Seat(a.Visitor.Watch(listing))
}

// Seat shows the table of a chair, given the results of the call that got it.
func (a *App) Seat(chair *hall.Chair, err error) error {
	if err != nil {
		return err
	}
	game, err := a.Config.Game(chair.Latest().Game.Name)
	if err != nil {
		chair.Leave()
		return err
	}
	a.Push(newTable(a, game, chair))
	return nil
}

func (a *App) open(page Page, err error) error {
	if err == nil {
		a.Push(page)
	}
	return err
}
