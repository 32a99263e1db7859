package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen"
	"parlor/store"
)

type play struct {
	Game     string       `arg:"" help:"One of ${games}."`
	Bot      bool         `help:"Play a bot." xor:"with"`
	Private  bool         `help:"Open a private table, with a code to send to a friend." xor:"with"`
	Alone    bool         `help:"Play hangman by yourself." xor:"with"`
	Level    *games.Level `help:"The bot's level: easy, normal or hard." enum:"easy,normal,hard"`
	Language string       `help:"Hangman's words: english or spanish."`
	Lines
}

func (c play) Run(s *Session) error {
	game, err := s.Game(c.Game)
	if err != nil {
		return err
	}
	request := hall.Request{Game: game.Info.Name, Variant: strings.ToLower(c.Language), Private: c.Private, Solo: c.Alone}
	switch {
	case c.Level != nil && (c.Private || c.Alone):
		return errors.New("--level is for a match against a bot")
	case request.Variant != "" && !slices.Contains(game.Info.Variants, request.Variant):
		return fmt.Errorf("%s takes %s", game.Info.Name, cmp.Or(strings.Join(game.Info.Variants, " or "), "no language"))
	case c.Level != nil:
		request.Bot = *c.Level
	case c.Bot:
		request.Bot = games.Normal
	}
	if c.fullScreen(s) {
		return s.Show(func(app *screen.App) error {
			if app.Resume() {
				app.Tell("You have this match to finish first.")
				return nil
			}
			return app.Play(request)
		})
	}
	return c.follow(s, game.Info.Name, "play "+game.Info.Name, func(visitor *hall.Visitor) (*hall.Chair, error) {
		// A script takes its owner's seat only in the kind of match that it asked for.
		match, seated := visitor.Seat()
		withBot := slices.ContainsFunc(match.Players, func(p store.Player) bool { return p.Kind == store.KindBot })
		if seated && (match.Game != request.Game || request.Bot != "" && !withBot) {
			return nil, fmt.Errorf("you have a seat in match %d; to go on with it, run: play %s", match.ID, match.Game)
		}
		if chair := visitor.Resume(); chair != nil {
			return chair, nil
		}
		return visitor.Sit(request)
	})
}

type join struct {
	Code string `arg:"" help:"The code that your friend sent."`
	Lines
}

func (c join) Run(s *Session) error {
	if c.fullScreen(s) {
		return s.Show(func(app *screen.App) error { return app.Join(c.Code) })
	}
	visitor, err := s.Enter()
	if err != nil {
		return err
	}
	match, err := visitor.Lookup(c.Code)
	if err != nil {
		return err
	}
	return c.follow(s, match.Game, "join "+match.Code, func(visitor *hall.Visitor) (*hall.Chair, error) { return visitor.Join(match.Code) })
}
