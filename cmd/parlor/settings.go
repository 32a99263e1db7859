package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"time"

	"parlor/games/football"
	"parlor/games/gate"
)

// folder is the settings of every command that works on a data folder.
type folder struct {
	Config     settingsPath `placeholder:"FILE" help:"A TOML file of settings. Flags win over variables, and variables over the file."`
	Data       string       `default:"./parlor-data" help:"The folder of the database, the host key and the key lists."`
	AdminKeys  string       `placeholder:"FILE" help:"The admins' public keys (default: admin_keys in the data folder). Edits apply at once."`
	GraderKeys string       `placeholder:"FILE" help:"The graders' public keys (default: grader_keys in the data folder)."`
}

// settings is the flags of parlor serve.
type settings struct {
	Folder     folder     `embed:""`
	PublicHost string     `placeholder:"HOST[:PORT]" help:"This server in the lines that players send to friends (default: the address that each one dialled)."`
	LogLevel   slog.Level `default:"info" help:"debug, info, warn or error."`
	LogFormat  string     `default:"text" enum:"text,json" help:"text or json."`

	Listen  listenSettings `embed:"" group:"Listeners (host:port, a comma-separated list, or off)"`
	Play    playSettings   `embed:"" group:"Play"`
	Courses courseSettings `embed:"" group:"Courses"`
	Limits  limitSettings  `embed:"" group:"Limits"`
}

type listenSettings struct {
	SSH        addresses `default:":2222" help:"SSH."`
	Dominoes   addresses `default:"127.0.0.1:2050" help:"The dominoes course's TCP protocol."`
	Battleship addresses `default:"127.0.0.1:9999" help:"The battleship course's TCP protocol."`
	Tictactoe  addresses `default:"127.0.0.1:12000" help:"The tic-tac-toe course's TCP protocol."`
	Hangman    addresses `default:"127.0.0.1:7777" help:"The hangman course's TCP protocol."`
	Football   addresses `default:"127.0.0.1:6666" help:"The football course's UDP protocol."`
	Metrics    addresses `default:"off" help:"HTTP: Prometheus metrics, a health check and pprof."`
}

type playSettings struct {
	TurnTime        time.Duration `default:"2m" help:"The time for each move."`
	Grace           time.Duration `default:"60s" help:"How long an account whose connection drops keeps its seat."`
	BotPause        time.Duration `default:"600ms" help:"A bot's pause before each move."`
	FootballTime    time.Duration `default:"3m" help:"The length of a football match."`
	HangmanAttempts int           `default:"6" help:"Wrong guesses allowed, from 1 to 127."`
	Seed            *uint64       `placeholder:"NUMBER" help:"Repeat the same deals, first movers and bot moves on every run. Nothing is rated."`
}

type courseSettings struct {
	CrossPlay     bool           `default:"true" help:"Raw clients share the queue with SSH players; turn it off with --cross-play=false."`
	BotAfter      *time.Duration `placeholder:"TIME" help:"How long a lone raw client waits before a bot sits down; 0 is never (default: never, but 1s on the tic-tac-toe port)."`
	HangmanWords  string         `placeholder:"FILE" help:"The hangman port's words, one a line, served in order (default: built in)."`
	HangmanOnce   bool           `help:"Serve each of --hangman-words once, print the course's summary and exit."`
	TictactoePace time.Duration  `default:"100ms" help:"The least pause between two messages to a tic-tac-toe client."`
	PitchWidth    int            `default:"115" help:"The open pitch's columns. Raw clients must be set to the same."`
	PitchHeight   int            `default:"25" help:"The open pitch's rows."`
}

