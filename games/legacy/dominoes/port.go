// Package dominoes speaks the dominoes course's TCP protocol.
//
// The codec serves both sides: a [Decoder] finds a client's commands and its [Framing],
// [ParseCommand] reads them, and a [ReplyReader] reads a server. A [Port] seats the clients in the
// hall, and only translates: the rules are in parlor/games/dominoes.
package dominoes

import (
	"cmp"

	rules "parlor/games/dominoes"
	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/keys"
)

// The course's limits.
const (
	DefaultConnections = 30
	DefaultGames       = 10
)

// Options is what a port is made from. Its limits bind no other port, and zero is the course's.
type Options struct {
	MaxConnections int
	MaxGames       int // in which one of its clients plays, against anyone
	Hasher         *keys.Hasher
}

// Port is the dominoes port, on however many addresses it is served. It is safe for concurrent use.
type Port struct {
	connections *gate.Quota
	tables      *tables
	users       *register
}

// New returns a port, to be served with the same config.
func New(config legacy.Config, options Options) *Port {
	connections := cmp.Or(options.MaxConnections, DefaultConnections)
	return &Port{
		connections: &gate.Quota{Total: connections, PerAddress: connections},
		tables:      &tables{most: cmp.Or(options.MaxGames, DefaultGames), chairs: map[*hall.Chair]struct{}{}},
		users:       newRegister(config.Hall.Store(), options.Hasher, config.Trusted),
	}
}

// Protocol returns what [legacy.Serve] needs.
func (p *Port) Protocol() legacy.Protocol {
	return legacy.Protocol{Game: rules.Game{}.Info().Name, Play: p.play, Refuse: turnAway, Quota: p.connections, Explain: explain}
}

// Stats is the figures of the course's STATS.
type Stats struct {
	Connections int `json:"connections"` // logged in or not
	Games       int `json:"games"`       // under way
	Users       int `json:"users"`       // registered
}

// Stats returns the figures of this moment.
func (p *Port) Stats() (Stats, error) {
	counts, err := p.users.store.Counts()
	return Stats{Connections: p.connections.Held(), Games: p.tables.games(), Users: counts.Users}, err
}

// turnAway answers a client that may not come in, in place of the greeting.
func turnAway(c *legacy.Conn, why error) { (&voice{conn: c}).dismiss(why) }
