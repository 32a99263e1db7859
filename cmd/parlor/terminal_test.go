package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"parlor/sshapp/term/termtest"
)

func (term *terminal) resize(t *testing.T, width, height int) {
	t.Helper()
	if err := term.session.WindowChange(height, width); err != nil {
		t.Fatal(err)
	}
}

// wantGoodbye waits for the session to end with the terminal as it was, and a line that says why.
func (term *terminal) wantGoodbye(t *testing.T, why string) {
	t.Helper()
	term.Wait(why)
	_ = term.session.Wait() // the status depends on the reason
	term.Look(func(e *vt.Emulator) {
		if e.IsAltScreen() || e.CursorHidden() {
			t.Errorf("alternate screen %v, cursor hidden %v", e.IsAltScreen(), e.CursorHidden())
		}
	})
	if raw := term.Raw(); strings.LastIndex(raw, ansi.ResetModeMouseNormal) < strings.LastIndex(raw, ansi.SetModeMouseNormal) {
		t.Error("the mouse is still on")
	}
}

func TestWindowsOfAnySize(t *testing.T) {
	t.Parallel()
	p := start(t)
	huge := openOn(t, p.connect(t, "ana"), "xterm", 9999, 9999, "")
	if lines := strings.Split(huge.Wait("q quit"), "\n"); !strings.HasSuffix(lines[199], "╯") {
		t.Errorf("the frame does not end at 500x200: %q", lines[199])
	}
	unknown := openOn(t, p.connect(t, "bo"), "xterm", 0, 0, "")
	unknown.Wait("Battleship", "q quit")
	unknown.resize(t, 1, 1)
	unknown.WaitGone("Battleship")
	unknown.resize(t, 60, 20)
	unknown.Wait("Parlor needs 80x24")
	unknown.resize(t, 1<<31-1, 1<<31-1)
	unknown.resize(t, 80, 24)
	unknown.Wait("q quit")
}

func TestEachTerminalGetsItsOwnPaletteAndNoQuery(t *testing.T) {
	t.Parallel()
	p := start(t)
	rich, poor := p.open(t, "ana", ""), openOn(t, p.connect(t, "bo"), "vt100", 80, 24, "")
	rich.Wait("q quit")
	poor.Wait("q quit")
	colour := regexp.MustCompile(`\x1b\[[0-9;]*\d\d[0-9;]*m`)
	if !strings.Contains(rich.Raw(), "38;5;") || colour.MatchString(poor.Raw()) {
		t.Errorf("want 256 colours and none, got %q and %q", rich.Raw(), poor.Raw())
	}
	common := regexp.MustCompile(`\x1b\[([0-9;]*[mHCJK]|\?(7|25|1000|1006|1049|2004)[hl])`)
	if rest := common.ReplaceAllString(rich.Raw(), ""); strings.Contains(rest, "\x1b") {
		t.Errorf("an uncommon sequence was sent: %q", rest)
	}
}

func TestADumbTerminalGetsPlainLines(t *testing.T) {
	t.Parallel()
	dumb := openOn(t, start(t).connect(t, "ana"), "dumb", 80, 24, "")
	dumb.Press("whoamx", termtest.Backspace, "i\r")
	dumb.Wait("whoami", "account")
	dumb.Press("\x04")
	if err := dumb.session.Wait(); err != nil || strings.Contains(dumb.Raw(), "\x1b") {
		t.Errorf("%v after %q", err, dumb.Raw())
	}
}

func TestEveryEndRestoresTheTerminalAndSaysWhy(t *testing.T) {
	t.Parallel()
	p := start(t)
	quitter, stayer := p.open(t, "ana", ""), p.open(t, "bo", "play tictactoe --bot")
	quitter.Press("q")
	quitter.wantGoodbye(t, "Thanks for playing.")
	stayer.Wait("YOUR TURN")
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}
	stayer.wantGoodbye(t, "the server is shutting down. Your match is saved")

	p = start(t, "--idle-time", "300ms", "--bot-pause", "1h")
	p.open(t, "ana", "").wantGoodbye(t, "you pressed no key")
}

func TestWideTextMovesNoBorder(t *testing.T) {
	t.Parallel()
	ana := start(t).open(t, "ana", "")
	wantBorders := func() {
		t.Helper()
		ana.Look(func(e *vt.Emulator) {
			for y := 1; y < 23; y++ {
				if edge := e.CellAt(79, y).Content; edge != "│" && edge != "┤" {
					t.Fatalf("row %d ends in %q:\n%s", y, edge, e.String())
				}
			}
		})
	}
	long := strings.Repeat("日本語👍🏽e\u0301", 15)
	ana.Press("t", long, "end")
	ana.Wait("end")
	wantBorders()
	ana.Press(termtest.Enter, long, strings.Repeat(termtest.Backspace, 75), "gone")
	ana.Wait("ana: ", "> gone")
	wantBorders()
}

func TestAPasteIsNeverKeys(t *testing.T) {
	t.Parallel()
	p := start(t, "--football", "off")
	ana := p.open(t, "ana", "play tictactoe --bot")
	ana.Wait("YOUR TURN")
	before := p.ask(t, "bo", "live")
	ana.Press(ansi.BracketedPasteStart, strings.Repeat("123456789q\ry", 1<<17), ansi.BracketedPasteEnd, "t", "still here")
	ana.Wait("still here")
	if after := p.ask(t, "bo", "live"); after != before {
		t.Errorf("the paste changed the match from\n%s to\n%s", before, after)
	}
}

func TestUsersTextReachesNoTerminalOrLogAsACommand(t *testing.T) {
	t.Parallel()
	const hostile = "a\x1b]0;owned\x07\u009b2J\u202ez"
	p := start(t)
	bo := p.open(t, "bo", "")
	bo.Wait("1 online")
	eve := p.open(t, hostile, "")
	eve.Press("t", ansi.BracketedPasteStart, hostile, ansi.BracketedPasteEnd, termtest.Enter)
	bo.Wait("player: a]0;owned2Jz")
	_, refusal, _ := execute(eve.client, hostile, nil)
	for _, out := range []string{bo.Raw(), refusal, p.stderr.String()} {
		if strings.Contains(out, "\x1b]") || strings.ContainsAny(out, "\x07\u009b\u202e") {
			t.Errorf("it got through: %q", out)
		}
	}
}
