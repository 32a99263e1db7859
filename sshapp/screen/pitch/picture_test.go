package pitch

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

type canvas = term.Canvas

// drawing is a model that only draws.
type drawing func(canvas)

func (drawing) Update(tea.Msg) tea.Cmd { return nil }
func (d drawing) Draw(c canvas)        { d(c) }

func show(t *testing.T, width, height int, draw drawing) *termtest.Screen {
	return termtest.Start(t, width, height, look.Palette(), nil, draw)
}
