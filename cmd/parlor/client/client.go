// Package client is `parlor client`: each course's own client, on the server's codecs and rules.
//
// Dominoes and hangman work in plain lines, through a Relay method. The others fill the terminal,
// through a Play method: one goroutine talks with the server, in the order of the protocol, while
// a page shows how far it has come. Every client fails with the rules that its server broke.
package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Command is the five clients. Their options have no PARLOR_* variables, which are the server's.
type Command struct {
	Battleship battleshipClient `cmd:"" help:"Batalla Naval, full screen."`
	Dominoes   dominoesClient   `cmd:"" help:"Relay typed commands, and print the replies."`
	Football   footballClient   `cmd:"" help:"UDP football, full screen. Options win over football.conf."`
	Hangman    hangmanClient    `cmd:"" help:"Ahorcado, in the course's exact words."`
	Tictactoe  tictactoeClient  `cmd:"" help:"ETTTP/1.0, full screen."`
}

// remote is the options that name a TCP server.
type remote struct {
	Address address  `arg:"" name:"host:port" help:"The server."`
	Wait    patience `embed:""`
}

// patience is the option that all five share.
type patience struct {
	Timeout time.Duration `default:"15s" env:"-" help:"How long the server may take over a message that it owes at once."`
}

func (p patience) check() error {
	if p.Timeout <= 0 {
		return errors.New("--timeout must be more than 0")
	}
	return nil
}

// Streams is what a client of plain lines reads and writes.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

func standardStreams() Streams { return Streams{os.Stdin, os.Stdout, os.Stderr} }

// remark tells the user something, apart from the course's output.
func (s Streams) remark(remark string) { _, _ = fmt.Fprintln(s.Err, "parlor:", remark) }

// typed reads the input until ctx ends. Nothing can interrupt a read of the keyboard, so nobody
// waits for this goroutine.
func typed[T any](ctx context.Context, next func() (T, error)) <-chan arrival[T] {
	arrivals := make(chan arrival[T])
	go pump(ctx, next, arrivals)
	return arrivals
}
