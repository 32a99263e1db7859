package plain

import (
	"parlor/games"
	"parlor/games/hall"
)

// Replay tells a finished match from its deal to its result.
func (c *Console) Replay(replay *hall.Replay) error {
	game, err := c.Visitor.Hall().Game(replay.Match.Game)
	if err != nil {
		return err
	}
	c.send(startMessage(replay.Match.ID, new(game.Info()), replay.Names, games.Nobody))
	for i, view := range replay.Views {
		c.send(message{Type: "move", Number: i, Text: view.Tell(replay.Names), View: view})
	}
	last := replay.Views[len(replay.Views)-1]
	c.send(resultMessage(&replay.Result, replay.Names, replay.Seat, last), last.Sketch(replay.Names)...)
	return c.err
}
