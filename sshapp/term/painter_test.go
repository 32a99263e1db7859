package term

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

var testInks = []Ink{{}, {0xff0000, ansi.Red}, {0x00ff00, ansi.BrightGreen}, {0x123456, ansi.Blue}}

func testPainter(profile colorprofile.Profile, width, height int) (*painter, *bytes.Buffer) {
	out := new(bytes.Buffer)
	p := newPainter(out, NewPalette(testInks).codes[profile])
	p.resize(image.Pt(width, height))
	return &p, out
}

func mustPaint(tb testing.TB, p *painter, draw func(Canvas)) {
	tb.Helper()
	if err := p.paint(draw); err != nil {
		tb.Fatal(err)
	}
}

func TestRandomFramesArriveAsDrawn(t *testing.T) {
	const width, height = 24, 6
	words := []string{"a", "two  words", " ", "─●│", "日本語", "👍🏽", "é\u0323", "\x1b[2J\u009b", "Ωж"}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		p, out := testPainter(colorprofile.TrueColor, width, height)
		emulator := vt.NewEmulator(width, height)
		var strokes []func(Canvas)
		for range 40 {
			x, y, word := random.IntN(width+4)-2, random.IntN(height), words[random.IntN(len(words))]
			style := Color(random.IntN(4)).Fg() | Color(random.IntN(4)).Bg() | Style(random.Uint32()&random.Uint32())&attrMask
			strokes = append(strokes[max(len(strokes)-12, 0):], func(c Canvas) { c.Text(x, y, word, style) })
			mustPaint(t, p, func(c Canvas) {
				for _, stroke := range strokes {
					stroke(c)
				}
			})
			_, _ = out.WriteTo(emulator)
			compare(t, p, emulator)
		}
	}
}

func compare(t *testing.T, p *painter, emulator *vt.Emulator) {
	t.Helper()
	rgb := func(c color.Color) uint32 {
		if c == nil {
			return 0
		}
		r, g, b, _ := c.RGBA()
		return r>>8<<16 | g>>8<<8 | b>>8
	}
	for i := 0; i < len(p.last); i++ {
		c, x, y := p.last[i], i%p.size.X, i/p.size.X
		want := string(max(rune(c.glyph()), ' '))
		if c.glyph().isCluster() {
			cluster := p.sheet.clusters.list[c.glyph()-firstCluster]
			if want = cluster.text; cluster.width == 2 && x+1 < p.size.X && p.last[i+1].glyph() == tail {
				i++
			} else if cluster.width == 2 {
				want = " "
			}
		}
		got := emulator.CellAt(x, y)
		ok := got.Content == want && rgb(got.Style.Bg) == testInks[c.style()&bgMask>>colorBits].RGB &&
			(got.Style.Attrs&uv.AttrReverse != 0) == (c.style()&Reverse != 0)
		if want != " " {
			ok = ok && rgb(got.Style.Fg) == testInks[c.style()&fgMask].RGB && (got.Style.Attrs&uv.AttrBold != 0) == (c.style()&Bold != 0)
		}
		if !ok {
			t.Fatalf("cell %d,%d is %+v, want %q in style %#x\n%s", x, y, got, want, c.style(), emulator.String())
		}
	}
}

func TestOnlyChangesAreSent(t *testing.T) {
	p, out := testPainter(colorprofile.ANSI256, 80, 24)
	mustPaint(t, p, func(c Canvas) { c.Text(3, 2, "score 0", 0) })
	for _, want := range []string{"\x1b[3;10H1", ""} {
		out.Reset()
		mustPaint(t, p, func(c Canvas) { c.Text(3, 2, "score 1", 0) })
		if out.String() != want {
			t.Errorf("sent %q, want %q", out, want)
		}
	}
}

func TestEachTerminalGetsItsOwnColours(t *testing.T) {
	for environ, want := range map[string]string{
		"TERM=xterm COLORTERM=truecolor": "\x1b[1;38;2;255;0;0mx", "TERM=xterm-256color": "\x1b[1;38;5;196mx",
		"TERM=xterm": "\x1b[1;31mx", "TERM=vt100": "\x1b[1mx", "TERM=xterm NO_COLOR=1": "\x1b[1mx",
	} {
		p, out := testPainter(Profile(strings.Fields(environ)), 80, 24)
		mustPaint(t, p, func(c Canvas) { c.Set(0, 0, 'x', Color(1).Fg()|Bold) })
		if !strings.HasSuffix(out.String(), want) {
			t.Errorf("%s got %q, want %q", environ, out, want)
		}
	}
}

func TestTheClusterTableStartsOverWhenFull(t *testing.T) {
	p, out := testPainter(colorprofile.ASCII, 10, 1)
	for r := rune(0x4e00); r < 0x4e00+2*maxClusters; r++ {
		out.Reset()
		mustPaint(t, p, func(c Canvas) { c.Set(0, 0, r, 0) })
		if !strings.ContainsRune(out.String(), r) {
			t.Fatalf("%c was sent as %q", r, out)
		}
	}
}

func TestASyllableGetsAllTheColumnsThatTerminalsGiveIt(t *testing.T) {
	p, out := testPainter(colorprofile.ASCII, 10, 1)
	mustPaint(t, p, func(c Canvas) { c.Text(0, 0, "निx", 0) })
	if !strings.Contains(out.String(), "नि\x1b[1;3Hx") {
		t.Errorf("sent %q", out)
	}
}

func TestTheWidthShortcutAgreesWithTheTables(t *testing.T) {
	for r := range rune(0x3000) {
		if narrow(r) && ansi.StringWidth(string(r)) != 1 {
			t.Errorf("%U is not one column wide", r)
		}
	}
}
