package tictactoe

import (
	"errors"
	"fmt"
	"time"

	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/games/trace"
)

// ackTime is generous: a client acknowledges by itself, but may first have to open its window.
const ackTime = 10 * time.Second

// errDone ends a connection that needs no forfeit: the client has gone, or the match or the server has.
var errDone = errors.New("the connection is done")

// peer is the conversation with one client: pacing, acknowledgements and the transcript.
type peer struct {
	*legacy.Conn
	dialect  dialect
	decoder  *Decoder
	messages <-chan legacy.Message[Received]
	pace     time.Duration
	wroteAt  time.Time
}

func newPeer(c *legacy.Conn, pace time.Duration) *peer {
	decoder := NewDecoder(c)
	return &peer{Conn: c, decoder: decoder, messages: legacy.Messages(c, decoder.Next), pace: pace}
}

// wait returns a message or an update, whichever comes first, or neither if time is up before
// them. The error is errDone, or a violation that is already in the transcript.
func (p *peer) wait(updates <-chan *hall.Update, timeUp <-chan time.Time) (*Message, *hall.Update, error) {
	select {
	case m, open := <-p.messages:
		if !open {
			return nil, nil, errDone
		}
		if m.Violation != nil {
			p.Trace.Refused([]byte(m.Value.Raw), m.Violation)
			return nil, nil, m.Violation
		}
		p.Trace.Received([]byte(m.Value.Raw), explain(m.Value.Message, "the client", "the opponent"))
		for _, quirk := range m.Value.Quirks {
			p.Trace.Warn(quirk)
		}
		return &m.Value.Message, nil, nil
	case update := <-updates:
		return nil, update, nil
	case <-timeUp:
		return nil, nil, nil
	case <-p.Done():
		return nil, nil, errDone
	}
}

// hear returns the client's next message, or nil if none comes in time.
func (p *peer) hear(within time.Duration) (*Message, error) {
	message, _, err := p.wait(nil, time.After(within))
	return message, err
}

// pause is how much longer the next message has to wait, unless it is an ACK.
func (p *peer) pause() time.Duration { return time.Until(p.wroteAt.Add(p.pace)) }

func (p *peer) say(message Message) {
	p.Send(message.Bytes(), explain(message, "the opponent", "the client"))
	p.wroteAt = time.Now()
}

// ask sends a message and returns the client's ACK, whatever that holds.
func (p *peer) ask(message Message, wanted string) (Message, error) {
	const rule = "every SEND is answered with an ACK, at once and before anything else"
	p.say(message)
	switch answer, err := p.hear(ackTime); {
	case err != nil:
		return Message{}, err
	case answer == nil:
		p.notePending()
		return Message{}, p.refuse(rule, fmt.Sprintf("%s within %s", wanted, ackTime))
	case answer.Verb != Ack:
		return Message{}, p.refuse(rule, fmt.Sprintf("%s, not %s", wanted, answer))
	default:
		p.NoReply()
		return *answer, nil
	}
}

// refuse records a violation that is not one of spelling, and returns it.
func (p *peer) refuse(rule, expected string) *trace.Violation {
	violation := trace.Broken(rule, expected)
	p.Trace.Refused(nil, violation)
	return violation
}

// notePending shows a message that the client began and never finished.
func (p *peer) notePending() {
	if pending := p.decoder.Pending(); pending != "" {
		p.Trace.Received([]byte(pending), "an unfinished message: it needs a verb, Host and one more header with its value")
	}
}

// explain says what a message means. To its client, the server speaks for the opponent.
func explain(m Message, sender, receiver string) string {
	party := map[Party]string{Me: sender, You: receiver, Draw: "nobody"}[m.Party]
	switch {
	case m.Verb == Defeat:
		return sender + " has won"
	case m.Verb == Ack && m.Header == NewMove:
		return "acknowledges the move " + spell(m.Cell)
	case m.Verb == Ack && m.Header == FirstMove:
		return "acknowledges the greeting"
	case m.Verb == Ack:
		return "acknowledges the last message"
	case m.Header == FirstMove:
		return "greeting: " + party + " moves first"
	case m.Header == Winner:
		return "result: " + party + " has won"
	}
	return fmt.Sprintf("%s marks row %d, column %d", sender, m.Cell.Row(), m.Cell.Col())
}
