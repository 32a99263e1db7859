package sshapp

import (
	"context"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"parlor/sshapp/term"
)

const (
	maxChannels   = 8  // open at once on one connection
	resizeRate    = 30 // a second; each costs a whole frame
	resizeBurst   = 100
	maxEnvs       = 64
	maxRequestLen = 4096 // of a command line, a variable or a terminal's description
)

// channel is one session channel. The library would have it share its connection's context, keep
// every variable that it is sent, and stop at a resize that nobody reads; this stands in between.
type channel struct {
	ssh.Context               // the connection's
	raw         gossh.Channel // writes to it are not translated, even with a terminal
	window      *term.Window
	open        context.Context // ends when the channel closes
	close       context.CancelFunc
}

func openChannel(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	again := c.ssh.Swap(conn) != nil
	defer c.channels.Add(-1)
	if c.channels.Add(1) > maxChannels || again && !c.server.paced(c.addr) {
		_ = offer.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return
	}
	ch := &channel{Context: ctx, window: term.NewWindow(0, 0)}
	ch.open, ch.close = context.WithCancel(context.Background())
	defer ch.close()
	ssh.DefaultSessionHandler(server, conn, acceptor{offer, ch}, ch)
}

// acceptor is the offer of a channel, as the library gets to see it.
type acceptor struct {
	gossh.NewChannel
	channel *channel
}

func (a acceptor) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	raw, requests, err := a.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	a.channel.raw = raw
	passed := make(chan *gossh.Request)
	go a.channel.sift(requests, passed)
	return raw, passed, nil
}

// sift takes window sizes out of the requests, and refuses those that are too long or too many.
func (ch *channel) sift(requests <-chan *gossh.Request, passed chan<- *gossh.Request) {
	defer close(passed)
	envs, resizes := 0, rate.NewLimiter(resizeRate, resizeBurst)
	for request := range requests {
		switch request.Type {
		case "window-change":
			var size struct{ Columns, Rows, Width, Height uint32 }
			err := gossh.Unmarshal(request.Payload, &size)
			if err == nil && resizes.Wait(ch.open) == nil {
				ch.resize(size.Columns, size.Rows)
			}
			_ = request.Reply(err == nil, nil)
			continue
		case "pty-req":
			var pty struct {
				Term          string
				Columns, Rows uint32
				Rest          []byte `ssh:"rest"`
			}
			if gossh.Unmarshal(request.Payload, &pty) == nil {
				ch.resize(pty.Columns, pty.Rows)
			}
		case "env":
			envs++
		}
		if len(request.Payload) > maxRequestLen || request.Type == "env" && envs > maxEnvs {
			_ = request.Reply(false, nil)
			continue
		}
		select {
		case passed <- request:
		case <-ch.open.Done():
		}
	}
}

func (ch *channel) resize(columns, rows uint32) {
	const fits = 1 << 15 // in any int
	ch.window.Resize(int(min(columns, fits)), int(min(rows, fits)))
}
