// Package dominoes is the draw game for two players with a double-six set, and its bots.
//
// Each player has seven tiles and fourteen lie in the pile. The opening tile is laid without a
// move. From then on a player lays a tile that fits, draws until one does, or passes once the pile
// is empty. An empty hand wins, and a blocked game goes to the hand with fewer pips.
package dominoes

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"parlor/games"
)

// Game is dominoes.
type Game struct{}

// Deal is a set-up: every tile of the set once. [games.NewSetup] encodes it.
type Deal struct {
	Hands [2][]Tile `json:"hands"`
	Pile  []Tile    `json:"pile"` // in the order of drawing
}

// Info describes the game.
func (Game) Info() games.Info {
	return games.Info{
		Name:  "dominoes",
		Title: "Dominoes",
		Blurb: "Match the ends and empty your hand first.",
		Rules: []string{
			"Each player takes seven tiles of a double-six set, and fourteen stay in the pile. " +
				"The highest double in either hand opens the chain, or else the tile with the highest half. " +
				"It is laid for you, and the other player moves first.",
			"On your turn, lay a tile against an end of the chain that shows the same number. " +
				"If none fits, draw until one does. If the pile runs out, pass.",
			"Lay your last tile to win. If the pile is empty and nobody can play, the game is blocked: " +
				"the hand with fewer pips wins, and equal pips are a draw.",
		},
		Notation: `Type a tile, such as "6-2", with "left" or "right" if the end matters; or "draw" or "pass".`,
	}
}

// Deal shuffles the set.
func (Game) Deal(_ games.Terms, random *rand.Rand) games.Setup {
	tiles := shuffled(make([]Tile, 0, setSize), fullSet, random)
	return games.NewSetup(Deal{
		Hands: [2][]Tile{tiles[:handSize], tiles[handSize : 2*handSize]},
		Pile:  tiles[2*handSize:],
	})
}

// Start lays the opening tile.
func (Game) Start(setup games.Setup) (games.Match, error) {
	var deal Deal
	if err := json.Unmarshal(setup, &deal); err != nil {
		return nil, fmt.Errorf("dominoes set-up: %w", err)
	}
	if err := deal.check(); err != nil {
		return nil, fmt.Errorf("dominoes set-up: %w", err)
	}
	for _, tiles := range [][]Tile{deal.Hands[0], deal.Hands[1], deal.Pile} {
		for i, tile := range tiles {
			tiles[i] = tile.HighFirst()
		}
	}
	return open(deal), nil
}

func (d Deal) check() error {
	if len(d.Hands[0]) != handSize || len(d.Hands[1]) != handSize || len(d.Pile) != pileSize {
		return errors.New("each hand needs 7 tiles and the pile 14")
	}
	var seen tileSet
	for _, tile := range slices.Concat(d.Hands[0], d.Hands[1], d.Pile) {
		if !tile.valid() {
			return fmt.Errorf("%d-%d is not in a double-six set", tile[0], tile[1])
		}
		if seen.has(tile) {
			return fmt.Errorf("%s is dealt twice", tile)
		}
		seen |= tile.bit()
	}
	return nil
}

// shuffled returns the tiles of set in random order, in the memory of buffer.
func shuffled(buffer []Tile, set tileSet, random *rand.Rand) []Tile {
	tiles := slices.AppendSeq(buffer[:0], set.all())
	random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	return tiles
}
