package football

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	rules "parlor/games/football"
	"parlor/games/text"
	"parlor/games/trace"
)

func TestClientFramesLieWhereTheStructsHaveThem(t *testing.T) {
	eachWire(t, func(t *testing.T, w wire) {
		move := 0
		if w.variant == J {
			move = 0x08
		}
		frames := map[Frame][]byte{
			{Kind: Ack, Cookie: Cookie([]byte("12345678"))}: datagram(w.size, 0, w.ack, 4, "12345678"),
			{Kind: Msg, Text: "50% olé"}:                    datagram(w.size, 0, 0x04, w.text, "50% olé"),
			{Kind: Wall, Text: "hi"}:                        datagram(w.size, 0, w.wall, w.text, "hi"),
			{Kind: Fin}:                                     datagram(w.size, 0, w.fin),
		}
		if w.variant != H {
			frames[Frame{Kind: Ctl, Control: Control{DX: -3, DY: 2}}] = w.control(move, -3, 2, 0)
			frames[Frame{Kind: Ctl, Control: Control{Action: Kick, Strength: 3}}] = w.control(0x01, 0, 0, 3)
			frames[Frame{Kind: Ctl, Control: Control{Action: Carry}}] = w.control(0x02, 0, 0, 0)
			frames[Frame{Kind: Ctl, Control: Control{Action: Stop}}] = w.control(0x04, 0, 0, 0)
		}
		for frame, raw := range frames {
			if got := w.variant.EncodeClient(frame); !bytes.Equal(got, raw) {
				t.Errorf("%+v is encoded as %s, want %s", frame, trace.Escape(got), trace.Escape(raw))
			}
			if got, err := w.variant.DecodeClient(raw); got != frame || err != nil {
				t.Errorf("%+v is decoded as %+v, %v", frame, got, err)
			}
		}
		if got, err := w.variant.DecodeClient(w.line("hi")); got.Text != "hi" || err != nil {
			t.Errorf("chat of %d bytes is decoded as %+v, %v", w.chat, got, err)
		}
	})
}

func TestServerFramesLieWhereTheStructsHaveThem(t *testing.T) {
	eachWire(t, func(t *testing.T, w wire) {
		cut := func(size int) int {
			if w.variant == A {
				return 4144
			}
			return size
		}
		for frame, raw := range map[Frame][]byte{
			{Kind: Heart, Cookie: Cookie([]byte("12345678"))}:      datagram(cut(12), 0, 0x01, 4, "12345678"),
			{Kind: Msg, Team: rules.Blue, Name: "ann", Text: "5%"}: datagram(cut(w.text+4), 0, 0x04, 8, 1, 12, "ann", w.text, "5%%"),
			{Kind: Wall, Text: "%n"}:                               datagram(cut(w.text+4), 0, w.wall, w.text, "%%n"),
			{Kind: Game, Text: "{}"}:                               datagram(cut(w.text+3), 0, w.game, w.text, "{}"),
			{Kind: Score, Text: "{}"}:                              datagram(cut(w.text+3), 0, w.score, w.text, "{}"),
			{Kind: Fin}:                                            datagram(cut(w.text+1), 0, w.fin),
		} {
			if got := w.variant.EncodeServer(frame); !bytes.Equal(got, raw) {
				t.Errorf("%+v is encoded as %s, want %s", frame, trace.Escape(got), trace.Escape(raw))
			}
			if got, err := w.variant.DecodeServer(raw); got != frame || err != nil {
				t.Errorf("%+v is decoded as %+v, %v", frame, got, err)
			}
		}
		if got, err := w.variant.DecodeServer(datagram(12, 0, 0x41, 4, "12345678")); got.Kind != Heart || got.Cookie[7] != '8' || err != nil {
			t.Errorf("the probe is decoded as %+v, %v", got, err)
		}
	})
}

func TestGarbageBesideAnActionIsIgnored(t *testing.T) {
	for strength, want := range map[int]int{0: 1, -7: 1, 2: 2, 883269789: 3} {
		got, err := D.DecodeClient(wireOf(D).control(0x7701, 883269789, -5, strength))
		if got.Control != (Control{Action: Kick, Strength: want}) || err != nil {
			t.Errorf("strength %d: got %+v, %v", strength, got.Control, err)
		}
	}
}

