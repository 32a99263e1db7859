// Package admin holds the SSH commands of admins and graders.
//
// A command is a field of [Commands], and that alone makes it the admins'. It is the graders' too
// if its field has the tag graders.
package admin

import (
	"context"
	"io"
	"sync"
	"time"

	"parlor/games/hall"
	"parlor/games/trace"
	"parlor/sshapp/census"
)

// Commands is what can follow "admin".
type Commands struct {
	Dashboard overview `cmd:"" group:"Looking:" default:"1" help:"The live dashboard; it needs ssh -t."`
	Stats     stats    `cmd:"" group:"Looking:" help:"Count who is online, the matches and what is stored."`
	Matches   matches  `cmd:"" group:"Looking:" graders:"" help:"List every match under way. Graders may too."`
	History   history  `cmd:"" group:"Looking:" help:"List everyone's wins and losses at a game."`
	Players   players  `cmd:"" group:"Looking:" help:"List who is online, or every account."`
	Trace     tracing  `cmd:"" group:"Looking:" graders:"" help:"Show the legacy ports' connections, message by message. Graders may too."`

	Kick   kick   `cmd:"" group:"People:" help:"Disconnect someone."`
	Ban    ban    `cmd:"" group:"People:" help:"Keep out an account, a walk-in, a key or a network."`
	Unban  unban  `cmd:"" group:"People:" help:"Lift a ban."`
	Bans   bans   `cmd:"" group:"People:" help:"List the bans in force."`
	Mute   mute   `cmd:"" group:"People:" help:"Keep someone from chatting."`
	Unmute unmute `cmd:"" group:"People:" help:"Let someone chat again."`
	Rename rename `cmd:"" group:"People:" help:"Give an account another name."`
	Attach attach `cmd:"" group:"People:" help:"Add a key to an account whose owner lost theirs."`

	Wall        wall        `cmd:"" group:"The server:" help:"Send a notice to everyone online."`
	End         end         `cmd:"" group:"The server:" help:"Annul a match."`
	Shutdown    shutdown    `cmd:"" group:"The server:" help:"Warn the players, and then stop the server."`
	Backup      backup      `cmd:"" group:"The server:" help:"Write a copy of the database to standard output."`
	ImportUsers importUsers `cmd:"" group:"The server:" help:"Register the dominoes course's name,password file, read from standard input."`
}

// Server is what the commands need of the server, beyond the hall.
type Server struct {
	Trace       *trace.Log
	Dominoes    func() (connections, games int, err error) // of that course's port
	ImportUsers func(ctx context.Context, file io.Reader) (int, error)
	Stop        func() // begins the shutdown, and does not wait for it
}

// Desk is what all admins' sessions share.
type Desk struct {
	server    Server
	opened    time.Time
	hour      census.Hour
	shutdowns chan order
}

// NewDesk returns the desk of a server that opens now. The caller must Run it.
func NewDesk(server Server) *Desk {
	return &Desk{server: server, opened: time.Now(), shutdowns: make(chan order)}
}

// Run samples the hall's load and carries out shutdowns, until ctx ends.
func (d *Desk) Run(ctx context.Context, h *hall.Hall) {
	var sampling sync.WaitGroup
	sampling.Go(func() { d.hour.Sample(ctx, h) })
	d.countDown(ctx, h.Announce)
	sampling.Wait()
}
