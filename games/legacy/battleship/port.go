package battleship

import (
	"context"
	"time"

	"parlor/games"
	rules "parlor/games/battleship"
	"parlor/games/hall"
	"parlor/games/legacy"
	"parlor/games/trace"
	"parlor/store"
)

const (
	game = "battleship"

	// nobody is the winner of an annulled match, since a client cannot end without one.
	nobody = "nadie (partida anulada)"
	// corner is always water in a fleet that the course's client placed.
	corner = rules.Cell(rules.Size*rules.Size - 1)
)

// New returns the battleship port.
func New() legacy.Protocol {
	return legacy.Protocol{Game: game, Explain: explain, Play: func(c *legacy.Conn) { (&client{Conn: c}).play() }}
}

// stage is where a client is in the protocol, going by the lines that it has sent and been sent.
// It reads only the line that its stage calls for, and any other kills it.
type stage int

const (
	naming stage = iota
	awaitingOpponent
	shooting
	awaitingAnswer
	awaitingShot
	answering
	awaitingWinner
	gone
)

// client is one connection, and so one match.
type client struct {
	*legacy.Conn
	stage   stage
	chair   *hall.Chair
	updates <-chan *hall.Update // nil until it sits, and once the match is over
	line    []byte              // reused for each line sent

	seat     games.Seat
	names    games.Names // for the wire
	placing  bool        // the opponent has yet to say that its fleet is ready
	held     games.Move  // a first shot that waits for that
	mayRetry bool        // its last line was one that a stray click can follow
	winner   string      // set once the match is over, though the client may not know yet
	excused  bool        // the match ended early, through no fault of the client
}

func (c *client) play() {
	lines, done := legacy.Messages(c.Conn, NewDecoder(c).Next), c.Done()
	for c.stage != gone {
		select {
		case line, open := <-lines:
			if !open {
				c.hungUp()
				return
			}
			c.receive(line.Value, line.Violation)
		case update := <-c.updates:
			c.relay(update)
		case <-c.Silence(c.stage.due() != nil):
			c.NoteSilence(c.stage.expected())
			// That makes the decoder give up half a line, which is often the reason, and then stop.
			_ = c.SetReadDeadline(time.Now())
		case <-done:
			done = nil
			c.dismissed()
		}
		if c.winner != "" {
			c.windUp()
		}
		c.Flush()
	}
}

func (c *client) send(m Message, next stage) {
	c.line, c.stage = m.Append(c.line[:0]), next
	c.Queue(c.line, "")
}

func (c *client) sit(name string) {
	c.stage = gone
	visitor, err := c.Enter(name)
	if err != nil {
		return
	}
	request := c.Request()
	request.Blind = true
	if c.chair, err = visitor.Sit(request); err != nil {
		c.Trace.CutShort(err.Error())
		return
	}
	c.stage, c.updates = awaitingOpponent, c.chair.Updates()
}

// move plays for the client. Its stage says that it is due, so the table refuses only when the match
// has ended, and the news of that is on its way.
func (c *client) move(move games.Move) {
	switch {
	case c.winner != "":
	case c.placing:
		c.held = move
	default:
		_ = c.chair.Play(move)
	}
}

// relay tells the client what happened at the table.
func (c *client) relay(update *hall.Update) {
	view, dealt := update.View.(rules.View)
	if !dealt {
		c.Trace.CutShort("no opponent came: " + update.Result.Reason)
		c.stage = gone
		return
	}
	if c.stage == awaitingOpponent {
		c.introduce(update)
	}
	if c.placing = view.Phase == rules.Placing; !c.placing && c.held != "" {
		c.move(c.held)
		c.held = ""
	}
	if update.Moved {
		c.tell(view.Last)
	}
	if update.Phase == hall.Over {
		c.conclude(update)
	}
}

func (c *client) introduce(update *hall.Update) {
	c.seat = update.Seat
	for _, seat := range [...]games.Seat{c.seat, c.seat.Other()} {
		player := update.Players[seat].Player
		c.names[seat] = player.GivenName()
		record := c.record(player)
		c.send(Message{Keyword: Info, Name: c.names[seat], Won: record.Won, Lost: record.Lost}, awaitingOpponent)
	}
	if c.seat == 0 {
		c.send(Message{Keyword: First}, shooting)
	} else {
		c.send(Message{Keyword: Second}, awaitingShot)
	}
}

// record is read when the match starts, since another connection of that name may have finished one during the wait.
func (c *client) record(player store.Player) store.Record {
	if player.ID == "" {
		return store.Record{}
	}
	standing, err := c.Hall.Store().Standing(player.ID, game)
	if err != nil {
		c.Log.Error("standing not read", "port", game, "error", err)
	}
	return standing.People
}

func (c *client) tell(event rules.Event) {
	switch own := event.Seat == c.seat; {
	case !own && event.Type == rules.Fired:
		c.send(Message{Keyword: Shot, Cell: event.Shot.Cell}, answering)
	case !own && event.Type == rules.Lied:
		c.Trace.Refused(nil, Impossible(event))
	case own && event.Type == rules.Landed:
		if event.Repeat {
			c.Trace.Warn(trace.Broken("a client does not shoot at a cell twice", "a cell not shot before; this one did no damage and cost the turn"))
		}
		next := awaitingShot
		if event.Shot.Result == rules.LastSunk {
			next = awaitingWinner
		}
		c.send(AnswerMessage(event.Shot.Answer), next)
	}
}

func (c *client) conclude(update *hall.Update) {
	result := update.Result
	c.excused = result.Winner != c.seat.Other()
	if result.Early && !c.excused && c.stage == answering {
		c.Trace.Refused(nil, trace.Broken("a client answers each shot at once, by itself", c.stage.expected()+", with a line end, flushed"))
	}
	c.Trace.Note(result.Tell(update.Names(), games.Nobody))
	if result.Unsaved {
		c.Trace.Note("the result could not be saved")
	}
	if result.Annulled {
		c.decide(nobody)
	} else {
		c.decide(c.names[result.Winner])
	}
}

// dismissed takes the client from the table at a shutdown, kick or ban.
func (c *client) dismissed() {
	for len(c.updates) > 0 && c.stage != gone {
		c.relay(<-c.updates)
	}
	switch {
	case c.stage <= awaitingOpponent:
		c.stage = gone
	case c.stage != gone && c.winner == "":
		c.Trace.Note(context.Cause(c.Context()).Error())
		c.decide(c.names[c.seat.Other()])
	}
}

func (c *client) decide(winner string) {
	c.winner, c.updates = winner, nil
	c.Leave()
	if c.stage != awaitingWinner {
		c.Trace.Note("the protocol has no early end, so the client's next shot is answered FIN_JUEGO, whoever won")
	}
}

// windUp leads the client from any stage to the one in which it can be told the winner.
func (c *client) windUp() {
	switch c.stage {
	case awaitingShot:
		c.send(Message{Keyword: Shot, Cell: corner}, answering)
	case awaitingAnswer:
		c.send(Message{Keyword: End}, awaitingWinner)
		fallthrough
	case awaitingWinner:
		c.send(Message{Keyword: Winner, Name: c.winner}, gone)
		c.Trace.Finish()
	}
}

func (c *client) hungUp() {
	switch {
	case c.Context().Err() != nil: // the listener says why
	case c.excused:
		c.Trace.CutShort("the connection ended before the client could be told the winner")
	default:
		c.Trace.Note("the connection ended; expected " + c.stage.expected())
	}
}
