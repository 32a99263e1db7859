package client

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/text"
)

const maxConfSize = 64 << 10

// The keys of football.conf.
const (
	keyHost    = "SERVERIP"
	keyPort    = "SERVERPORT"
	keyName    = "NAME"
	keyTeam    = "TEAM"
	keyMessage = "LOGMSG"
	keyRows    = "LINES"
	keyColumns = "COLS"
)

// setting is a value and where it was given: "--team", or "football.conf line 4: TEAM".
type setting struct{ value, source string }

func (s setting) fault(must string) error {
	return fmt.Errorf("%s is %.40q, but must be %s", s.source, s.value, must)
}

// conf is the football client's settings, by their keys in the file.
type conf map[string]setting

// parseConf reads KEY=value lines. The course's reader passes over other keys, so they are only warned of.
func parseConf(name string, file io.Reader) (_ conf, warnings []string, _ error) {
	source, err := io.ReadAll(io.LimitReader(text.Decode(file), maxConfSize+1))
	if err != nil {
		return nil, nil, err
	}
	if len(source) > maxConfSize {
		return nil, nil, fmt.Errorf("%s is larger than %d bytes", name, maxConfSize)
	}
	keys, settings := []string{keyHost, keyPort, keyName, keyTeam, keyMessage, keyRows, keyColumns}, conf{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(source)), "\n") {
		place, clean := fmt.Sprintf("%s line %d", name, i+1), strings.TrimSpace(text.Clean(line))
		if clean == "" || clean[0] == '#' || clean[0] == ';' {
			continue
		}
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, nil, fmt.Errorf("%s is not UTF-8; save the file in that encoding", place)
		}
		key, value, found := strings.Cut(clean, "=")
		key = strings.ToUpper(strings.TrimSpace(key))
		now := setting{confValue(key, value), place + ": " + key}
		switch earlier, twice := settings[key]; {
		case !found:
			return nil, nil, fmt.Errorf("%s: %.40q is not KEY=value", place, clean)
		case !slices.Contains(keys, key):
			warnings = append(warnings, fmt.Sprintf("%s: %.40q is ignored; the keys are %s", place, key, strings.Join(keys, ", ")))
		case twice && earlier.value != now.value:
			return nil, nil, fmt.Errorf("%s is set a second time, to another value; keep one of the lines", now.source)
		case now.value != "":
			settings[key] = now
		}
	}
	return settings, warnings, nil
}

// confValue takes the quotes off a value, or else the comment after it. A login message keeps its #.
func confValue(key, value string) string {
	value = strings.TrimSpace(value)
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		inside, after, closed := strings.Cut(value[1:], value[:1])
		if after = strings.TrimSpace(after); closed && (after == "" || after[0] == '#') {
			return inside
		}
	}
	if key != keyMessage {
		value, _, _ = strings.Cut(" "+value, " #")
	}
	return strings.TrimSpace(value)
}