func TestFaultyFramesAreExplained(t *testing.T) {
	for _, test := range []struct {
		variant Variant
		raw     []byte
		want    string
	}{
		{A, []byte{0, 0}, "starts with a 32-bit type"},
		{A, datagram(4144, 0, 0x10000000), "FT_CTL 0x10 as it lies in memory, without htonl"},
		{A, datagram(4144, 0, 0x20), "a client does not send FT_GAME 0x20"},
		{A, datagram(4144, 0, 0x14), "exactly one of its types"},
		{A, datagram(4143, 0, 0x10), "four controls at offset 4128"},
		{B, datagram(48, 0, 0x04), "text at offset 48"},
		{H, datagram(1132, 0, 0x20), "does not send FT_CTL"},
	} {
		if _, err := test.variant.DecodeClient(test.raw); trace.AsViolation(err) == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestLoginsAndResponses(t *testing.T) {
	want := Login{Name: "ann", Team: rules.Blue, Text: "hello"}
	for _, raw := range [][]byte{
		datagram(536, 0, "ann\x00stale", 20, 1, 24, "hello\x00stale"),
		datagram(596, 0, "ann", 80, -9, 84, "hello"),
	} {
		if got, err := DecodeLogin(raw); got != want || err != nil {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if got := want.Encode(); !bytes.Equal(got, datagram(536, 0, "ann", 20, 1, 24, "hello")) {
		t.Errorf("login: %s", trace.Escape(got))
	}
	refusal, raw := Response{Refused: true, Text: "100%"}, datagram(516, 0, 1, 4, "100%%")
	if got, err := DecodeResponse(raw); got != refusal || err != nil || !bytes.Equal(refusal.Encode(), raw) {
		t.Errorf("response: %+v, %v, %s", got, err, trace.Escape(refusal.Encode()))
	}
	if _, err := DecodeResponse(raw[:515]); trace.AsViolation(err) == nil {
		t.Errorf("a short response gives %v", err)
	}
}

func TestNoNameOrTextIsADangerousFormat(t *testing.T) {
	nasty := rapid.StringOf(rapid.SampledFrom([]rune("%%%ns\x00\x1b\"\\é김😀 ")))
	rapid.Check(t, func(t *rapid.T) {
		w := rapid.SampledFrom(wires()).Draw(t, "wire")
		said := strings.Repeat(nasty.Draw(t, "text"), rapid.IntRange(1, 900).Draw(t, "times"))
		raw := w.variant.EncodeServer(Frame{Kind: Msg, Name: nasty.Draw(t, "name"), Text: said})
		name, _, nameEnds := strings.Cut(string(raw[12:32]), "\x00")
		line, _, lineEnds := strings.Cut(string(raw[w.text:min(w.text+w.capacity, len(raw))]), "\x00")
		if !nameEnds || !lineEnds || !utf8.ValidString(name) || !utf8.ValidString(line) ||
			strings.ContainsAny(name+strings.ReplaceAll(line, "%%", ""), "%\x1b") {
			t.Fatalf("name %q, text %q", name, line)
		}
	})
}

func FuzzFrames(f *testing.F) {
	for i, w := range wires() {
		f.Add(uint8(i), w.line("@bob 100%"))
		f.Add(uint8(i), w.control(1, 2, 3, 4))
		f.Add(uint8(i), datagram(12, 0, 0x41))
	}
	f.Fuzz(func(t *testing.T, which uint8, raw []byte) {
		v := wires()[int(which)%len(wires())].variant
		identify(raw)
		settle(raw)
		frame, err := v.DecodeClient(raw)
		if err != nil && trace.AsViolation(err) == nil {
			t.Fatalf("%v is no violation", err)
		}
		if err == nil && len(frame.Text) < 512 {
			if again, err := v.DecodeClient(v.EncodeClient(frame)); again != frame || err != nil {
				t.Fatalf("%+v came back as %+v, %v", frame, again, err)
			}
		}
		frame, err = v.DecodeServer(raw)
		if shown := frame.Name + " " + frame.Text; err == nil && (frame.Kind == Msg || frame.Kind == Wall) && shown != text.Clean(shown) {
			t.Fatalf("%q is not safe to show", shown)
		}
	})
}

func FuzzLogin(f *testing.F) {
	f.Add(wireOf(A).loginOf("ann", 0))
	f.Add(wireOf(D).loginOf("bob", 1))
	f.Add(Response{Text: "100%"}.Encode())
	f.Fuzz(func(t *testing.T, raw []byte) {
		login, err := DecodeLogin(raw)
		if (err == nil) != (len(raw) == 536 || len(raw) == 596) {
			t.Fatalf("%d bytes give %v", len(raw), err)
		}
		if again, _ := DecodeLogin(login.Encode()); again != login && len(login.Name) < 20 && len(login.Text) < 512 {
			t.Fatalf("%+v came back as %+v", login, again)
		}
		if response, err := DecodeResponse(raw); (err == nil) != (len(raw) == 516) || response.Text != text.Clean(response.Text) {
			t.Fatalf("%d bytes give %+v, %v", len(raw), response, err)
		}
	})
}
