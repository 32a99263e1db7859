package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/legacy/football"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/screen/pitch"
	"parlor/sshapp/term"
)

const (
	stepTime     = 100 * time.Millisecond // between two moves, as in the course's client
	maxDatagram  = 1 << 16
	maxChatLines = 100
)

// outing is one stay on a server's pitch. Its talk and its page share it.
type outing struct {
	fixture
	waker waker

	mu       sync.Mutex
	socket   *net.UDPConn
	peer     netip.AddrPort // valid from the login until FT_FIN
	pad      *pitch.Pad
	running  rules.Direction
	scene    rules.Scene
	me       rules.Place
	sighted  bool // a scene has come
	chat     []chatLine
	breaches breaches
	outcome  string
}

type chatLine struct {
	who, text string
	color     term.Color
}

type datagram struct {
	bytes []byte
	from  netip.AddrPort
}

func (f fixture) play(ctx context.Context, terminal term.Terminal) (string, error) {
	o := &outing{
		fixture: f, waker: newWaker(), me: rules.NoPlace,
		scene: rules.Scene{Pitch: f.pitch, Open: true, Phase: rules.Playing, Reserved: games.Nobody},
	}
	o.pad = pitch.NewPad(o)
	o.place(football.Scene{Ball: f.pitch.Centre()})
	err := converse(ctx, terminal, o.waker, newPitchPage(o), o.talk)
	return o.outcome, o.breaches.and(err)
}

func (o *outing) talk(ctx context.Context) error {
	socket, server, err := o.open()
	if err != nil {
		return unreachable(o.server, err)
	}
	buffer := make([]byte, maxDatagram)
	datagrams, hangUp := listen(ctx, socket, func() (datagram, error) {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		return datagram{slices.Clone(buffer[:n]), from}, err
	})
	defer hangUp()
	if _, err := socket.WriteToUDP(o.variant.EncodeLogin(o.login), server); err != nil {
		return unreachable(o.server, err)
	}
	if err := o.logIn(ctx, socket, datagrams); err != nil {
		return err
	}
	defer o.change(func() { o.send(football.Frame{Kind: football.Fin}) })
	return o.follow(ctx, datagrams)
}

// open returns a socket that is not connected, since a course's server may answer from another
// port. It is bound to the one local address that leads to the server.
func (o *outing) open() (socket *net.UDPConn, server *net.UDPAddr, err error) {
	if server, err = net.ResolveUDPAddr("udp", string(o.server)); err != nil {
		return nil, nil, err
	}
	route, err := net.DialUDP("udp", nil, server)
	if err != nil {
		return nil, nil, err
	}
	_ = route.Close()
	local := route.LocalAddr().(*net.UDPAddr)
	socket, err = net.ListenUDP("udp", &net.UDPAddr{IP: local.IP, Zone: local.Zone})
	return socket, server, err
}

func (o *outing) logIn(ctx context.Context, socket *net.UDPConn, datagrams <-chan arrival[datagram]) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(o.timeout):
		return fmt.Errorf("%s did not answer the login within %v; check that the server runs, and listens on that UDP port", o.server, o.timeout)
	case first := <-datagrams:
		if first.err != nil {
			return unreachable(o.server, first.err)
		}
		response, err := football.DecodeResponse(first.message.bytes)
		if err != nil {
			return blame(err)
		}
		if response.Refused {
			return errors.New("the server refused the login: " + response.Text)
		}
		o.change(func() {
			o.socket, o.peer = socket, first.message.from
			o.notify(response.Text)
		})
		return nil
	}
}

func (o *outing) follow(ctx context.Context, datagrams <-chan arrival[datagram]) (err error) {
	steps, patience := time.NewTicker(stepTime), 2*o.timeout
	defer steps.Stop()
	for heardAt := time.Now(); err == nil; {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-steps.C:
			if time.Since(heardAt) > patience {
				return fmt.Errorf("the server has sent nothing for %v, and may have stopped; expected an FT_HEART every 10s or so, or an FT_FIN", patience)
			}
			o.change(func() {
				// A scene does not say who carries the ball, so the pad must not collect it.
				o.pad.Follow(&o.scene, rules.NoPlace)
				o.step()
			})
		case next := <-datagrams:
			if next.err != nil {
				return unreachable(o.server, next.err)
			}
			if next.message.from == o.peer {
				heardAt = time.Now()
				o.change(func() { err = o.receive(next.message.bytes) })
			}
		}
	}
	return err
}

