package client

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	rules "parlor/games/football"
	"parlor/games/legacy/football"
	"parlor/games/text"
)

const cleanConf = "SERVERIP=127.0.0.1\nSERVERPORT=8888\nNAME=José\nTEAM=1\nLOGMSG=we are #1 = best\nLINES=30\nCOLS=100\n"

func settleFile(t *testing.T, options footballClient, file string) (fixture, []string, error) {
	t.Helper()
	options.Conf, options.Variant, options.Wait.Timeout = filepath.Join(t.TempDir(), defaultConf), "A", time.Second
	if err := os.WriteFile(options.Conf, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return options.settle()
}

func TestAConfAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	want := fixture{
		server: "127.0.0.1:8888", login: football.Login{Name: "José", Team: rules.Blue, Text: "we are #1 = best"},
		pitch: rules.Pitch{Width: 100, Height: 30}, variant: football.A, timeout: time.Second,
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanConf)
	for name, file := range map[string]string{
		"clean":    cleanConf,
		"Notepad":  "\ufeff" + strings.ReplaceAll(strings.TrimSpace(cleanConf), "\n", "\r\n"),
		"CR":       strings.ReplaceAll(cleanConf, "\n", "\r"),
		"UTF-16":   utf16,
		"repeated": cleanConf + "TEAM=1\n",
		"by hand": "# mine\n\n serverip = 127.0.0.1 # here\n; the port\nServerPort\t=\t8888\nname=\"José\" # me\nteam=Blue\n" +
			"logmsg='we are #1 = best'\nLINES=30\nCOLS=100",
	} {
		if got, warnings, err := settleFile(t, footballClient{}, file); got != want || warnings != nil || err != nil {
			t.Errorf("%s: got %+v, %q, %v", name, got, warnings, err)
		}
	}
}

func TestOptionsWinOverTheConf(t *testing.T) {
	t.Parallel()
	options := footballClient{Address: "localhost:1", Name: "bo", Team: "0", Message: new(""), PitchWidth: "115"}
	got, warnings, err := settleFile(t, options, strings.Replace(cleanConf, "8888", "none", 1)+"DATAPORT=1\n")
	if err != nil || got.server != "localhost:1" || got.login != (football.Login{Name: "bo"}) || got.pitch != (rules.Pitch{Width: 115, Height: 30}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], `line 8: "DATAPORT" is ignored`) {
		t.Errorf("got %q", warnings)
	}
}

func TestABadConfNamesTheLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, new, want string }{
		{"127.0.0.1", "127.0.0.1:8888", "line 1: SERVERIP"},
		{"127.0.0.1", "127.0.1", "line 1: SERVERIP"},
		{"8888", "88888", "line 2: SERVERPORT"},
		{"SERVERPORT=8888", "SERVERPORT=", "name the server"},
		{"José", "Jos\xe9", "line 3 is not UTF-8"},
		{"José", strings.Repeat("é", 10), "line 3: NAME"},
		{"NAME=", "NAME: ", `line 3: "NAME: José" is not KEY=value`},
		{"TEAM=1", "TEAM=2", "line 4: TEAM"},
		{"TEAM=1", "TEAM=1\nteam=0", "line 5: TEAM is set a second time"},
		{"best", strings.Repeat("x", 512), "line 5: LOGMSG"},
		{"best", strings.Repeat("x", maxConfSize), "larger than"},
		{"LINES=30", "LINES=3", "line 6: LINES: a pitch cannot be"},
		{"COLS=100", "COLS=wide", "line 7: COLS"},
	} {
		if _, _, err := settleFile(t, footballClient{}, strings.Replace(cleanConf, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestLayoutNeverChangesAConfValue(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-zñ]([a-z=' ]{0,10}[a-z])?`).Draw(t, "name")
		line := rapid.StringMatching(`(\x{feff})?([ \t]*(#[ -~]*)?\r?\n){0,3}[ \t]*(?i:name)[ \t]*=[ \t]*`).Draw(t, "before") +
			name + rapid.StringMatching(`[ \t]*( #[ -~]*)?(\r?\n)*`).Draw(t, "after")
		if settings, _, err := parseConf("f", strings.NewReader(line)); settings[keyName].value != name {
			t.Fatalf("%q gave %v, %v", line, settings, err)
		}
	})
}

func FuzzParseConf(f *testing.F) {
	for _, seed := range []string{cleanConf, "\xff\xfeN\x00", "NAME='\r\nTEAM=\"\" #", "\x1b[2J=\x07"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		settings, shown, err := parseConf("f", strings.NewReader(file))
		_, noServer := settings.server()
		_, noLogin := settings.login()
		_, noPitch := settings.pitch()
		for _, err := range []error{err, noServer, noLogin, noPitch} {
			if err != nil {
				shown = append(shown, err.Error())
			}
		}
		for _, line := range shown {
			if line != text.Clean(line) {
				t.Errorf("a terminal would obey %q", line)
			}
		}
		if err == nil && utf8.ValidString(file) && len(file) < maxConfSize/2 {
			again, _, err := parseConf("f", strings.NewReader(strings.ReplaceAll(strings.ReplaceAll(file, "\r\n", "\n"), "\n", "\r\n")))
			if !maps.EqualFunc(settings, again, func(a, b setting) bool { return a.value == b.value }) {
				t.Errorf("with CRLF, %v became %v, %v", settings, again, err)
			}
		}
	})
}
