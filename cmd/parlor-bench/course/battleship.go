package course

import (
	"math/rand/v2"
	"slices"
	"time"

	"parlor/games"
	rules "parlor/games/battleship"
	wire "parlor/games/legacy/battleship"
)

// misses is how often each player shoots at water. It gives a match about as long as one between good players.
const misses = 28

type battleship struct {
	table
	seas [2]sea
}

// sea is a client's fleet, and the shots that it has taken and will take.
type sea struct {
	fleet  rules.Fleet
	taken  []rules.Shot
	coming []rules.Cell
}

func newSea(random *rand.Rand) sea {
	s := sea{fleet: rules.RandomFleet(random)}
	for _, ship := range s.fleet {
		s.coming = slices.AppendSeq(s.coming, ship.Cells())
	}
	for shots := len(s.coming) + misses; len(s.coming) < shots; {
		if cell := rules.Cell(random.IntN(rules.Size * rules.Size)); !slices.Contains(s.coming, cell) {
			s.coming = append(s.coming, cell)
		}
	}
	random.Shuffle(len(s.coming), func(i, j int) { s.coming[i], s.coming[j] = s.coming[j], s.coming[i] })
	return s
}

// Battleship starts a match between two new clients. Nobody else may be waiting for one.
func (p *Port) Battleship(names games.Names) (Match, error) {
	b, random := &battleship{table: table{names: names}}, rand.New(rand.NewPCG(rand.Uint64(), 0))
	for seat, name := range names {
		b.clients[seat], b.seas[seat] = p.dial(), newSea(random)
		b.clients[seat].send(line(wire.Message{Keyword: wire.Player, Name: name}))
	}
	for seat, c := range b.clients {
		if c.await(string(wire.First), string(wire.Second)) == string(wire.First) {
			b.turn = games.Seat(seat)
		}
	}
	return b, b.err()
}

func line(message wire.Message) string {
	text := message.Append(nil)
	return string(text[:len(text)-1])
}

// Move times a shot until its answer. The other client gives that, so it is two passes through the server.
func (b *battleship) Move() (time.Duration, error) {
	if b.over {
		return 0, nil
	}
	shooter, target, sea := b.clients[b.turn], b.clients[b.turn.Other()], &b.seas[b.turn.Other()]
	cell := sea.coming[len(sea.taken)]
	answer := sea.fleet.Answer(cell, sea.taken)
	sea.taken, b.turn = append(sea.taken, rules.Shot{Cell: cell, Answer: answer}), b.turn.Other()
	shot, reply := line(wire.Message{Keyword: wire.Shot, Cell: cell}), line(wire.AnswerMessage(answer))

	start := time.Now()
	shooter.send(shot)
	target.await(shot)
	target.send(reply)
	shooter.await(reply)
	took := time.Since(start)
	if answer.Result != rules.LastSunk {
		return took, b.err()
	}
	told := [2]string{b.clients[0].await(string(wire.Winner)), b.clients[1].await(string(wire.Winner))}
	return took, b.end(told, "", func(name string) string { return line(wire.Message{Keyword: wire.Winner, Name: name}) })
}
