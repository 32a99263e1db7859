package football

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	rules "parlor/games/football"
	"parlor/games/gate"
	"parlor/games/stadium"
	"parlor/games/text"
	"parlor/games/trace"
	"parlor/store"
)

var errCrowdedOut = errors.New("too many logins were waiting for proof, and this was the oldest")

// meet handles a datagram from a stranger. Only a login is answered, and with less than its own size.
func (s *socket) meet(from net.Addr, source netip.AddrPort, datagram []byte) {
	login, err := DecodeLogin(datagram)
	addr := source.Addr().WithZone("")
	if err != nil {
		if s.strays.Allow(gate.Origin(addr)) {
			transcript := s.config.Trace.Open(stadium.Game, source, nil)
			transcript.Refused(nil, trace.AsViolation(err))
			transcript.Close()
		}
		return
	}
	p := &peer{socket: s, to: from, source: source, addr: addr, trusted: s.config.Trusted.Contains(addr), login: login}
	if !p.mayLogIn() {
		return
	}
	p.name, p.since = wireName(login.Name), time.Now()
	p.trace = newTranscript(s.config.Trace.Open(stadium.Game, source, nil))
	if s.peers[source] = p; len(s.peers) == 1 {
		s.clock.Reset(sceneTime)
	}
	if err = p.checkName(len(datagram)); err == nil {
		err = p.queue()
	}
	if err != nil {
		p.refuse(err)
		return
	}
	p.cookies = []Cookie{newCookie()}
	p.accept()
}

func (p *peer) mayLogIn() bool { return p.trusted || p.logins.Allow(gate.Origin(p.addr)) }

// checkName traces the login, and returns the rule that its name breaks, if any.
func (p *peer) checkName(size int) error {
	switch sent := p.login.Name; {
	case p.name == "":
		return p.trace.refuse(nil, broken("a login has a name", "at least one printable character at offset 0"))
	case strings.Contains(sent, "%"):
		return p.trace.refuse(p.login.encode(size), broken("a name has no %, since clients use names as printf formats", "another name"))
	case strings.HasPrefix(p.name, store.WalkInMark):
		return p.trace.refuse(p.login.encode(size), broken("a name does not start with "+store.WalkInMark, "another name"))
	}
	p.trace.SetName(p.name)
	p.trace.Received(p.login.encode(size), fmt.Sprintf("LogRequest: %s asks to play for %s", p.name, rules.TeamName(p.login.Team)))
	if len(p.login.Name) > maxName {
		p.trace.Warn(broken("a name and its NUL fit name[20]", "at most %d bytes; it is cut to %s", maxName, p.name))
	} else if p.login.Name != text.Clean(p.login.Name) {
		p.trace.Warn(broken("a name is printable UTF-8", "no control bytes; it is read as %s", p.name))
	}
	return nil
}

// queue counts the login among the pending, if it would get a place now. It reserves neither the
// name nor the place, or a forged login could.
func (p *peer) queue() (err error) {
	if err := p.config.Hall.Barred(p.addr); err != nil {
		return err
	}
	pitch := p.stadium.OpenPitch()
	if placeOf(pitch, p.name) != rules.NoPlace {
		return stadium.ErrNameTaken
	}
	if pitch.Sides[p.login.Team] == rules.TeamSize {
		return rules.ErrTeamFull
	}
	// Honest clients answer within a round trip, so a flood pushes out only its own logins.
	if p.pending.Held() == maxPending {
		p.dismissOldest()
	}
	p.release, err = p.pending.Take(p.addr)
	return err
}

func (s *socket) dismissOldest() {
	var oldest *peer
	for _, p := range s.peers {
		if p.player == nil && p.release != nil && (oldest == nil || p.since.Before(oldest.since)) {
			oldest = p
		}
	}
	if oldest != nil {
		oldest.dismiss(errCrowdedOut)
	}
}

func (p *peer) accept() {
	p.send(Response{Text: "Welcome, " + p.name + "."}.Encode(), "LogResponse: accepted")
	if p.player == nil {
		p.sendProbe()
	}
}

func (p *peer) refuse(why error) {
	p.send(Response{Refused: true, Text: why.Error()}.Encode(), "LogResponse: refused")
	p.dismiss(fmt.Errorf("refused: %w", why))
}

// loginAgain answers a login from an address that has one. Its response may have been lost, or the
// client started anew on the same port.
func (p *peer) loginAgain(login Login, datagram []byte) {
	switch same := wireName(login.Name) == p.name; {
	case !same && p.player == nil:
		p.dismiss(errors.New("the address logged in again under another name"))
		p.meet(p.to, p.source, datagram)
	case !p.mayLogIn():
	case same:
		p.trace.Received(login.encode(len(datagram)), "LogRequest, repeated")
		p.accept()
	default:
		p.trace.Refused(nil, broken("an address has one player", "FT_FIN for %s before another login", p.name))
		p.send(Response{Refused: true, Text: "this address is playing as " + p.name}.Encode(), "LogResponse: refused")
	}
}

// admit gives a client of a known variant its place. If the name or the place went to someone who
// was proven first, the client is told so and sent away.
func (p *peer) admit(v Variant, how string) {
	p.variant, p.unsettled, p.cookies, p.answered = v, v == C, nil, p.cookies[0]
	if p.unsettled {
		p.trace.Note(how + "; the client is of variant C or F")
	} else {
		p.trace.Note(how + "; the client is of variant " + v.String())
	}
	p.release()
	var err error
	if p.release, err = p.config.Quota.Take(p.addr); err == nil {
		err = p.walkOn()
	}
	if err != nil {
		p.dismiss(err)
	}
}
