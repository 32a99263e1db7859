// Parlor is a multiplayer game service over SSH, with the raw protocols of five networking courses beside it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"parlor/cmd/parlor/client"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version." env:"-"`

	Serve   serve   `cmd:"" help:"Run the server. Each flag is also a PARLOR_* variable and a key in the --config file."`
	Check   check   `cmd:"" help:"Verify the data folder of a server that is stopped."`
	Restore restore `cmd:"" help:"Replace the database with a backup, and keep the old one beside it."`
	Health  health  `cmd:"" help:"Ask a running server whether it is well."`

	Client client.Command `cmd:"" help:"Be a course's own client, to try Parlor or a student's server."`
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) (status int) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parse(args)
	if err == nil {
		command.BindTo(ctx, (*context.Context)(nil))
		err = command.Run()
	}
	if err != nil {
		_, _ = fmt.Fprintln(os.Stderr, "parlor:", err)
		return 1
	}
	return 0
}

// parse reads the command line, and then again with the settings file, if it names one.
func parse(args []string) (*kong.Context, error) {
	var root cli
	options := []kong.Option{
		kong.Name("parlor"), kong.Description("Games over SSH, and over the raw protocols of five networking courses."),
		kong.DefaultEnvars("PARLOR"), kong.Vars{"version": "parlor " + version()},
		kong.ConfigureHelp(kong.HelpOptions{NoExpandSubcommands: true}),
	}
	command, err := kong.Must(&root, options...).Parse(args)
	if err != nil {
		return nil, err
	}
	for _, flag := range command.Flags() {
		if path, ok := command.FlagValue(flag).(settingsPath); ok && path != "" {
			file, err := readSettings(string(path))
			if err != nil {
				return nil, fmt.Errorf("--config %s: %w", path, err)
			}
			if command, err = kong.Must(new(cli), append(options, kong.Resolvers(file))...).Parse(args); err != nil {
				return nil, fmt.Errorf("--config %s: %w", path, err)
			}
			break
		}
	}
	return command, nil
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version + " " + build.GoVersion
	}
	return "(unknown)"
}
