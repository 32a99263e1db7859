package admin

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"parlor/games/gate"
	"parlor/games/trace"
	"parlor/sshapp/command"
	"parlor/sshapp/report"
)

const followEvery = 100 * time.Millisecond

type tracing struct {
	Game   string `arg:"" optional:"" help:"Only this game's port."`
	Follow bool   `short:"f" help:"Go on as messages come, until Ctrl-C."`
	ID     uint64 `placeholder:"N" help:"Only the connection with this number."`
	Last   *uint  `placeholder:"N" help:"Only the latest N connections; with --follow, 0 shows only what comes."`
	Faults bool   `help:"Only what was refused or warned of, and the verdicts."`
	report.Format
}

func (c tracing) Run(s *command.Session, desk *Desk, parsed *kong.Context) error {
	if c.Game != "" {
		game, err := s.Game(c.Game)
		if err != nil {
			return err
		}
		c.Game = game.Info.Name
	}
	if c.Follow && c.CSV {
		return errors.New("--follow prints text or --json, and no --csv")
	}
	record(s, "trace", "game", c.Game, "follow", c.Follow)
	connections, cursor := c.read(desk.server.Trace, 0)
	if c.ID != 0 && len(connections) == 0 && !c.Follow {
		return fmt.Errorf("no connection %d is kept; each port keeps only its latest, and none across a restart", c.ID)
	}
	if c.Last != nil {
		connections = connections[uint(len(connections))-min(*c.Last, uint(len(connections))):]
	}
	switch {
	case c.Follow:
		return whileAllowed(s, parsed, func() error { return c.follow(s, desk.server.Trace, connections, cursor) })
	case c.JSON:
		return writeJSON(s.Out, connections)
	case c.CSV:
		return c.List(s.Out, traceColumns(), traceRows(connections))
	case len(connections) == 0:
		return s.Printf("No client has connected since the server started. Add --follow to wait for one.")
	}
	return (&narrator{out: bufio.NewWriter(s.Out), skipping: c.Faults}).tell(connections)
}

// read returns what the flags ask for, of what happened after since.
func (c tracing) read(log *trace.Log, since trace.Cursor) ([]trace.Connection, trace.Cursor) {
	connections, next := log.Read(c.Game, since)
	connections = slices.DeleteFunc(connections, func(connection trace.Connection) bool { return c.ID != 0 && connection.ID != c.ID })
	if c.Faults {
		for i := range connections {
			connections[i].Entries = faults(connections[i].Entries)
		}
	}
	return connections, next
}

// faults keeps the refusals and the warnings. One without bytes of its own keeps the message that it is about.
func faults(entries []trace.Entry) []trace.Entry {
	kept, about := []trace.Entry{}, -1
	for i, entry := range entries {
		if entry.Kind == trace.Received {
			about = i
		} else if entry.Violation != nil {
			if about >= 0 && entry.Bytes == "" {
				kept = append(kept, entries[about])
			}
			kept, about = append(kept, entry), -1
		}
	}
	return kept
}

func (c tracing) follow(s *command.Session, log *trace.Log, connections []trace.Connection, cursor trace.Cursor) error {
	ctx, interrupt := context.WithCancel(s.Ctx)
	defer interrupt()
	if s.Pty { // its Ctrl-C comes as a byte
		go func() { awaitInterrupt(s.In); interrupt() }() // it ends with the channel
	}
	_, _ = fmt.Fprintln(s.Err, "Following; Ctrl-C ends it.")
	story := &narrator{out: bufio.NewWriter(s.Out), skipping: c.Faults, following: true}
	for {
		var err error
		if c.JSON {
			err = writeJSON(s.Out, connections...)
		} else {
			err = story.tell(connections)
		}
		if err != nil || !gate.Sleep(ctx, followEvery) {
			return errors.Join(err, s.Ctx.Err())
		}
		connections, cursor = c.read(log, cursor)
	}
}

func awaitInterrupt(keyboard io.Reader) {
	for typed := make([]byte, 64); ; {
		if n, err := keyboard.Read(typed); err != nil || bytes.ContainsAny(typed[:n], "\x03\x04q") {
			return
		}
	}
}

// writeJSON writes each value on a line of its own.
func writeJSON[T any](w io.Writer, values ...T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}

func traceColumns() []string {
	return []string{"id", "game", "peer", "name", "verdict", "number", "time", "kind", "bytes", "meaning", "rule", "expected"}
}

// traceRows gives a row to each entry, and one to a connection that has none.
func traceRows(connections []trace.Connection) report.Rows {
	return func(yield func(report.Row, error) bool) {
		for _, c := range connections {
			head := report.Row{c.ID, c.Game, c.Peer, c.Name, c.Verdict}
			if len(c.Entries) == 0 && !yield(slices.Concat(head, make(report.Row, len(traceColumns())-len(head))), nil) {
				return
			}
			for _, e := range c.Entries {
				var fault trace.Violation
				if e.Violation != nil {
					fault = *e.Violation
				}
				at := e.Time.UTC().Format("2006-01-02T15:04:05.000Z")
				if !yield(slices.Concat(head, report.Row{e.Number, at, e.Kind, e.Bytes, e.Meaning, fault.Rule, fault.Expected}), nil) {
					return
				}
			}
		}
	}
}
