// Package command runs what follows "ssh HOST". Each command is a struct that kong fills in, with
// a Run method that takes the [Session].
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/alecthomas/kong"

	"parlor/games/hall"
	"parlor/games/text"
	"parlor/sshapp/plain"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// Service is what the commands of all sessions work with.
type Service struct {
	Hall    *hall.Hall
	Log     *slog.Logger
	Screens screen.Config // without Dial, which is each session's
}

// Session is one client's command, and its way to the client.
type Session struct {
	*Service
	Ctx       context.Context
	End       context.CancelCauseFunc // ends Ctx
	Arrival   hall.Arrival
	IsAdmin   func() bool // asked each time, since the key lists can be edited
	IsGrader  func() bool
	Dial      string // what follows "ssh" to reach this server
	In        io.Reader
	Out, Err  io.Writer
	Pty       bool           // the client has a terminal, if only a dumb one
	Terminal  *term.Terminal // nil unless it can show a full screen
	Connected func() bool    // asks the client; at the end of its input, this tells a dropped line apart
	// Parser returns a fresh parser of the commands that a line starting with word may need.
	Parser func(word string, options ...kong.Option) (*kong.Kong, error)

	visitor  *hall.Visitor
	console  *plain.Console
	farewell string
}

// ErrCrashed is all that a client learns of a panic.
var ErrCrashed = errors.New("something went wrong on our side; it has been logged")

// ErrDenied starts the refusal of a command that the session's key may not run.
var ErrDenied = errors.New("permission denied")

// Run runs a command line. An empty one is the lobby.
func (s *Session) Run(args []string) error {
	if len(args) == 0 {
		return s.lobby()
	}
	helped := false
	parser, err := s.Parser(args[0],
		kong.Name("ssh "+s.Dial), kong.Description("Parlor: games over SSH. With no command you get the lobby."),
		kong.Writers(s.Out, s.Err), kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{"games": s.gameNames()}, kong.Bind(s),
	)
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	switch {
	case helped:
		return nil
	case errors.Is(err, ErrDenied):
		return err
	case err != nil:
		var about string
		if failed, ok := errors.AsType[*kong.ParseError](err); ok && failed.Context.Selected() != nil {
			about = " " + failed.Context.Selected().Path()
		}
		return fmt.Errorf("%w (see: ssh %s help%s)", err, s.Dial, about)
	}
	// Calling it here lets the parser be collected, which a command that lasts a whole match would keep.
	if command, ok := parsed.Selected().Target.Interface().(interface{ Run(*Session) error }); ok {
		return command.Run(s)
	}
	return parsed.Run()
}

// Finish leaves the hall, tells the client why the session ends, and returns the exit status.
func (s *Session) Finish(err error) (status int) {
	if crash, ok := errors.AsType[*term.PanicError](err); ok {
		s.Log.Error("panic", "in", "screen", "value", fmt.Sprint(crash.Value), "stack", string(crash.Stack))
		err = ErrCrashed
	}
	if errors.Is(err, plain.ErrInterrupted) {
		err = nil
	}
	if errors.Is(err, context.Canceled) {
		err = context.Cause(s.Ctx)
	}
	if s.console != nil {
		s.console.Close()
	}
	var kept string
	if s.visitor != nil && s.visitor.Close() {
		kept = fmt.Sprintf("Your seat is kept for %s: connect again to go on.", look.Span(s.Hall.Grace()))
		if errors.Is(err, hall.ErrClosing) {
			kept = "Your match is saved: connect again when it is back."
		}
	}
	switch {
	case err != nil && !errors.Is(err, hall.ErrDeleted):
		_, _ = fmt.Fprintln(s.Err, strings.TrimSpace("parlor: "+text.Clean(err.Error())+strings.TrimSuffix(". "+kept, ". ")))
		return 1
	case err != nil:
		s.farewell = screen.Sentence(err)
	case kept != "":
		s.farewell = kept
	}
	if s.farewell != "" {
		_, _ = fmt.Fprintln(s.Err, s.farewell)
	}
	return 0
}

// Enter brings the session into the hall, where others see it.
func (s *Session) Enter() (*hall.Visitor, error) { return s.enter(false) }

// Pass brings the session into the hall unseen, for a command that only needs to know who it is.
func (s *Session) Pass() (*hall.Visitor, error) { return s.enter(true) }

func (s *Session) enter(passing bool) (*hall.Visitor, error) {
	if s.visitor != nil {
		return s.visitor, nil
	}
	arrival := s.Arrival
	arrival.Passing = passing
	visitor, err := s.Hall.Enter(s.Ctx, arrival)
	if err != nil {
		return nil, err
	}
	s.visitor = visitor
	context.AfterFunc(visitor.Context(), func() { s.End(context.Cause(visitor.Context())) })
	return visitor, nil
}

// Show runs the full-screen program, after open has put the first page over the lobby.
func (s *Session) Show(open func(*screen.App) error) error {
	visitor, err := s.Enter()
	if err != nil {
		return err
	}
	config, terminal := s.Screens, *s.Terminal
	config.Dial, terminal.Wake = s.Dial, visitor.Wake()
	app := screen.New(visitor, &config)
	if err := open(app); err != nil {
		return err
	}
	s.farewell = "Thanks for playing."
	s.Err = s.Out // on another stream the last line could overtake the screen's end, and be wiped with it
	err = term.Run(visitor.Context(), terminal, app)
	if err == nil && app.PlaceKept() {
		s.farewell = fmt.Sprintf("Your place is kept for %s: connect again to go on.", look.Span(s.Hall.Grace()))
	}
	return err
}

// Printf writes a line of Parlor's own, in which users' text may stand.
func (s *Session) Printf(format string, args ...any) error {
	_, err := fmt.Fprintln(s.Out, text.Clean(fmt.Sprintf(format, args...)))
	return err
}

// Game returns the game that a command names, in any case and with or without its dashes.
func (s *Session) Game(name string) (*screen.Game, error) {
	game, err := s.Screens.Game(strings.ToLower(strings.ReplaceAll(name, "-", "")))
	if err != nil {
		return nil, fmt.Errorf("%w; choose from %s", err, s.gameNames())
	}
	return game, nil
}

func (s *Session) gameNames() string {
	var names []string
	for _, game := range s.Screens.Games {
		names = append(names, game.Info.Name)
	}
	return strings.Join(names, ", ")
}
