// Package tictactoe speaks ETTTP/1.0, the tic-tac-toe course's protocol: a codec for both
// directions, and the port that seats a client in the hall.
package tictactoe

import (
	"fmt"

	rules "parlor/games/tictactoe"
)

const (
	// loopback is what every course client calls both ends, wherever they are.
	loopback = "127.0.0.1"
	// maxMessage is the most bytes that a message may take, with the white space before it.
	maxMessage = 1024

	version = "ETTTP/1.0"
)

// Verb is a message's first word.
type Verb string

// The verbs.
const (
	Send   Verb = "SEND"
	Ack    Verb = "ACK"
	Result Verb = "RESULT"
	Defeat Verb = "." // all that a client of the bare dialect is told when it loses
)

// Header names a message's third line.
type Header string

// The headers.
const (
	Bare      Header = "" // the message is its verb and no more
	FirstMove Header = "First-Move"
	NewMove   Header = "New-Move"
	Winner    Header = "Winner"
)

// Party is who starts or who won, as the sender of a message sees it.
type Party string

// The parties.
const (
	Me   Party = "ME"
	You  Party = "YOU"
	Draw Party = "DRAW" // understood, but never to be sent: it crashes some clients
)

// Message is what either end says, whatever its spelling.
type Message struct {
	Verb   Verb
	Header Header
	Party  Party      // of FirstMove and Winner
	Cell   rules.Cell // of NewMove
}

// Bytes returns the compact spelling, the only one that every client reads.
func (m Message) Bytes() []byte {
	if m.Header == Bare {
		return []byte(m.Verb)
	}
	return fmt.Appendf(nil, "%s %s\r\nHost:%s\r\n%s:%s\r\n\r\n", m.Verb, version, loopback, m.Header, m.value())
}

// String names the message in a few words: "ACK New-Move:(1,2)".
func (m Message) String() string {
	if m.Header == Bare {
		return fmt.Sprintf("the bare %q", m.Verb)
	}
	return fmt.Sprintf("%s %s:%s", m.Verb, m.Header, m.value())
}

func (m Message) value() string {
	if m.Header == NewMove {
		return spell(m.Cell)
	}
	return string(m.Party)
}

func spell(cell rules.Cell) string { return fmt.Sprintf("(%d,%d)", cell.Row(), cell.Col()) }
