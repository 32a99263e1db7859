package dominoes

import (
	"errors"
	"fmt"

	"parlor/games"
	rules "parlor/games/dominoes"
	"parlor/games/hall"
	"parlor/store"
)

// sit answers INICIAR-PARTIDA.
func (s *session) sit(r request) {
	switch {
	case !s.loggedIn:
		s.refuse(r, notIn, "a client logs in before it asks for a game", s.expected())
		return
	case s.match != nil:
		s.refuse(r, alreadyPlaying, "a client plays one game at a time", s.expected())
		return
	case s.chair != nil:
		s.refuse(r, alreadyWaiting, "a client asks for a game once, and then waits", s.expected())
		return
	}
	wish := s.conn.Request()
	wish.Annuls = true
	chair, waits, err := s.port.tables.sit(s.visitor, wish)
	switch {
	case errors.Is(err, errTooManyGames):
		s.accept(r)
		s.say(tooManyGames)
	case err != nil:
		s.fail(r, tooManyGames, err)
	default:
		s.accept(r)
		if s.chair = chair; waits {
			s.say(queued)
		}
		s.catchUp()
	}
}

func (s *session) getUp() {
	if s.chair != nil {
		s.port.tables.leave(s.chair)
		s.chair, s.match = nil, nil
	}
}

// abandon leaves the queue or the match, and says what that meant.
func (s *session) abandon() {
	if s.match != nil {
		if kind := s.match.Players[s.match.Seat.Other()].Kind; kind == store.KindWalkIn || kind == store.KindBot {
			s.say(annulled)
		} else {
			s.say(youForfeit)
		}
	}
	s.getUp()
}

// updates is nil away from a table.
func (s *session) updates() <-chan *hall.Update {
	if s.chair == nil {
		return nil
	}
	return s.chair.Updates()
}

// move answers COLOCAR-FICHA, ROBAR-FICHA and PASO-TURNO.
func (s *session) move(r request) {
	switch {
	case s.match == nil:
		s.refuse(r, notPlaying, "moves come after "+string(started)+" and before the result", s.expected())
		return
	case !s.match.Due():
		s.refuse(r, notYourTurn, "a client moves only on its turn", s.expected())
		return
	case r.malformed != nil:
		s.refuseFormat(r)
		return
	}
	switch err := s.chair.Play(r.move()); {
	case err == nil:
		s.accept(r)
		s.await()
	case errors.Is(err, games.ErrOver): // the result is on its way
		s.accept(r)
		s.await()
		s.say(notPlaying)
	default:
		s.refuseMove(r, err)
	}
}

func (c Command) move() games.Move {
	switch c.Keyword {
	case Draw:
		return rules.Draw
	case Pass:
		return rules.Pass
	default:
		return rules.Place(c.Tile, c.End)
	}
}

// await follows the next update, which is there already unless it ends the match and is being saved.
func (s *session) await() {
	select {
	case update := <-s.updates():
		s.follow(update)
	case <-s.conn.Done():
	}
}

func (s *session) refuseMove(r request, err error) {
	view := s.match.View.(rules.View)
	switch {
	case errors.Is(err, rules.ErrNotHeld):
		s.refuse(r, notHeld, "the tile is not in the hand, which is "+string(listTiles(handWord, view.Hand()...)), s.expected())
	case errors.Is(err, rules.ErrNoFit):
		s.refuse(r, noFit, fmt.Sprintf("a tile shows the value of the end that it touches: %d at izquierda, %d at derecha", view.Ends.Left, view.Ends.Right), s.expected())
	case errors.Is(err, rules.ErrNeedlessDraw):
		s.refuse(r, noNeedDraw, "a player draws only when no tile fits", s.expected())
	case errors.Is(err, rules.ErrNeedlessPass):
		s.refuse(r, noNeedPass, "a player passes only when no tile fits", s.expected())
	case errors.Is(err, rules.ErrPileEmpty):
		s.refuse(r, pileEmpty, "nothing can be drawn from an empty pile", s.expected())
	case errors.Is(err, rules.ErrMustDraw):
		s.refuse(r, mustDraw, fmt.Sprintf("a player passes only once the pile is empty, and it has %d left", view.Pile), s.expected())
	default:
		s.fail(r, notPlaying, err)
	}
}

// follow tells the client what has happened at its table.
func (s *session) follow(update *hall.Update) {
	s.commands = 0
	view, dealt := update.View.(rules.View)
	switch {
	case !dealt:
	case s.match == nil:
		s.say(started, against(update.Players[update.Seat.Other()].Name),
			listTiles(handWord, view.Players[update.Seat].Dealt...), listTiles(boardWord, view.Chain...))
	case update.Moved && view.Last.Action == rules.Placed:
		s.say(listTiles(boardWord, view.Chain...))
	case update.Moved && view.Last.Action == rules.Drew && view.Last.Seat == update.Seat:
		s.say(listTiles(drawnWord, *view.Last.Tile))
	}
	switch {
	case update.Phase == hall.Over:
		s.tellResult(update)
		s.getUp()
		return
	case !dealt:
		return
	case view.Last.Action == rules.Drew: // the turn stays
	case update.Due(): // the prompt comes last: client B takes no keys after FICHAS
		s.say(listTiles(handWord, view.Hand()...), yourTurn)
	default:
		s.say(theirTurn)
	}
	s.match = update
}

func (s *session) tellResult(update *hall.Update) {
	result := update.Result
	s.conn.Trace.Note(result.Tell(update.Names(), update.Seat))
	if result.Unsaved {
		s.say(notSaved)
	}
	switch {
	case result.Annulled:
		s.say(annulled)
	case result.Winner == games.Nobody:
		s.say(tied)
	default:
		if result.Early {
			s.inform(update.Players[result.Winner.Other()].Name + " " + forfeited(result.Reason))
		}
		if result.Winner == update.Seat {
			s.say(youWon)
		}
		s.say(wonBy(update.Players[result.Winner].Name))
	}
}

// forfeited says in Spanish why the hall gave a match away.
func forfeited(reason string) string {
	switch reason {
	case hall.ReasonResigned:
		return "se ha rendido"
	case hall.ReasonTime:
		return "ha agotado su tiempo"
	}
	return "ha abandonado la partida"
}
