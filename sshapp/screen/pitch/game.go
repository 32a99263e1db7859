// Package pitch is football on the screen.
//
// [Game] is its entry in the lobby. The two parts of its page need no hall, so that a client of
// the raw protocol can use them too: a [Pad] turns keys into controls, and a [Picture] draws a scene.
package pitch

import (
	"parlor/games"
	"parlor/games/hall"
	"parlor/games/stadium"
	"parlor/sshapp/screen"
)

// Info describes football and its keys.
func Info() games.Info {
	return games.Info{
		Name:  stadium.Game,
		Title: "Football",
		Blurb: "Eleven a side, live. Bots fill the gaps.",
		Rules: []string{
			"You are the bright block. Red (X) attacks to the right and blue (O) to the left. " +
				"Until you walk on from the touchline, r and b change your team.",
			"Tap w a s d or an arrow, and you run until you turn or press x. Two keys together make a diagonal, and so do q e z c.",
			"You collect a loose ball by running to it, and kick the way you face. k passes. Space starts the strength bar, " +
				"and space or k kicks, hardest at its middle. l takes the ball, from an opponent too if the tackle works. j stops it dead.",
			"After a goal or a ball out of play, the other team has five seconds to restart.",
			"n shows or hides names. Enter opens the chat. The top right shows recent actions.",
			"A result is yours if you play a third of the match and stay to the end. " +
				"After that third, leaving while you are behind against people is a loss.",
		},
	}
}

// Game returns football as the lobby offers it.
func Game(s *stadium.Stadium) screen.Game {
	return screen.Game{
		Info: Info(),
		Emblem: []string{
			"┌──────┬──────┐",
			"├┐ X  ╭┼╮  O ┌┤",
			"├┘  X●╰┼╯ O  └┤",
			"└──────┴──────┘",
		},
		Arena: arena{s},
	}
}

type arena struct{ stadium *stadium.Stadium }

func (a arena) Play(app *screen.App, wish hall.Request) (screen.Page, error) {
	request := stadium.Request{Team: games.Nobody, Bots: wish.Bot}
	if wish.Private {
		request.Code = hall.NewCode()
	}
	return a.show(app)(a.stadium.Play(app.Visitor, request))
}

func (a arena) Join(app *screen.App, match hall.Listing) (screen.Page, error) {
	return a.show(app)(a.stadium.Play(app.Visitor, stadium.Request{Team: games.Nobody, Code: match.Code}))
}

func (a arena) Watch(app *screen.App, match hall.Listing) (screen.Page, error) {
	if match.Private() {
		return a.show(app)(a.stadium.WatchPrivate(app.Visitor, match.Code))
	}
	return a.show(app)(a.stadium.Watch(app.Visitor, match.ID))
}

func (a arena) show(app *screen.App) func(*stadium.Ticket, error) (screen.Page, error) {
	return func(ticket *stadium.Ticket, err error) (screen.Page, error) {
		if err != nil {
			return nil, err
		}
		return newPage(app, a.stadium, ticket), nil
	}
}

func (a arena) Resume(app *screen.App) screen.Page {
	if ticket := a.stadium.Resume(app.Visitor); ticket != nil {
		return newPage(app, a.stadium, ticket)
	}
	return nil
}
