package tictactoe

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"parlor/games"
	"parlor/games/hall"
	rules "parlor/games/tictactoe"
	"parlor/games/trace"
)

const (
	ruleTurns    = "the players move in turn, and send nothing but ACKs in between"
	expectedMove = "SEND New-Move:(row,column)"
)

// session is one client's match.
type session struct {
	*peer
	chair   *hall.Chair
	greeted bool
	onTurn  bool        // by what the client has been told; the table may be ahead of that
	view    *rules.View // nil until the deal
	early   *Message    // an opening move, made while the opponent was still being greeted
}

func (s *session) run() {
	var err error
	for err == nil {
		err = s.step()
	}
	if !errors.Is(err, errDone) {
		_ = s.chair.Resign() // before the deal and after the end there is nothing to forfeit
	}
}

func (s *session) step() error {
	switch message, update, err := s.wait(s.chair.Updates(), s.Silence(s.onTurn && s.view != nil)); {
	case err != nil:
		return err
	case update != nil:
		return s.follow(update)
	case message != nil:
		return s.take(*message)
	}
	s.notePending()
	s.NoteSilence(expectedMove)
	return errors.New("the client fell silent")
}

// follow tells the client what has happened at the table.
func (s *session) follow(update *hall.Update) error {
	if update.Phase == hall.Greeting {
		if update.Asking != update.Seat || s.greeted { // after a change of opponent it may be asked twice
			return nil
		}
		return s.greet(update.Seat)
	}
	if view, dealt := update.View.(rules.View); dealt {
		if s.view == nil {
			s.Trace.Note(fmt.Sprintf("match %d: the client plays %s against %s", update.ID, view.Mark, update.Names()[update.Seat.Other()]))
		}
		s.view = &view
	}
	if update.Moved && s.view.Last.Seat != update.Seat {
		if err := s.relay(s.view.Last.Cell); err != nil {
			return err
		}
	}
	if update.Phase == hall.Over {
		s.conclude(update)
		return errDone
	}
	if move := s.early; move != nil {
		s.early = nil
		return s.play(*move)
	}
	return nil
}

func (s *session) greet(seat games.Seat) error {
	greeting, order := Message{Verb: Send, Header: FirstMove, Party: You}, hall.First
	if seat != 0 {
		greeting.Party, order = Me, hall.Second
	}
	answer, err := s.ask(greeting, "ACK First-Move")
	if err != nil {
		return err
	}
	// Clients disagree on whether its value is echoed or flipped, so that says nothing.
	if answer.Header != FirstMove && answer.Header != Bare {
		s.Trace.Warn(trace.Broken("an ACK repeats the header that it answers", fmt.Sprintf("ACK First-Move, not %s", answer)))
	}
	if s.dialect = dialectOf(answer); s.dialect.note != "" {
		s.Trace.Note(s.dialect.note)
	}
	order = cmp.Or(s.dialect.order, order)
	s.greeted, s.onTurn = true, order == hall.First
	_ = s.chair.Greeted(order) // if the table has ended, the next update says so
	return nil
}

// relay passes on the opponent's move.
func (s *session) relay(cell rules.Cell) error {
	if message, err := s.hear(s.pause()); err != nil {
		return err
	} else if message != nil {
		return s.take(*message)
	}
	move := Message{Verb: Send, Header: NewMove, Cell: cell}
	wanted := s.dialect.acknowledge(move)
	answer, err := s.ask(move, wanted.String())
	if err != nil {
		return err
	}
	if answer != wanted {
		s.Trace.Warn(trace.Broken("an ACK repeats the move that it answers", fmt.Sprintf("%s, not %s", wanted, answer)))
	}
	s.onTurn = true
	return nil
}

// take deals with a message that nothing has asked for, which only a move may be.
func (s *session) take(message Message) error {
	switch {
	case !s.greeted:
		return s.refuse("the server speaks first", fmt.Sprintf("silence until its SEND First-Move, not %s", message))
	case message.Header == Winner:
		return s.refuse("a result follows only a move that completes a line", fmt.Sprintf("play to go on, not %s", message))
	case !s.onTurn:
		return s.refuse(ruleTurns, fmt.Sprintf("silence until the opponent has moved, not %s", message))
	case message.Verb != Send || message.Header != NewMove:
		return s.refuse(ruleTurns, fmt.Sprintf("%s, not %s", expectedMove, message))
	}
	s.onTurn = false
	if s.view == nil {
		s.early = &message
		return nil
	}
	return s.play(message)
}

func (s *session) play(move Message) error {
	switch err := s.chair.Play(rules.Place(move.Cell)); {
	case errors.Is(err, games.ErrOver), errors.Is(err, hall.ErrClosing):
		return nil // the next update says why
	case err != nil:
		return s.refuse("a move marks an empty cell", fmt.Sprintf("one of %s, not %s", emptyCells(s.view.Cells), spell(move.Cell)))
	}
	// Some clients show their win on the ACK alone, so it waits until the result is saved.
	update := <-s.chair.Updates()
	s.say(s.dialect.acknowledge(move))
	return s.follow(update)
}

func emptyCells(board rules.Board) string {
	var cells []string
	for cell, mark := range board {
		if mark == rules.Empty {
			cells = append(cells, spell(rules.Cell(cell)))
		}
	}
	return strings.Join(cells, " ")
}
