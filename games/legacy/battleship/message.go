// Package battleship speaks Batalla Naval, the battleship course's protocol: a codec for both
// directions, and the port that seats a client in the hall.
package battleship

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	rules "parlor/games/battleship"
	"parlor/games/text"
	"parlor/games/trace"
)

// Keyword is a line's first field.
type Keyword string

// The keywords, in the order of a game.
const (
	Player Keyword = "JUGADOR"
	Info   Keyword = "INFO"
	First  Keyword = "1"
	Second Keyword = "2"
	Shot   Keyword = "JUGADA"
	Water  Keyword = "AGUA"
	Impact Keyword = "IMPACTO"
	End    Keyword = "FIN_JUEGO"
	Winner Keyword = "GANADOR"
)

// maxName, in bytes, leaves room in a line for the rest of an Info.
const maxName = MaxLine - 64

// Message is one line, from either end.
type Message struct {
	Keyword   Keyword
	Name      string     // of Player, Info and Winner: bytes in whatever charset the client has
	Won, Lost int        // of Info
	Cell      rules.Cell // of Shot
	Ship      rules.Kind // of Impact
	Sunk      bool       // of Impact
}

// AnswerMessage returns the line that gives an answer to a shot.
func AnswerMessage(answer rules.Answer) Message {
	switch answer.Result {
	case rules.Miss:
		return Message{Keyword: Water}
	case rules.LastSunk:
		return Message{Keyword: End}
	}
	return Message{Keyword: Impact, Ship: answer.Kind, Sunk: answer.Result == rules.Sunk}
}

// Answer returns what the message says of a shot, and whether it is an answer at all.
func (m Message) Answer() (rules.Answer, bool) {
	switch {
	case m.Keyword == Water:
		return rules.Answer{Result: rules.Miss}, true
	case m.Keyword == End:
		return rules.Answer{Result: rules.LastSunk}, true
	case m.Sunk:
		return rules.Answer{Result: rules.Sunk, Kind: m.Ship}, true
	}
	return rules.Answer{Result: rules.Hit, Kind: m.Ship}, m.Keyword == Impact
}

// Append adds the message's line to b. Whatever its name and counts, the course's client can read it.
func (m Message) Append(b []byte) []byte {
	b = append(b, m.Keyword...)
	switch m.Keyword {
	case Player, Winner:
		b = append(append(b, ':'), wireName(m.Name)...)
	case Info:
		b = fmt.Appendf(b, ":%s:%d:%d", wireName(m.Name), min(m.Won, math.MaxInt32), min(m.Lost, math.MaxInt32))
	case Shot:
		b = append(b, ':', byte('0'+m.Cell.Row()), ':', byte('0'+m.Cell.Col()))
	case Impact:
		b = append(append(b, ':'), shipName(m.Ship)...)
		if m.Sunk {
			b = append(b, ":true"...)
		} else {
			b = append(b, ":false"...)
		}
	}
	return append(b, '\n')
}

// wireName keeps a name's bytes, but for those that would break a line or that a terminal would obey.
func wireName(name string) string {
	if utf8.ValidString(name) {
		name = text.Clean(name)
	}
	safe := []byte(text.CutBytes(name, maxName))
	singleByte := !utf8.Valid(safe) // such as windows-1252
	for i, b := range safe {
		if b == ':' || b < ' ' || singleByte && 0x7f <= b && b < 0xa0 {
			safe[i] = '?'
		}
	}
	if len(safe) == 0 {
		return "?"
	}
	return string(safe)
}

func shipName(kind rules.Kind) string {
	return [...]string{
		rules.Carrier: "Portaviones", rules.Destroyer: "Destructor", rules.Frigate: "Fragata", rules.Submarine: "Submarino",
	}[kind]
}

// String says what the message means.
func (m Message) String() string {
	name := `"` + text.Clean(m.Name) + `"`
	switch m.Keyword {
	case Player:
		return "joins as " + name
	case Info:
		return fmt.Sprintf("the record of %s: %d won, %d lost", name, m.Won, m.Lost)
	case First:
		return "the client shoots first"
	case Second:
		return "the opponent shoots first"
	case Shot:
		return fmt.Sprintf("a shot at row %d, column %d (%s)", m.Cell.Row(), m.Cell.Col(), m.Cell)
	case Water:
		return "a miss"
	case Impact:
		if m.Sunk {
			return "a hit that sinks a " + m.Ship.String()
		}
		return "a hit on a " + m.Ship.String() + ", which stays afloat"
	case End:
		return "the last ship is sunk"
	}
	return "the winner is " + name
}

// explain is the port's [trace.Explain].
func explain(_ trace.Kind, line []byte) string {
	if m, broken := parse(string(line)); broken == nil {
		return m.String()
	}
	return ""
}

// form spells a keyword's line, or is empty if there is no such keyword.
func (k Keyword) form() string {
	switch k {
	case Player, Winner:
		return string(k) + ":<name>"
	case Info:
		return "INFO:<name>:<won>:<lost>"
	case Shot:
		return "JUGADA:<row>:<column>"
	case Impact:
		return "IMPACTO:<ship>:<true|false>"
	case First, Second, Water, End:
		return string(k)
	}
	return ""
}

// Forms spells the lines of some keywords, for what a [trace.Violation] expected.
func Forms(keywords ...Keyword) string {
	forms := make([]string, len(keywords))
	for i, keyword := range keywords {
		forms[i] = keyword.form()
	}
	return strings.Join(forms, " or ")
}
