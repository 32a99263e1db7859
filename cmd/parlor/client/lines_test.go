package client_test

import (
	"io"
	"net"
	"strings"
	"testing"

	"parlor/cmd/parlor/client/clienttest"
)

func TestHangmanSendsOneByteAFrameAndStopsAtTheLast(t *testing.T) {
	t.Parallel()
	server := serve(t, func(m *mock) {
		talk("\x02\x00\x02__", "<x", "\x01\x00\x02__", "<o", "\x01\x00\x02_o", "<y", "\x81\x00\x02yo")(m)
		if extra, _ := io.ReadAll(m.Reader); len(extra) > 0 {
			t.Errorf("it went on with %q", extra)
		}
	})
	out, _, err := clienttest.Relay(t, strings.NewReader("x\r\n\noyes\n"), "hangman", server)
	want := "Palabra secreta: __\nTe quedan 2 intentos\nIngrese letra:\n" +
		"Palabra secreta: __\nTe quedan 1 intentos\nIngrese letra:\n" +
		"Palabra secreta: _o\nTe quedan 1 intentos\nIngrese letra:\nGanaste!!"
	if out != want || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestHangmanShowsAHostileWordAsText(t *testing.T) {
	t.Parallel()
	head := string([]byte{0, byte(len(hostile))})
	server := serve(t, talk("\x01"+head+strings.Repeat("_", len(hostile)), "<x", "\x80"+head+hostile))
	if out, _, err := clienttest.Relay(t, strings.NewReader("x"), "hangman", server); err != nil || !strings.HasSuffix(out, "era: 'a]0;owned2Jz'") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestHangmanNamesTheBrokenRule(t *testing.T) {
	t.Parallel()
	const opening = "\x03\x00\x02__"
	for want, steps := range map[string][]string{
		"the first frame hides the whole word":               {"\x03\x00\x02yo"},
		"the high one first":                                 {"\x03\x02\x00__"},
		"a wrong guess costs one attempt":                    {opening, "<x", opening},
		"the word keeps its length":                          {opening, "<x", "\x02\x00\x03__\x00"},
		"one for every byte":                                 {opening},
		"ended as lost with 3 attempts left":                 {opening, "<x", "\x80\x00\x02yo"},
		"the server closed the connection; expected a frame": {opening, "<x", hangUp},
		"the input ended before the game did":                {opening, "<x", "\x02\x00\x02__"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			_, _, err := clienttest.Relay(t, strings.NewReader("x\n"), "hangman", serve(t, talk(steps...)), "--timeout", timeout(want, "high one", "every byte"))
			wantError(t, err, want)
		})
	}
}

// timeout is short only for the cases that are about silence, so that a busy machine fails no other.
func timeout(name string, silent ...string) string {
	for _, part := range silent {
		if strings.Contains(name, part) {
			return "700ms"
		}
	}
	return "1m"
}

const greeting = "+OK. Usuario conectado\n"

func padded(s string, size int) string { return s + strings.Repeat("\x00", size-len(s)) }

func TestDominoesFramesCommandsAndSaysGoodbyeAtTheEndOfInput(t *testing.T) {
	t.Parallel()
	for framing, frame := range map[string]func(string) string{
		"250":    func(s string) string { return padded(s, 250) },
		"250-lf": func(s string) string { return padded(s+"\n", 250) },
		"100":    func(s string) string { return padded(s+"\n", 100) },
		"lines":  func(s string) string { return s + "\n" },
	} {
		server := serve(t, talk(greeting, "<"+frame("AYUDA"), padded("*INFO. "+hostile+"\n", 250), "<"+frame("SALIR"), "+Ok. Desconexion procesada\n"))
		input := "\ufeffAYUDA\r\n\r\n" + strings.Repeat("x", 250) + "\r\n"
		out, remarks, err := clienttest.Relay(t, strings.NewReader(input), "dominoes", server, "--framing", framing)
		if out != greeting+"*INFO. a]0;owned2Jz\n+Ok. Desconexion procesada\n" || !strings.Contains(remarks, "250 bytes is too long") || err != nil {
			t.Errorf("%s: got %q, %q, %v", framing, out, remarks, err)
		}
	}
}

func TestDominoesEndsWithTheStreamWhileNothingIsTyped(t *testing.T) {
	t.Parallel()
	idle, keyboard := io.Pipe()
	defer func() { _ = keyboard.Close() }()
	if out, remarks, err := clienttest.Relay(t, idle, "dominoes", serve(t, talk(greeting, hangUp))); out != greeting || !strings.Contains(remarks, "closed") || err != nil {
		t.Errorf("got %q, %q, %v", out, remarks, err)
	}
}

func TestDominoesNamesTheBrokenRule(t *testing.T) {
	t.Parallel()
	const command = "<PASSWORD secreto\n"
	for want, steps := range map[string][]string{
		"a greeting within":                  {},
		"a reply to the last command within": {greeting, command},
		"at most 250 bytes":                  {greeting, command, strings.Repeat("x", 300) + "\n", "<SALIR\n", hangUp},
		"a reply ends in LF":                 {greeting, command, "+OK. " + hostile, hangUp},
		"closed the connection; expected":    {greeting, command, hangUp},
		"turned the connection away":         {"-ERR. Demasiados clientes conectados\n"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			out, _, err := clienttest.Relay(t, strings.NewReader("PASSWORD secreto\n"),
				"dominoes", serve(t, talk(steps...)), "--framing", "lines", "--timeout", timeout(want, "within"))
			wantError(t, err, want)
			if wantHarmless(t, out); strings.Contains(err.Error(), "secreto") {
				t.Errorf("the password is in: %v", err)
			}
		})
	}
}

func TestARefusedConnectionSaysWhatToCheck(t *testing.T) {
	t.Parallel()
	// The near end of a connection is a port that is ours, and on which nothing listens.
	conn, err := net.Dial("tcp", serve(t, talk()))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	deaf := conn.LocalAddr().String()
	_, _, err = clienttest.Relay(t, strings.NewReader(""), "hangman", deaf)
	wantError(t, err, "cannot connect to "+deaf, "refused", "check that the server runs")
	_, err = clienttest.Start(t, "tictactoe", deaf).End()
	wantError(t, err, "cannot connect to "+deaf)
}
