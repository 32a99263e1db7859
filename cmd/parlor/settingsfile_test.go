package main

import (
	"maps"
	"strings"
	"testing"
)

func TestASettingsFileAsPeopleSaveIt(t *testing.T) {
	want := settingsFile{"max-sessions": "10", "ssh": ":22,:2222", "cross-play": "false"}
	const clean = "max-sessions = 10\nssh = \":22,:2222\"\ncross-play = false\n"
	for _, file := range []string{
		clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"# mine\nMAX_SESSIONS = '10'\nssh = [':22', ':2222']\nCross_Play = false",
	} {
		if got, err := parseSettings(strings.NewReader(file)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gave %v, %v", file, got, err)
		}
	}
	for file, cause := range map[string]string{
		"[limits]\nmax-raw = 1": "no sections", "a-b = 1\na_b = 2": "set twice", "\ngrace = 5s": "line 2",
		strings.Repeat("#", maxSettingsSize+1): "larger than",
	} {
		if _, err := parseSettings(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.30q gave %v, want %q", file, err, cause)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("Max_Sessions = 10\nssh = [':22']\n")
	f.Fuzz(func(t *testing.T, file string) {
		settings, _ := parseSettings(strings.NewReader(file))
		for name := range settings {
			if strings.Contains(name, "_") || name != strings.ToLower(name) {
				t.Fatalf("the key %q is not spelled as a flag", name)
			}
		}
	})
}
