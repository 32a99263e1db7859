package dominoes

import (
	"context"
	"errors"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/games/trace"
)

const (
	// maxNonsense is how many messages in a row may be no command at all.
	maxNonsense = 200
	// After freeCommands with nothing happening at a table, each waits commandPause: a client stuck
	// in a loop then costs no more than one that types.
	freeCommands = 500
	commandPause = 20 * time.Millisecond
)

// Why the port itself hangs up, for the player to read.
var (
	errSilent   = errors.New("conexión cerrada por inactividad")
	errFlood    = errors.New("conexión cerrada: demasiados datos sin ningún comando")
	errNonsense = errors.New("conexión cerrada: demasiados comandos no válidos")
)

// session is one client's connection.
type session struct {
	voice
	port    *Port
	ear     *ear
	visitor *hall.Visitor // nameless until the login, so that notices and bans reach it
	noticed uint64        // the last line of chat looked at

	claimed  string // the name that awaits its password
	loggedIn bool
	chair    *hall.Chair  // while it waits or plays
	match    *hall.Update // while it plays: the last that the client has been told

	nonsense, commands int
	over               bool
}

func (p *Port) play(c *legacy.Conn) {
	s := &session{voice: voice{conn: c}, port: p, ear: &ear{wire: c}}
	if !s.enter("") {
		return
	}
	defer s.getUp()
	s.say(greeting)
	messages := legacy.Messages(c, s.ear.next)
	for !s.over {
		c.Flush()
		select {
		case m, open := <-messages:
			s.catchUp()
			switch {
			case m.Violation != nil:
				s.expel(m.Violation, errFlood)
			case open:
				s.hear(m.Value)
			case c.Context().Err() == nil:
				s.noteUnfinished()
				c.Trace.Note("the client hung up without SALIR")
				return
			default:
				messages = nil
			}
		case update := <-s.updates():
			s.follow(update)
		case <-s.visitor.Wake():
			s.catchUp()
			s.relayNotices()
		case <-c.Silence(s.chair == nil): // at a table, the hall keeps the clock
			s.catchUp()
			s.noteUnfinished()
			c.NoteSilence(s.expected())
			s.end(errSilent)
		case <-c.Done():
			s.catchUp()
			s.relayNotices()
			s.end(context.Cause(c.Context()))
		}
	}
}

// enter goes into the hall under a name, or else ends the session.
func (s *session) enter(name string) bool {
	visitor, err := s.conn.Enter(name)
	if err != nil {
		s.end(err)
		return false
	}
	s.visitor = visitor
	return true
}

func (s *session) end(why error) {
	s.dismiss(why)
	s.over = true
}

func (s *session) expel(broken *trace.Violation, why error) {
	s.conn.Trace.Refused(nil, broken)
	s.end(why)
}

// catchUp learns the client's framing, and tells it what has happened at its table.
func (s *session) catchUp() {
	if framing := Framing(s.ear.framing.Load()); framing != s.framing {
		s.framing = framing
		s.conn.Trace.Note("the client's framing: " + framing.String() + "; its line ends and padding are not shown")
	}
	for len(s.updates()) > 0 {
		s.follow(<-s.updates())
	}
}

func (s *session) relayNotices() {
	for _, line := range s.visitor.ChatSince(nil, s.noticed) {
		if s.noticed = line.Seq; line.Notice() {
			s.inform(line.Text)
		}
	}
}

// hear answers one message.
func (s *session) hear(message heard) {
	if s.commands++; s.commands > freeCommands {
		gate.Sleep(s.conn.Context(), commandPause)
	}
	command, err := ParseCommand(message.Text)
	if s.nonsense++; err == nil {
		s.nonsense = 0
	}
	asked := request{command, message, err}
	switch {
	case s.nonsense > maxNonsense:
		s.expel(&trace.Violation{Rule: "200 messages in a row were not commands", Expected: s.expected()}, errNonsense)
	case message.TooLong:
		s.refuse(asked, badFormat, "a command has at most 250 bytes before its LF or NUL", "a shorter command; the rest of this one is ignored")
	case errors.Is(err, ErrKeyword):
		s.refuseUnknown(asked)
	case err != nil && (command.Keyword != Place || message.Text == string(Place)): // a tile is read only on turn
		s.refuseFormat(asked)
	default:
		s.obey(asked)
	}
	if message.unpadded && command.Keyword != Quit {
		s.conn.Trace.Warn(&trace.Violation{
			Rule:     "a command that ends in NUL is a record, and whatever follows it up to byte 100 is dropped as padding, even the next command",
			Expected: "the whole buffer of 100 or 250 bytes in one send, or the text and an LF with no NUL",
		})
	}
}

func (s *session) obey(r request) {
	switch r.Keyword {
	case User, Password, Register:
		s.identify(r)
	case Start:
		s.sit(r)
	case Place, Draw, Pass:
		s.move(r)
	case Help:
		s.accept(r)
		s.say(helpHeading)
		for _, keyword := range s.choices() {
			s.say(Reply("\t" + keyword.usage()))
		}
	case Quit:
		s.accept(r)
		s.abandon()
		s.conn.Trace.Finish()
		s.say(s.framing.variant().goodbye...)
		s.over = true
	}
}

// choices returns the commands that make sense now.
func (s *session) choices() []Keyword {
	switch {
	case !s.loggedIn:
		return []Keyword{User, Password, Register, Help, Quit}
	case s.chair == nil:
		return []Keyword{Start, Help, Quit}
	case s.match != nil && s.match.Due():
		return []Keyword{Place, Pass, Draw, Help, Quit}
	}
	return []Keyword{Help, Quit}
}
