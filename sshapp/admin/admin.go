// Package admin holds the SSH commands of admins and graders.
//
// A command is a field of [Commands], and that alone makes it the admins'. It is the graders' too
// if its field has the tag graders.
package admin

import (
	"context"
	"io"
	"time"

	"parlor/games/trace"
	"parlor/sshapp/admin/census"
)

// Commands is what can follow "admin".
type Commands struct {
	Stats   stats   `cmd:"" group:"Look:" help:"Count who is online, the matches and what is stored."`
	Matches matches `cmd:"" group:"Look:" graders:"" help:"List every match under way."`
	History history `cmd:"" group:"Look:" help:"List everyone's wins and losses at a game."`
}

// Desk is what the commands work with, beyond the hall.
type Desk struct {
	Opened      time.Time
	Trace       *trace.Log
	Dominoes    func() (connections, games int, err error) // of that course's port
	ImportUsers func(ctx context.Context, file io.Reader) (int, error)
	Stop        func() // begins the server's shutdown, and does not wait for it

	hour census.Hour
}
