package football

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/games/trace"
)

const (
	// A response and its probes are 516 + 5 × 12 bytes: all that an unproven address gets for a login.
	maxRetries = 4
	retryTime  = time.Second

	pendingTime = 10 * time.Second
	// patientTime is for a trusted or proven address, whose player may have to press a key first.
	patientTime = time.Minute

	heartbeatTime = 5 * time.Second
	maxMisses     = 6
)

var errSilent = errors.New("the client did not answer FT_HEART")

// heartbeat is what shows that a peer's address listens.
type heartbeat struct {
	cookies  []Cookie // sent and not yet echoed; a pending peer's probes share one
	answered Cookie   // the last one echoed, which the network may deliver twice
	lastBeat time.Time
	retries  int
	proven   bool
}

func newCookie() (cookie Cookie) {
	_, _ = rand.Read(cookie[:]) // never fails
	return cookie
}

func noEcho() *trace.Violation {
	return broken("an FT_ACK echoes its FT_HEART", "the frame that was received, bytes 4 to 11 included, with only the type changed")
}

func (p *peer) sendProbe() {
	p.lastBeat = time.Now()
	p.send(probe(p.cookies[0]), "FT_HEART: a 12-byte probe, to be sent back as a full-size FT_ACK")
}

func (p *peer) tickPending() {
	patience, wait := pendingTime, time.Since(p.lastBeat)
	if p.trusted || p.proven {
		patience = patientTime
	}
	switch {
	case time.Since(p.since) >= patience:
		if !p.proven {
			p.trace.Refused(nil, broken("a client answers FT_HEART with FT_ACK", "the probe sent back with the type of FT_ACK, within %v of the login", patience))
		}
		p.dismiss(errors.New("the login is forgotten"))
	case p.proven && wait >= heartbeatTime:
		p.sendProbe()
	case wait < retryTime || p.retries == maxRetries:
	case p.trusted || p.proven: // the other variants are known by now, so this is likely an A that minds the length
		p.retries, p.lastBeat = p.retries+1, time.Now()
		p.send(A.EncodeServer(Frame{Kind: Heart, Cookie: p.cookies[0]}), "FT_HEART: at full size, in case the client drops short datagrams")
	default:
		p.retries++
		p.sendProbe()
	}
}

// receivePending looks for two things in a datagram: the proof of its address, and its variant.
func (p *peer) receivePending(datagram []byte) {
	echo := len(datagram) >= probeSize && Cookie(datagram[cookieAt:probeSize]) == p.cookies[0]
	p.proven = p.proven || echo
	how := "the address is trusted"
	if p.proven {
		how = "the echo proves the address"
	}
	v, ack := identify(datagram)
	frame, err := A.DecodeClient(datagram)
	course := err == nil && len(datagram) == A.layout().size
	switch admissible := p.proven || p.trusted; {
	case ack && admissible:
		p.trace.frame(v, Frame{Kind: Ack}, len(datagram))
		p.admit(v, how)
	case course && frame.Kind == Fin:
		p.trace.frame(A, frame, len(datagram))
		p.trace.Finish()
		p.forget()
	case course && admissible:
		if p.admit(A, how); p.player != nil {
			p.handle(frame, datagram)
		}
	case !p.trace.keeps("datagrams ignored before the proof"):
	case ack:
		p.trace.Refused(typeOf(datagram), noEcho())
	case echo:
		p.trace.Refused(typeOf(datagram), broken("an FT_ACK is a whole FootBallMsg",
			"%d bytes of type 0x08, or another variant's size, not %d", A.layout().size, len(datagram)))
	default:
		p.trace.Received(typeOf(datagram), fmt.Sprintf("%d bytes, ignored until FT_HEART is answered with a full-size FT_ACK", len(datagram)))
	}
}

// hears counts a player's frame as a sign of life, if it is one. From an untrusted address only an
// echo is, since anyone could have sent the rest.
func (p *peer) hears(frame Frame) bool {
	ack := frame.Kind == Ack
	if ack && slices.Contains(p.cookies, frame.Cookie) {
		p.answered, p.cookies = frame.Cookie, nil
	} else if p.trusted {
		p.cookies = nil
	}
	return p.trusted || ack && frame.Cookie == p.answered
}

// beat sends the next heartbeat, or reports that too many have gone unanswered.
func (p *peer) beat() (alive bool) {
	if len(p.cookies) == maxMisses {
		p.trace.Refused(nil, broken("a client answers FT_HEART with FT_ACK", "an answer to one of the last %d heartbeats", maxMisses))
		return false
	}
	if len(p.cookies) > 0 {
		p.trace.Note(fmt.Sprintf("heartbeat unanswered: %d of %d", len(p.cookies), maxMisses))
	}
	cookie := newCookie()
	p.cookies, p.lastBeat = append(p.cookies, cookie), time.Now()
	p.sendRoutine(Frame{Kind: Heart, Cookie: cookie}, "to be sent back as FT_ACK")
	return true
}
