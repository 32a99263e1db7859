package dominoes

import (
	"math/rand/v2"
	"slices"

	"parlor/games"
)

// rollouts is how many games the hard bot plays out for one move, shared among its options.
const rollouts = 3000

// Bot picks a move. Easy lays any tile that fits, normal follows rules of thumb, and hard plays
// each option out against many guesses at the hidden tiles.
func (Game) Bot(seen games.View, level games.Level, random *rand.Rand) games.Move {
	view := seen.(View)
	options := view.options()
	switch {
	case len(options) == 0:
		return view.forced()
	case len(options) == 1 || level == games.Easy:
		return options[random.IntN(len(options))].move()
	}
	var scores []int
	if level == games.Hard {
		scores = playOut(view, options, random)
	} else {
		scores = rate(view, options)
	}
	return options[slices.Index(scores, slices.Max(scores))].move()
}

// rate scores each option by rules of thumb, and likes ends that the opponent has shown it lacks.
func rate(view View, options []option) []int {
	hand, rival := setOf(view.Hand()...), view.Players[view.Seat.Other()]
	scores := make([]int, len(options))
	for i, option := range options {
		lacking := rival.Lacks[option.leaves.Left] + rival.Lacks[option.leaves.Right]
		scores[i] = merit(hand, option.tile, option.leaves) + 8*lacking/rival.Held
	}
	return scores
}

// merit is the rules of thumb: shed doubles and pips, and leave ends that the rest of the hand fits.
func merit(hand tileSet, tile Tile, leaves Ends) int {
	score := tile.Pips() + 8*leaves.playable(hand&^tile.bit()).len()
	if tile.Double() {
		score += 16
	}
	return score
}

// playOut scores each option by wins less losses. All options meet the same guesses, so that luck cancels out.
func playOut(view View, options []option, random *rand.Rand) []int {
	scores := make([]int, len(options))
	buffer := make([]Tile, 0, pileSize)
	for range rollouts / len(options) {
		guess := imagine(&view, buffer, random)
		for i, option := range options {
			game := guess
			game.lay(option.tile, option.leaves)
			switch game.finish() {
			case view.Seat:
				scores[i]++
			case view.Seat.Other():
				scores[i]--
			}
		}
	}
	return scores
}

// imagine deals the unseen tiles in a way that agrees with the view, keeping the pile in buffer.
// The opponent's oldest tiles are the best known, so choosing them first never leads to a dead end.
func imagine(view *View, buffer []Tile, random *rand.Rand) position {
	guess := position{ends: view.Ends, turn: view.Seat}
	guess.hands[view.Seat] = setOf(view.Players[view.Seat].Hand...)
	unseen := fullSet &^ guess.hands[view.Seat] &^ setOf(view.Chain...)
	rival := &view.Players[view.Seat.Other()]
	for place := range rival.Held {
		possible := unseen &^ rival.Lacks.ruledOut(place)
		tile := possible.nth(random.IntN(possible.len())).bit()
		guess.hands[view.Seat.Other()] |= tile
		unseen &^= tile
	}
	guess.pile = shuffled(buffer, unseen, random)
	return guess
}

// finish plays both sides by rules of thumb, and returns the winner.
func (p *position) finish() games.Seat {
	for {
		switch winner, over := p.result(); {
		case over:
			return winner
		case p.playable() != 0:
			p.layBest()
		case len(p.pile) > 0:
			p.draw()
		default:
			p.pass()
		}
	}
}

func (p *position) layBest() {
	var best option
	hand, most := p.hands[p.turn], -1
	for _, value := range [...]int{p.ends.Left, p.ends.Right} {
		for tile := range (hand & suit(value)).all() {
			leaves := p.ends.after(tile, value)
			if score := merit(hand, tile, leaves); score > most {
				best.tile, best.leaves, most = tile, leaves, score
			}
		}
	}
	p.lay(best.tile, best.leaves)
}
