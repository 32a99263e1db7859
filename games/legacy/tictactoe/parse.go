package tictactoe

import (
	"errors"
	"fmt"
	"strings"

	rules "parlor/games/tictactoe"
	"parlor/games/trace"
)

// errIncomplete means that the input is right so far, and that the message needs more of it.
var errIncomplete = errors.New("the message is incomplete")

// Received is a message as it was read.
type Received struct {
	Message
	Raw    string             // its bytes, with the white space around them
	Quirks []*trace.Violation // what was tolerated here, but fails with course programs
}

// parse reads the message at the start of data, in any spelling that course programs use. The
// error is errIncomplete or a [trace.Violation].
//
// "ACK" is both a message and the start of others, so alone it is incomplete until the caller
// says that the line has gone quiet.
func parse(data []byte, quiet bool) (Received, error) {
	window := string(data[:min(len(data), maxMessage)])
	s := scanner{rest: window}
	message := s.message(quiet && len(data) < maxMessage)
	switch {
	case errors.Is(s.err, errIncomplete) && len(data) >= maxMessage:
		return Received{}, trace.Broken(fmt.Sprintf("a message takes at most %d bytes", maxMessage), "three short lines and an empty one")
	case s.err != nil:
		return Received{}, s.err
	}
	return Received{Message: message, Raw: window[:len(window)-len(s.rest)], Quirks: s.quirks}, nil
}

const (
	spaces = " "
	blanks = " \r\n"
)

// scanner eats a message from the left. After its first error it does nothing.
type scanner struct {
	rest   string
	err    error
	quirks []*trace.Violation
	bareLF bool
}

func (s *scanner) message(quiet bool) (m Message) {
	s.skip(blanks)
	m.Verb = pick(s, "a message starts with its verb, in capitals", "SEND, ACK or RESULT", Send, Ack, Result, Defeat)
	if m.Verb == Defeat || m.Verb == Ack && s.atBareEnd(quiet) {
		s.skip(blanks)
		return m
	}
	pick(s, "a space follows the verb", fmt.Sprintf("%q", string(m.Verb)+" "+version), " ")
	s.token("the first line names the protocol and its version", version)
	s.lineEnd("first")

	s.token("the second line is the Host header", "Host")
	s.token("a colon follows Host", ":")
	if host := s.line(); host != loopback {
		s.quirk("Host names the receiver, which course programs always call "+loopback, fmt.Sprintf("%q, not %.40q", loopback, host))
	}
	s.lineEnd("second")

	s.skip(spaces)
	m.Header = pick(s, "the third line is the message's one other header", "First-Move, New-Move or Winner", FirstMove, NewMove, Winner)
	s.token("a colon follows "+string(m.Header), ":")
	s.skip(spaces)
	if m.Header == NewMove {
		m.Cell = s.cell()
	} else {
		m.Party = pick(s, string(m.Header)+" names the sender or the receiver, in capitals", "ME or YOU", Me, You, Draw)
	}

	if s.bareLF {
		s.quirk("each line ends in CR LF", `"\r\n", not "\n" alone`)
	}
	if ending := s.skip(blanks); strings.Count(ending, "\n") < 2 {
		s.quirk("a message ends with an empty line", `"\r\n\r\n" after the last value, in the same write`)
	}
	return m
}

// atBareEnd reports whether the ACK just read stands alone.
func (s *scanner) atBareEnd(quiet bool) bool {
	next := strings.TrimLeft(s.rest, blanks)
	if next == "" {
		if !quiet {
			s.err = errIncomplete
		}
		return true
	}
	return strings.ContainsAny(next[:1], string(Send[:1]+Ack[:1]+Result[:1]+Defeat))
}

func (s *scanner) cell() rules.Cell {
	const rule, expected = "a move is (row,column), each from 0 to 2", "a cell such as (1,2)"
	if s.err != nil {
		return 0
	}
	whole := s.rest
	part := func(choices ...string) byte {
		s.skip(spaces)
		if part := pick(s, rule, expected, choices...); part != "" {
			return part[0]
		}
		return 0
	}
	part("(")
	row := part("0", "1", "2")
	part(",")
	col := part("0", "1", "2")
	part(")")
	if trace.AsViolation(s.err) != nil {
		s.err = unexpected(rule, expected, whole)
	}
	cell, _ := rules.CellAt(int(row-'0'), int(col-'0')) // there is none only after an error
	return cell
}

// line eats up to the end of the line, and returns that without the spaces around it.
func (s *scanner) line() string {
	end := strings.IndexAny(s.rest, "\r\n")
	if end < 0 {
		end = len(s.rest)
	}
	line := s.rest[:end]
	s.rest = s.rest[end:]
	return strings.Trim(line, spaces)
}

func (s *scanner) lineEnd(which string) {
	s.skip(spaces)
	expected := `"\r\n"`
	if strings.HasPrefix(s.rest, `\`) {
		expected = "the two bytes 0x0D 0x0A (turn a typed backslash-r backslash-n into them)"
	}
	if pick(s, "the "+which+" line has nothing more before its CR LF", expected, "\r\n", "\n") == "\n" {
		s.bareLF = true
	}
}

func (s *scanner) token(rule, token string) {
	s.skip(spaces)
	pick(s, rule, fmt.Sprintf("%q", token), token)
}

func (s *scanner) skip(set string) (skipped string) {
	rest := strings.TrimLeft(s.rest, set)
	skipped, s.rest = s.rest[:len(s.rest)-len(rest)], rest
	return skipped
}

func (s *scanner) quirk(rule, expected string) {
	s.quirks = append(s.quirks, trace.Broken(rule, expected))
}

// pick eats whichever of the choices comes next, and fails as soon as none can.
func pick[T ~string](s *scanner, rule, expected string, choices ...T) T {
	if s.err != nil {
		return ""
	}
	for _, choice := range choices {
		if rest, found := strings.CutPrefix(s.rest, string(choice)); found {
			s.rest = rest
			return choice
		}
		if strings.HasPrefix(string(choice), s.rest) {
			s.err = errIncomplete
			return ""
		}
	}
	s.err = unexpected(rule, expected, s.rest)
	return ""
}

// unexpected quotes what came instead, as far as the end of its line.
func unexpected(rule, expected, rest string) *trace.Violation {
	if end := strings.IndexAny(rest, "\r\n"); end > 0 {
		rest = rest[:end]
	}
	return trace.Broken(rule, fmt.Sprintf("%s, not %.16q", expected, rest))
}
