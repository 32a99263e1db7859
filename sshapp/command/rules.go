package command

import (
	"fmt"
	"strings"
)

type rules struct {
	Game string `arg:"" help:"One of ${games}."`
}

func (c rules) Run(s *Session) error {
	game, err := s.Game(c.Game)
	if err != nil {
		return err
	}
	paragraphs := append([]string{game.Info.Title}, game.Info.Rules...)
	if game.Info.Notation != "" {
		paragraphs = append(paragraphs, "In plain mode: "+game.Info.Notation)
	}
	_, err = fmt.Fprintln(s.Out, strings.Join(paragraphs, "\n\n"))
	return err
}
