package term

import (
	"slices"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// Key is a message for [Canvas.OnClick] that arrives as a press of that ASCII key. Unlike a
// tea.KeyPressMsg, it costs no allocation in every frame.
type Key byte

func (k Key) press() tea.KeyPressMsg {
	press := tea.KeyPressMsg{Code: rune(k)}
	if unicode.IsPrint(press.Code) {
		press.Text = string(press.Code)
	}
	return press
}

// hotspots are the areas of a frame that can be clicked, in the order drawn.
type hotspots []hotspot

type hotspot struct {
	left, top, right, bottom int16
	msg                      tea.Msg
}

// OnClick makes a click on this canvas arrive as msg. Where areas overlap, the later one wins;
// a nil message hides the earlier ones.
func (c Canvas) OnClick(msg tea.Msg) {
	from, to := c.clip.Min, c.clip.Max
	c.sheet.hotspots = append(c.sheet.hotspots, hotspot{int16(from.X), int16(from.Y), int16(to.X), int16(to.Y), msg})
}

// clicked returns the message that a click stands for, or nil.
func (h hotspots) clicked(click tea.MouseClickMsg) tea.Msg {
	if click.Button != tea.MouseLeft {
		return nil
	}
	for _, spot := range slices.Backward(h) {
		if click.X < int(spot.left) || click.X >= int(spot.right) || click.Y < int(spot.top) || click.Y >= int(spot.bottom) {
			continue
		}
		if key, ok := spot.msg.(Key); ok {
			return key.press()
		}
		return spot.msg
	}
	return nil
}