// change does something to what the page shows.
func (o *outing) change(do func()) {
	defer o.waker.wake()
	o.mu.Lock()
	defer o.mu.Unlock()
	do()
}

// receive acts on a datagram. Each stands alone, so play goes on after one that breaks a rule.
func (o *outing) receive(datagram []byte) error {
	frame, err := o.variant.DecodeServer(datagram)
	if err == nil {
		err = o.obey(frame)
	}
	broken := blame(err)
	if broken == nil {
		return err
	}
	if o.breaches.add(broken.by(frame.Text)) {
		o.tell(chatLine{"The server broke a rule:", broken.Violation.Error(), look.Bad})
	}
	return nil
}

func (o *outing) obey(frame football.Frame) error {
	switch frame.Kind {
	case football.Heart:
		o.send(football.Frame{Kind: football.Ack, Cookie: frame.Cookie})
	case football.Msg:
		o.tell(chatLine{frame.Name + ":", frame.Text, [...]term.Color{rules.Red: look.Bad, rules.Blue: look.Mine}[frame.Team]})
	case football.Wall:
		o.notify(frame.Text)
	case football.GameOver:
		o.notify("The match is over.")
	case football.Game:
		scene, err := o.variant.DecodeScene(frame.Text)
		if err != nil {
			return err
		}
		o.sighted = true
		o.place(scene)
	case football.Score:
		score, scorer, err := o.variant.DecodeScore(frame.Text)
		switch {
		case err != nil:
			return err
		case scorer != "":
			o.notify(scorer + " scores.")
		default:
			o.scene.Score = score
		}
	case football.Fin:
		o.peer, o.outcome = netip.AddrPort{}, screen.Sentence(errDismissed)
		if last := len(o.chat) - 1; last >= 0 && o.chat[last].who == noticeMark {
			o.outcome += " Its last notice: " + o.chat[last].text
		}
		return errDismissed
	}
	return nil
}

// place puts the ball and the players of a scene on the pitch, as far as each team has places.
func (o *outing) place(scene football.Scene) {
	middle := func(c rules.Cell) rules.Point { return rules.Point{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5} }
	o.scene.Ball = rules.Ball{Cell: scene.Ball, At: middle(scene.Ball), Carrier: rules.NoPlace}
	if scene.Score != [2]int{} { // only one variant has it here
		o.scene.Score = scene.Score
	}
	o.scene.Players, o.me = [rules.Places]rules.Player{}, rules.NoPlace
	var taken [2]int
	for _, p := range scene.Players {
		mine := p.Name == o.login.Name && p.Team == o.login.Team
		if taken[p.Team] == rules.TeamSize && !mine {
			continue
		}
		taken[p.Team] = min(taken[p.Team]+1, rules.TeamSize)
		place := rules.Place(int(p.Team)*rules.TeamSize + taken[p.Team] - 1)
		o.scene.Players[place] = rules.Player{Place: place, Team: p.Team, Name: p.Name, Cell: p.Cell, At: middle(p.Cell), Driver: rules.Person}
		if mine {
			o.me = place
		}
	}
}

const noticeMark = "★"

func (o *outing) notify(notice string) { o.tell(chatLine{noticeMark, notice, look.Gold}) }

func (o *outing) tell(line chatLine) {
	if line.text = strings.TrimSpace(line.text); line.text != "" {
		o.chat = append(o.chat[max(len(o.chat)-maxChatLines, 0):], line)
	}
}

// send loses a frame in silence, as UDP may.
func (o *outing) send(frame football.Frame) {
	if o.peer.IsValid() {
		frame.Name, frame.Team = o.login.Name, o.login.Team
		_, _ = o.socket.WriteToUDPAddrPort(o.variant.EncodeClient(frame), o.peer)
	}
}

func (o *outing) control(c football.Control) { o.send(football.Frame{Kind: football.Ctl, Control: c}) }

// step moves a running player by one cell: the protocol has displacements, and no steady run.
func (o *outing) step() {
	if o.running != (rules.Direction{}) {
		o.control(football.Control{DX: o.running.X, DY: o.running.Y})
	}
}

// Run, Stop, Carry and Kick make an outing the pad's [pitch.Controls].
func (o *outing) Run(way rules.Direction) {
	o.running = way
	o.step()
}

func (o *outing) Stop()  { o.control(football.Control{Action: football.Stop}) }
func (o *outing) Carry() { o.control(football.Control{Action: football.Carry}) }

func (o *outing) Kick(strength int) {
	o.control(football.Control{Action: football.Kick, Strength: strength})
}
