package battleship

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	rules "parlor/games/battleship"
	"parlor/games/trace"
)

// courseName is the most characters that the course's server can store of a name.
const courseName = 32

// due lists the lines that a client may send now.
func (s stage) due() []Keyword {
	switch s {
	case naming:
		return []Keyword{Player}
	case shooting:
		return []Keyword{Shot}
	case answering:
		return []Keyword{Water, Impact, End}
	}
	return nil
}

func (s stage) expected() string {
	switch s {
	case awaitingOpponent:
		return "the client to wait for two INFO lines and then 1 or 2"
	case awaitingAnswer:
		return "the client to wait for the answer to its shot"
	case awaitingShot:
		return "the client to wait for the opponent's JUGADA"
	case awaitingWinner:
		return "the client to wait for GANADOR"
	}
	return Forms(s.due()...)
}

// receive acts on a line. The protocol has no error message, so a violation ends the connection.
func (c *client) receive(line Line, broken *trace.Violation) {
	raw, due := []byte(line.Raw), slices.Contains(c.stage.due(), line.Keyword)
	stray := !due && line.Keyword == Shot && c.mayRetry
	if broken == nil && !due && !stray {
		broken = trace.Broken(outOfPlace(line.Keyword, c.stage), c.stage.expected())
	}
	if broken != nil {
		c.Trace.Refused(raw, broken)
		c.Trace.Note("closing, as the protocol has no error message; expected " + c.stage.expected())
		c.stage = gone
		return
	}
	c.Trace.Received(raw, "")
	c.mayRetry = due && (line.Keyword == Shot || line.Keyword == End)
	switch answer, _ := line.Answer(); {
	case stray:
		c.Trace.Warn(trace.Broken("a client shoots once per turn; this shot was taken for a stray click, and ignored", c.stage.expected()))
	case line.Keyword == Player:
		c.checkName(line)
		c.sit(line.Name)
	case line.Keyword == Shot:
		c.stage = awaitingAnswer
		c.move(rules.Fire(line.Cell))
	case line.Keyword == End:
		c.stage = awaitingWinner
		c.move(rules.Reply(answer))
	default:
		c.stage = shooting
		c.NoReply()
		c.move(rules.Reply(answer))
	}
}

// outOfPlace names the rule that a well-formed line breaks by coming at the wrong stage.
func outOfPlace(keyword Keyword, s stage) string {
	switch {
	case keyword == Info, keyword == First, keyword == Second, keyword == Winner:
		return "only the server sends " + string(keyword)
	case s == naming:
		return "a client gives its name before anything else"
	case keyword == Player:
		return "a client gives its name once; a new game needs a new connection"
	case s == awaitingOpponent:
		return "nothing is played until the server has said who shoots first"
	case keyword == Shot && s == answering:
		return "a client answers the opponent's shot before it fires its own"
	case keyword == Shot:
		return "the turn passes after every shot, hit or miss"
	}
	return string(keyword) + " is only sent as the one answer to the opponent's shot"
}

// checkName warns of names that the course's own server mishandles.
func (c *client) checkName(line Line) {
	const dropped = "; the course's server drops both players"
	for _, check := range [...]struct {
		bent bool
		rule string
	}{
		{line.Name == "", "a name is not empty" + dropped},
		{strings.Contains(line.Name, "'"), "a name has no apostrophe" + dropped},
		{utf8.RuneCountInString(line.Name) > courseName, fmt.Sprintf("a name has at most %d characters%s", courseName, dropped)},
		{strings.Count(line.Raw, ":") > 1, "a name has no colon; it was cut at the first"},
	} {
		if check.bent {
			c.Trace.Warn(trace.Broken(check.rule, "a name such as JUGADOR:Almirante Nelson"))
		}
	}
}

// Impossible explains an answer that no fleet could give: the event must be of type [rules.Lied].
func Impossible(event rules.Event) *trace.Violation {
	shot := event.Shot
	said := func(m Message) string { return strings.TrimSpace(string(m.Append(nil))) }
	rule := fmt.Sprintf("%s cannot be the answer to %s (%s): %s",
		said(AnswerMessage(shot.Answer)), said(Message{Keyword: Shot, Cell: shot.Cell}), shot.Cell, event.Lie.Why)
	switch event.Lie.Rule {
	case rules.RuleRepeat:
		return trace.Broken(rule, "a cell that was shot before to be answered from its present state, with no new damage")
	case rules.RuleLast:
		return trace.Broken(rule, "FIN_JUEGO in place of IMPACTO on the 17th hit, and only then")
	case rules.RuleSinking:
		return trace.Broken(rule, "true on the hit that takes a ship's last cell, and false before")
	}
	return trace.Broken(rule, "answers from one fixed fleet of straight ships: a Portaviones of 5 cells, a Destructor of 4, two Fragata of 3 and a Submarino of 2")
}
