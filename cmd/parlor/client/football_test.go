package client_test

import (
	"net"
	"strings"
	"testing"
	"time"

	"parlor/cmd/parlor/client/clienttest"
	rules "parlor/games/football"
	"parlor/games/legacy/football"
	"parlor/sshapp/term/termtest"
)

// referee is a mock football server with one client. As in the course, it answers from a second socket.
type referee struct {
	t      *testing.T
	socket net.PacketConn
	client net.Addr
	login  []byte
}

func bind(t *testing.T) net.PacketConn {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func kickOff(t *testing.T, flags ...string) (*clienttest.Player, *referee) {
	t.Helper()
	r := &referee{t: t, socket: bind(t)}
	ana := clienttest.Start(t, append([]string{"football", r.socket.LocalAddr().String(), "-n", "ana"}, flags...)...)
	r.login = r.read()
	r.socket = bind(t)
	return ana, r
}

func (r *referee) read() []byte {
	r.t.Helper()
	datagram := make([]byte, 5000)
	_ = r.socket.SetReadDeadline(time.Now().Add(20 * time.Second))
	n, from, err := r.socket.ReadFrom(datagram)
	if err != nil {
		r.t.Fatal(err)
	}
	r.client = from
	return datagram[:n]
}

func (r *referee) send(datagrams ...[]byte) {
	for _, datagram := range datagrams {
		_, _ = r.socket.WriteTo(datagram, r.client)
	}
}

// want passes over the client's frames until this one.
func (r *referee) want(frame football.Frame) {
	r.t.Helper()
	for {
		if got, err := football.A.DecodeClient(r.read()); err != nil {
			r.t.Fatal(err)
		} else if got == frame {
			return
		}
	}
}

func frame(kind football.Kind, text string) []byte {
	return football.A.EncodeClient(football.Frame{Kind: kind, Name: "bo", Text: text}) // which cleans nothing
}

func TestFootballSendsTheCoursesFrames(t *testing.T) {
	t.Parallel()
	ana, server := kickOff(t, "-t", "blue", "-m", "hola")
	if login, err := football.DecodeLogin(server.login); login != (football.Login{Name: "ana", Team: rules.Blue, Text: "hola"}) || len(server.login) != 536 {
		t.Fatalf("the login is %+v, %v", login, err)
	}
	cookie := football.Cookie{1, 2, 3}
	server.send(football.Response{}.Encode(), football.A.EncodeServer(football.Frame{Kind: football.Heart, Cookie: cookie}))
	server.want(football.Frame{Kind: football.Ack, Cookie: cookie})
	ana.Wait("no scene yet")
	crowd := strings.Repeat(`{"name":"x","x":1e30,"y":-1e30},`, 30)
	server.send(frame(football.Game, `{"red":[],"blue":[`+crowd+`{"name":"ana","x":64,"y":26}],"ball":{"x":-5,"y":900}}`),
		frame(football.Score, `{"score":{"red":2,"blue":7}}`), frame(football.Msg, hostile))
	ana.Wait("walk on", "2 - 7", "bo: a]0;owned2Jz")
	for _, c := range []struct {
		key  string
		want football.Control
	}{
		{"w", football.Control{DY: -1}}, {"", football.Control{DY: -1}}, {"l", football.Control{Action: football.Carry}},
		{"k", football.Control{Action: football.Kick, Strength: 2}}, {"j", football.Control{Action: football.Stop}},
	} {
		ana.Press(c.key)
		server.want(football.Frame{Kind: football.Ctl, Control: c.want})
	}
	ana.Press(termtest.Enter, "@bo walk", termtest.Enter)
	server.want(football.Frame{Kind: football.Msg, Text: "@bo walk"})
	ana.Quit(termtest.CtrlC)
	server.want(football.Frame{Kind: football.Fin})
	wantHarmless(t, ana.Raw())
}

func TestFootballPlaysOnAfterABrokenRuleAndReportsEachOnce(t *testing.T) {
	t.Parallel()
	ana, server := kickOff(t)
	server.send(football.Response{}.Encode(), frame(football.Ctl, ""), frame(football.Game, hostile), frame(football.Game, hostile),
		frame(football.Score, `{"red":1}`))
	ana.Wait("The server broke a rule", "mandatory")
	server.send(frame(football.Wall, "closing "+hostile), frame(football.Fin, ""))
	outcome, err := ana.End()
	wantError(t, err, "a server does not send FT_CTL", "the text of FT_GAME is JSON", `"score" with an object`)
	if strings.Count(err.Error(), "rule:") != 3 || !strings.HasSuffix(outcome, "closing a]0;owned2Jz") {
		t.Errorf("got %q, %v", outcome, err)
	}
}

func TestAFailedFootballLoginSaysWhy(t *testing.T) {
	t.Parallel()
	for want, answer := range map[string][][]byte{
		"refused the login: full": {football.Response{Refused: true, Text: "full"}.Encode()},
		"516 bytes, not 2":        {[]byte("ok")},
		"did not answer":          nil,
		"has sent nothing for":    {football.Response{}.Encode()},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			ana, server := kickOff(t, "--timeout", timeout(want, "not answer", "nothing"))
			server.send(answer...)
			_, err := ana.End()
			wantError(t, err, want)
		})
	}
}

func TestFootballVariantsDAndEHaveTheLongLogin(t *testing.T) {
	t.Parallel()
	for variant, size := range map[string]int{"B": 536, "C": 536, "D": 596, "E": 596} {
		if _, server := kickOff(t, "--variant", variant); len(server.login) != size {
			t.Errorf("%s: %d bytes, want %d", variant, len(server.login), size)
		}
	}
}
