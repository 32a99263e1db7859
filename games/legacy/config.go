// Package legacy listens on the courses' raw ports, and gives their adapters what they all need.
//
// An adapter, in a package below this one, is a [Protocol]. [Serve] calls its Play for each
// connection, which translates between a [Conn] and a chair in the hall from one loop:
//
//	messages := legacy.Messages(c, decoder.Next)
//	for {
//		select {
//		case m, open := <-messages: // trace it, then play it; closed when the client has gone
//		case update := <-chair.Updates(): // c.Send what it means
//		case <-c.Silence(clientIsDue): // c.NoteSilence, and return
//		case <-c.Done(): // take what Updates still holds, say goodbye, and return
//		}
//	}
//
// This package never writes to a socket by itself: nothing but the protocol reaches one.
package legacy

import (
	"context"
	"log/slog"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/text"
	"parlor/games/trace"
	"parlor/store"
)

// maxShownName is the most characters of a walk-in's name that screens and listings get.
const maxShownName = 32

// Config is what all the legacy ports share.
type Config struct {
	Hall      *hall.Hall
	Log       *slog.Logger
	Trace     *trace.Log
	Trusted   gate.Networks // exempt from an adapter's own per-address limits
	Quota     *gate.Quota   // of connections, on all ports together
	CrossPlay bool          // raw clients share the queue with SSH players
	BotAfter  time.Duration // how long a lone client waits for a bot; zero is for ever
	Idle      time.Duration // how long a client that is due to speak may be silent; zero is for ever
}

// Enter lets a raw client into the hall as a walk-in of a game's port, and names its transcript.
// Records are kept under rawName, which may be any bytes. With an empty one none are kept, and the
// client is called after its transcript: "client-7". A TCP adapter uses [Conn.Enter].
func (c Config) Enter(ctx context.Context, game string, addr netip.Addr, rawName string, transcript *trace.Transcript) (*hall.Visitor, error) {
	player := store.Player{Kind: store.KindWalkIn, Name: strings.TrimSpace(text.Cut(text.Clean(rawName), maxShownName))}
	if rawName != "" {
		player.ID = store.WalkInID(game, rawName)
	}
	if player.Name == "" {
		player.Name = "client-" + strconv.FormatUint(transcript.ID(), 10)
	}
	transcript.SetName(player.Name)
	return c.Hall.Enter(ctx, hall.Arrival{Transport: game, Addr: addr, WalkIn: player})
}
