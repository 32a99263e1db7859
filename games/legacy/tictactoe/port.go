package tictactoe

import (
	"cmp"
	"time"

	"parlor/games/legacy"
	rules "parlor/games/tictactoe"
)

// DefaultPace suits loopback and a local network.
const DefaultPace = 100 * time.Millisecond

// Options are the port's own settings.
type Options struct {
	// Pace is the least time from one write to the next, ACKs apart: course clients take each read
	// for one message. Zero is [DefaultPace].
	Pace time.Duration
}

// New returns the tic-tac-toe port, for [legacy.Serve].
func New(options Options) legacy.Protocol {
	return legacy.Protocol{
		Game: rules.Game{}.Info().Name,
		Play: func(c *legacy.Conn) {
			visitor, err := c.Enter("")
			if err != nil {
				return
			}
			request := c.Request()
			request.Greets = true
			chair, err := visitor.Sit(request)
			if err != nil {
				c.Trace.CutShort("refused: " + err.Error())
				return
			}
			s := session{peer: newPeer(c, cmp.Or(options.Pace, DefaultPace)), chair: chair}
			s.run()
		},
	}
}