type limitSettings struct {
	Trusted             networks      `default:"127.0.0.0/8,::1" help:"Networks exempt from the per-address limits on connections and sign-ups, or none."`
	MaxSessions         int           `default:"12000" help:"SSH sessions in all."`
	MaxPerAddress       int           `default:"200" help:"SSH sessions, and raw connections, from one address."`
	MaxSignUps          int           `default:"100" help:"New accounts from one address in an hour."`
	MaxRaw              int           `default:"5000" help:"Raw clients on all the legacy ports."`
	DominoesConnections int           `default:"30" help:"Connections on the dominoes port."`
	DominoesGames       int           `default:"10" help:"Games on the dominoes port."`
	IdleTime            time.Duration `default:"2h" help:"How long an SSH player may press no key. Spectators are exempt."`
	RawIdleTime         time.Duration `default:"10m" help:"How long a raw client that is due to speak may be silent."`
}

// check refuses values that parse but make no sense, each by the name of its flag.
func (s *settings) check() error {
	var faults []error
	need := func(ok bool, fault string) {
		if !ok {
			faults = append(faults, errors.New(fault))
		}
	}
	play, courses, limits := s.Play, s.Courses, s.Limits
	need(play.TurnTime > 0, "--turn-time must be more than 0")
	need(play.Grace >= 0, "--grace cannot be negative")
	need(play.BotPause >= 0, "--bot-pause cannot be negative")
	need(play.FootballTime >= time.Second, "--football-time must be at least 1s")
	need(courses.BotAfter == nil || *courses.BotAfter >= 0, "--bot-after cannot be negative")
	need(courses.TictactoePace > 0, "--tictactoe-pace must be more than 0")
	need(!courses.HangmanOnce || courses.HangmanWords != "", "--hangman-once needs --hangman-words")
	need(!courses.HangmanOnce || len(s.Listen.Hangman) > 0, "--hangman-once needs the --hangman port")
	need(limits.MaxSessions > 0, "--max-sessions must be at least 1")
	need(limits.MaxPerAddress > 0, "--max-per-address must be at least 1")
	need(limits.MaxSignUps > 0, "--max-sign-ups must be at least 1")
	need(limits.MaxRaw > 0, "--max-raw must be at least 1")
	need(limits.DominoesConnections > 0, "--dominoes-connections must be at least 1")
	need(limits.DominoesGames > 0, "--dominoes-games must be at least 1")
	need(limits.IdleTime > 0, "--idle-time must be more than 0")
	need(limits.RawIdleTime > 0, "--raw-idle-time must be more than 0")
	need(!strings.ContainsAny(s.PublicHost, " /@"), "--public-host is a host name, with a port if that is not --ssh's")
	if err := courses.pitch().Check(); err != nil {
		faults = append(faults, fmt.Errorf("--pitch-width and --pitch-height: %w", err))
	}
	return errors.Join(faults...)
}

func (c courseSettings) pitch() football.Pitch {
	return football.Pitch{Width: c.PitchWidth, Height: c.PitchHeight}
}

// botAfter returns --bot-after, or a port's own default.
func (c courseSettings) botAfter(otherwise time.Duration) time.Duration {
	if c.BotAfter != nil {
		return *c.BotAfter
	}
	return otherwise
}

func (s *settings) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// addresses is where one listener listens. None is off.
type addresses []string

func (a *addresses) UnmarshalText(text []byte) error {
	*a = nil
	if strings.EqualFold(string(text), "off") {
		return nil
	}
	for address := range strings.SplitSeq(string(text), ",") {
		address = strings.TrimSpace(address)
		if _, port, err := net.SplitHostPort(address); err != nil || port == "" {
			return fmt.Errorf("%q is not an address; write it as 127.0.0.1:2050, as :2050 for all interfaces, or off", address)
		}
		*a = append(*a, address)
	}
	return nil
}

type networks struct{ gate.Networks }

func (n *networks) UnmarshalText(text []byte) error {
	n.Networks = nil
	if len(text) == 0 || strings.EqualFold(string(text), "none") {
		return nil
	}
	for item := range strings.SplitSeq(string(text), ",") {
		network, err := gate.ParseNetwork(strings.TrimSpace(item))
		if err != nil {
			return fmt.Errorf("%q is not a network; write it as 192.0.2.0/24, or none", item)
		}
		n.Networks = append(n.Networks, network)
	}
	return nil
}
