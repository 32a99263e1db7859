package dominoes

import (
	"errors"
	"regexp"
	"strings"

	rules "parlor/games/dominoes"
	"parlor/games/trace"
	"parlor/keys"
)

// Any text from a client may be a password: mistyped, in the wrong place, or left in a buffer. So a
// transcript gets only what is known to be something else: keywords, tiles, sides and names in use.
const hidden = "(hidden)"

// tileAndSide matches a placement, right or wrong, that has no room for a password.
var tileAndSide = regexp.MustCompile(`(?i)^COLOCAR-FICHA[][ |,():-]*(\d[][ |,():-]+\d[][ |,():-]*)?(izq(uierda)?|der(echa)?|left|right)?$`)

// request is a message and what was made of it.
type request struct {
	Command
	heard
	malformed error
}

// shown returns the request as a transcript may have it.
func (r request) shown(accepted bool) []byte {
	safe := Command{Keyword: r.Keyword, Name: hidden, Password: hidden, Tile: r.Tile, End: r.End}
	if accepted {
		safe.Name = r.Name
	}
	switch {
	case r.Keyword == "":
		return []byte(hidden)
	case r.Text == string(r.Keyword), r.Keyword == Place && (r.Text == safe.String() || tileAndSide.MatchString(r.Text)):
		return []byte(r.Text)
	case r.malformed != nil:
		return []byte(string(r.Keyword) + " " + hidden)
	}
	return []byte(safe.String())
}

func (s *session) accept(r request) {
	s.conn.Trace.Received(r.shown(true), "")
	if r.Keyword != Place {
		return
	}
	if exact := (Command{Keyword: Place, Tile: r.Tile.HighFirst(), End: r.End}).String(); r.Text != exact {
		s.conn.Trace.Warn(&trace.Violation{
			Rule:     "the course's server takes a tile only as FICHAS lists it, then a comma, then izquierda or derecha in lower case",
			Expected: exact,
		})
	}
}

func (s *session) refuse(r request, reply Reply, rule, expected string) {
	s.conn.Trace.Refused(r.shown(false), &trace.Violation{Rule: rule, Expected: expected})
	s.say(reply)
}

// fail refuses a request through no fault of the client.
func (s *session) fail(r request, reply Reply, err error) {
	s.conn.Trace.Received(r.shown(false), "not carried out: "+err.Error())
	if errors.Is(err, errSignUps) || errors.Is(err, keys.ErrBusy) {
		s.inform(err.Error())
	} else if s.conn.Context().Err() == nil {
		s.conn.Log.Warn("dominoes command failed", "command", r.Keyword, "error", err)
		s.say(tryLater)
	}
	s.say(reply)
}

func (s *session) refuseFormat(r request) {
	expected := r.Keyword.usage()
	if r.Keyword == Place {
		expected = "a placement such as COLOCAR-FICHA |6|2|,derecha"
	}
	s.refuse(r, badFormat, r.malformed.Error(), expected)
}

func (s *session) refuseUnknown(r request) {
	rule, expected, words := ErrKeyword.Error(), s.expected(), strings.Fields(r.Text)
	// A lone word may be a password typed without its keyword, and then even a likeness says too much.
	if like := resembled(words[0]); like != "" && (len(words) > 1 || s.claimed == "" && like.usage() == string(like)) {
		rule, expected = rule+"; this looks like "+string(like)+" misspelt", like.usage()
	}
	s.refuse(r, badCommand, rule, expected)
}

// resembled returns the keyword that word would be in upper case, with a slip of up to two letters mended.
func resembled(word string) Keyword {
	word = strings.ToUpper(word)
	for _, keyword := range keywords() {
		a, b := word, string(keyword)
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		if len(a) <= 2 && len(b) <= 2 || strings.HasPrefix(string(keyword), word+"-") {
			return keyword
		}
	}
	return ""
}

func (s *session) noteUnfinished() {
	if s.ear.unfinished.Load() {
		s.conn.Trace.Refused(nil, &trace.Violation{
			Rule:     "text arrived with no LF or NUL after it, so it was never a command; TCP does not keep one send apart from the next",
			Expected: "an LF after each command, or a whole record of 250 bytes padded with NULs",
		})
	}
}

// expected says what the client could rightly send now.
func (s *session) expected() string {
	switch {
	case s.claimed != "":
		return Password.usage()
	case !s.loggedIn:
		return User.usage() + ", or " + Register.usage()
	case s.chair == nil:
		return "INICIAR-PARTIDA or SALIR"
	case s.match == nil:
		return "nothing until " + string(started)
	case !s.match.Due():
		return "nothing until " + string(yourTurn)
	}
	var options []string
	for _, command := range legalCommands(s.match.View.(rules.View)) {
		options = append(options, command.String())
	}
	return strings.Join(options[:min(len(options), 4)], ", or ")
}

// legalCommands returns the moves of the player whose turn it is.
func legalCommands(view rules.View) (commands []Command) {
	for _, tile := range view.Hand() {
		fit := view.Fit(tile)
		if fit.Left {
			commands = append(commands, Command{Keyword: Place, Tile: tile, End: rules.Left})
		}
		if fit.Right {
			commands = append(commands, Command{Keyword: Place, Tile: tile, End: rules.Right})
		}
	}
	switch {
	case commands != nil:
		return commands
	case view.Pile > 0:
		return []Command{{Keyword: Draw}}
	}
	return []Command{{Keyword: Pass}}
}
