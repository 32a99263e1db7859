package dominoes

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	rules "parlor/games/dominoes"
	"parlor/games/legacy/legacytest"
)

func (s *server) transcript(c *client) string {
	c.HangUp()
	dump, err := json.Marshal(s.Transcript(c.Client))
	legacytest.Must(s.t, err)
	return string(dump)
}

func wantAll(t *testing.T, transcript string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(transcript, part) {
			t.Errorf("no %q in %s", part, transcript)
		}
	}
}

func TestNoPasswordIsTracedOrLogged(t *testing.T) {
	var log bytes.Buffer
	s := prepare(t, rules.Game{})
	s.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.open(Options{}).enrol("bo")
	c := s.connect("E")
	c.frame = func(command string) string { return stale(command, "PASSWORD hunter2\n") }
	for _, slip := range []string{
		"hunter2", "PASWORD hunter2", "password hunter2", "PASSWORDhunter2", "PASSWORD hunter2", "PASSWORD hunter2 x",
		"USUARIO hunter2", "USUARIO bo hunter2", "USUARIO bo", "PASSWORD hunter2", "hunter2", "hunter2 hunter2", "SALIR hunter2",
		"REGISTRO ana hunter2", "REGISTRO -u ana,hunter2 -p x", "REGISTRO -p hunter2 -u ana", "REGISTRO -u bo -p hunter2",
		"COLOCAR-FICHA |1|2|,derhunter2", "COLOCAR-FICHA hunter2", "REGISTRO -u ana -p hunter2 -d hunter2", "USUARIO hunter2",
	} {
		c.send(slip)
		c.reply()
	}
	c.Send(strings.Repeat("hunter2", 40) + "\nPASSWORD hunter2")
	c.want(badFormat)
	transcript := s.transcript(c)
	if all := transcript + log.String(); strings.Contains(all, "hunter") {
		t.Errorf("a password is in %s", all)
	}
	wantAll(t, transcript, "REGISTRO -u ana -p (hidden)", "looks like PASSWORD misspelt", "100-byte records", "no LF or NUL after it")
}

func TestALoneWordAfterUSUARIOGetsNoHint(t *testing.T) {
	s := serve(t)
	s.enrol("bo")
	c := s.connect("netcat")
	c.ask("password1", badCommand)
	c.ask("USUARIO bo", userKnown)
	c.ask("ayuda1", badCommand)
	if transcript := s.transcript(c); strings.Contains(transcript, "looks like") {
		t.Error(transcript)
	}
}

func TestTranscriptsExplain(t *testing.T) {
	s := prepare(t, stack(lows, sixes[:30]+"|0|0|")).open(Options{})
	ana, bo := s.pair("netcat")
	ana.until(yourTurn)
	bo.until(theirTurn)
	bo.ask("PASO-TURNO", notYourTurn)
	ana.ask("robar", badCommand)
	ana.ask("COLOCAR-FICHA [1|1] derecha", badFormat)
	ana.ask("COLOCAR-FICHA |1|1|,derecha", noFit)
	ana.takeTurn()
	bo.until(yourTurn)
	bo.send("COLOCAR-FICHA |5|6|,DER")
	bo.until(theirTurn)
	bo.Send("AYUDA\x00")
	bo.until(helpHeading)
	wantAll(t, s.transcript(bo), "nothing until +OK. Turno de partida", "lays 5-6 on the right", `"expected":"COLOCAR-FICHA |6|5|,derecha"`,
		"dropped as padding", "hung up without SALIR", "1 violation, 2 warnings")
	ana.until(annulled)
	ana.ask("SALIR", goodbye)
	wantAll(t, s.transcript(ana), "looks like ROBAR-FICHA", "COLOCAR-FICHA [1|1] derecha", "there was no comma",
		`6 at izquierda, 6 at derecha","expected":"ROBAR-FICHA"`, "the tile drawn", "finished cleanly", "3 violations")
}
