package command

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/time/rate"

	"parlor/games/hall"
	"parlor/sshapp/plain"
	"parlor/sshapp/screen"
)

// The pace of commands in the plain lobby, a second and at once.
const (
	commandRate  = 2
	commandBurst = 30
)

// lobby is the session without a command: back to an unfinished match, or else the lobby.
func (s *Session) lobby() error {
	if s.Terminal != nil {
		return s.Show(func(app *screen.App) error { app.Resume(); return nil })
	}
	visitor, err := s.Enter()
	if err != nil {
		return err
	}
	if err := s.Printf("Welcome to Parlor, %s. This is plain mode; ssh -t gives the full screen.", visitor.Player().Name); err != nil {
		return err
	}
	// Without a terminal this is likely a script, which must not take the seat from its owner.
	if match, seated := visitor.Seat(); seated && !s.Pty {
		_ = s.Printf("You have a seat in match %d. To go on with it, type: play %s", match.ID, match.Game) // if this fails, so does the prompt
	} else if seated {
		if err := (play{Game: match.Game}).Run(s); err != nil {
			return err
		}
	}
	for pace := rate.NewLimiter(commandRate, commandBurst); pace.Wait(s.Ctx) == nil; {
		if err := s.Printf("Type a command, such as play tictactoe --bot, or help, or quit. The games are %s.", s.gameNames()); err != nil {
			return err
		}
		line, err := s.plain(false).ReadLine()
		if errors.Is(err, io.EOF) || strings.EqualFold(line, "quit") || line == "q" {
			return nil
		}
		if err == nil {
			err = s.Run(strings.Fields(line))
		}
		if s.Ctx.Err() != nil || errors.Is(err, plain.ErrIdle) || errors.Is(err, plain.ErrInterrupted) {
			return err
		}
		if err != nil {
			_ = s.Printf("%s", screen.Sentence(err)) // if this fails, so does the prompt
		}
	}
	return s.Ctx.Err()
}

// plain returns the session's line interface. The session must have entered the hall.
func (s *Session) plain(json bool) *plain.Console {
	if s.console == nil {
		s.console = plain.Open(plain.Config{
			Visitor: s.visitor, In: s.In, Out: s.Out, Echo: s.Pty,
			Dial: s.Dial, IdleTime: s.Screens.IdleTime, Connected: s.Connected,
		})
	}
	s.console.JSON = json
	return s.console
}

// Lines is the flag of the commands that are full-screen with a terminal and plain lines without.
type Lines struct {
	JSON bool `help:"Speak one JSON object a line, each way."`
}

func (l Lines) fullScreen(s *Session) bool { return s.Terminal != nil && !l.JSON }

// follow shows in lines the table of the chair that take gets. Command is what to run instead, if the game has no lines.
func (l Lines) follow(s *Session, game, command string, take func(*hall.Visitor) (*hall.Chair, error)) error {
	if _, err := s.Hall.Game(game); err != nil {
		return fmt.Errorf("%s needs a full screen: ssh -t %s %s", game, s.Dial, command)
	}
	visitor, err := s.Enter()
	if err != nil {
		return err
	}
	chair, err := take(visitor)
	if err != nil {
		return err
	}
	return s.plain(l.JSON).Follow(chair)
}
