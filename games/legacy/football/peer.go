package football

import (
	"net"
	"net/netip"
	"time"

	"parlor/games/trace"
)

// peer is an address that has logged in. It is pending until it has a player.
type peer struct {
	*socket
	to      net.Addr
	source  netip.AddrPort
	addr    netip.Addr
	trusted bool
	since   time.Time
	login   Login
	name    string
	trace   *transcript
	release func() // its share of the pending logins, and then of the connections

	heartbeat
	variant   Variant // zero until it is known
	unsettled bool    // it is taken for C, but may be F
	player    *player
}

func (p *peer) receive(datagram []byte) {
	var frame Frame
	var fault error
	if p.player != nil {
		if frame, fault = p.decode(datagram); fault == nil {
			p.handle(frame, datagram)
			return
		}
	}
	switch login, err := DecodeLogin(datagram); {
	case p.player != nil && !p.player.input.Allow():
		p.trace.overRate()
	case err == nil:
		p.loginAgain(login, datagram)
	case p.player == nil:
		p.receivePending(datagram)
	default:
		p.trace.Refused(typeOf(datagram), trace.AsViolation(fault))
	}
}

func (p *peer) decode(datagram []byte) (Frame, error) {
	v := p.variant
	if p.unsettled {
		var sure bool
		if v, sure = settle(datagram); sure {
			p.variant, p.unsettled = v, false
			p.trace.Note("its controls show that the client is of variant " + v.String())
		}
	}
	return v.DecodeClient(datagram)
}

// handle takes a player's frame. No flood of other input can cost it a heartbeat or its goodbye.
func (p *peer) handle(frame Frame, datagram []byte) {
	alive := p.hears(frame)
	if frame.Kind != Fin && !p.player.input.Allow() {
		p.trace.overRate()
		return
	}
	if frame.Kind == Ack && !alive {
		p.trace.Refused(typeOf(datagram), noEcho())
		return
	}
	p.trace.frame(p.variant, frame, len(datagram))
	switch frame.Kind {
	case Ctl:
		p.control(frame.Control)
	case Msg, Wall:
		p.say(frame.Text)
	case Fin:
		p.trace.Finish()
		p.forget()
	}
}

func (p *peer) tick() {
	if p.player == nil {
		p.tickPending()
	} else {
		p.tickPlayer()
	}
}

// write may lose a datagram, as the network may.
func (p *peer) write(datagram []byte) { _, _ = p.conn.WriteTo(datagram, p.to) }

func (p *peer) send(datagram []byte, meaning string) {
	p.trace.Sent(datagram, meaning)
	p.write(datagram)
}

// sendRoutine is send for what goes out all the time.
func (p *peer) sendRoutine(frame Frame, meaning string) {
	datagram := p.variant.EncodeServer(frame)
	if p.trace.keeps(frame.Kind.String() + " sent") {
		p.trace.Sent(datagram, frame.Kind.String()+": "+meaning)
	}
	p.write(datagram)
}

// dismiss ends a peer from our side. Without its variant there is no way to tell it so.
func (p *peer) dismiss(why error) {
	defer p.forget()
	p.trace.CutShort(why.Error())
	if p.variant != 0 {
		p.notify(why.Error())
		p.send(p.variant.EncodeServer(Frame{Kind: Fin}), "FT_FIN: goodbye")
	}
}

func (p *peer) forget() {
	delete(p.peers, p.source)
	if p.release != nil {
		p.release()
	}
	if p.player != nil {
		p.player.ticket.Leave()
		p.player.visitor.Close()
	}
	p.trace.close()
}
