package command

import (
	"reflect"
	"strings"
)

// Player is the commands that anyone may run.
type Player struct {
	Play    play    `cmd:"" help:"Play a game: ${games}."`
	Join    join    `cmd:"" help:"Sit down at a friend's private table."`
	Watch   watch   `cmd:"" help:"Watch a match."`
	Replay  replay  `cmd:"" help:"Step through a finished match."`
	Live    live    `cmd:"" help:"List the public matches under way."`
	Top     top     `cmd:"" help:"Show a game's leaderboard."`
	History history `cmd:"" help:"List your recent matches."`
	Records records `cmd:"" help:"Show your record in each game."`
	Rules   rules   `cmd:"" help:"Show a game's rules."`
	Whoami  whoami  `cmd:"" help:"Show who you are here."`
	Rename  rename  `cmd:"" help:"Change your account's name."`
	Link    link    `cmd:"" help:"Add another key to your account."`
	Help    help    `cmd:"" help:"Show this help, or a command's."`
}

// Only returns a fresh struct of the one player's command that word names, or else of them all.
// Building a parser costs more than most commands do, and grows with the commands that it knows.
func Only(word string) (root any) {
	for field := range reflect.TypeFor[Player]().Fields() {
		if strings.ToLower(field.Name) == word {
			return reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface()
		}
	}
	return new(Player)
}

type help struct {
	Command []string `arg:"" optional:"" help:"The command to explain."`
}

// Run puts the flag first, where no command can take it for an argument.
func (c help) Run(s *Session) error { return s.Run(append([]string{"--help"}, c.Command...)) }
