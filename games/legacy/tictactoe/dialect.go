package tictactoe

import "parlor/games/hall"

// dialect is what sets a family of clients apart, once [Decoder] has dealt with their spelling.
type dialect struct {
	ack     Header     // of an ACK, in both directions
	order   hall.Order // if set, it holds whatever the greeting said
	defeat  Message    // tells the client that it has lost
	reports bool       // it should claim a win and confirm a loss
	note    string     // for the transcript
}

// dialectOf knows a client by its answer to the greeting.
func dialectOf(answer Message) dialect {
	if answer.Header == Bare {
		return dialect{
			ack: Bare, order: hall.Second, defeat: Message{Verb: Defeat},
			note: `a bare ACK marks the dialect that always moves second, wants bare ACKs, and is told of a loss by "."`,
		}
	}
	return dialect{ack: NewMove, defeat: result(Me), reports: true}
}

// acknowledge returns the ACK of a move.
func (d dialect) acknowledge(move Message) Message {
	if d.ack == Bare {
		return Message{Verb: Ack}
	}
	move.Verb = Ack
	return move
}

func result(winner Party) Message { return Message{Verb: Result, Header: Winner, Party: winner} }
