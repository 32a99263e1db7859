package board

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/hangman"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// letter counts from 0 for a. It is also the message for a click on the alphabet.
type letter int

const (
	letters       = 26
	lettersPerRow = 9
	letterRows    = 3
)

func letterOf(guess games.Move) (letter, bool) {
	if len(guess) != 1 || guess[0] < 'a' || guess[0] > 'z' {
		return 0, false
	}
	return letter(guess[0] - 'a'), true
}

func (l letter) capital() rune { return 'A' + rune(l) }

type hangmanBoard struct {
	cursor letter
	again  bool // the player has just chosen a letter that was tried before
}

// NewHangman returns a board for hangman.
func NewHangman() Board { return &hangmanBoard{} }

func (b *hangmanBoard) Hints(scene Scene) []look.Hint {
	if !scene.Due() {
		return nil
	}
	return []look.Hint{{Key: "a-z", Does: "guess"}, {Key: "←↑↓→", Does: "choose"}, {Key: "enter", Does: "guess it"}}
}

func (b *hangmanBoard) Update(msg tea.Msg, scene Scene) (games.Move, bool) {
	if !scene.Playing {
		return "", false
	}
	key := look.Key(msg)
	chosen, ok := msg.(letter)
	if r, size := utf8.DecodeRuneInString(key); size == len(key) && unicode.IsLetter(r) {
		if chosen, ok = letterOf(games.Move(unicode.ToLower(r))); !ok {
			return games.Move(key), true // for the rules to say which letters there are
		}
	}
	switch dx, dy := step(key); {
	case ok:
		b.cursor = chosen
	case dx != 0:
		b.cursor, b.again = (b.cursor+letter(dx)+letters)%letters, false
		return "", true
	case dy != 0:
		const places = lettersPerRow * letterRows
		b.cursor, b.again = min((b.cursor+letter(dy*lettersPerRow)+places)%places, letters-1), false
		return "", true
	case key != "enter":
		return "", false
	}
	guess := 'a' + byte(b.cursor)
	if b.again = scene.View.(hangman.View).Mine().HasTried(guess); b.again {
		return "", true
	}
	return hangman.Guess(guess), true
}

// Draw puts the alphabet between the players' gallows, and the word below them.
func (b *hangmanBoard) Draw(c term.Canvas, scene Scene) {
	view := scene.View.(hangman.View)
	width, height := c.Size()
	word := wordOf(&view, scene.Near())
	wordRows := word.rows(width, height)
	height = min(height, maxGallows/2+guesserRows+1+wordRows)
	c = c.Middle(width, height)
	word.draw(c.Sub(0, height-wordRows, width, wordRows))

	sides, rows := 2, height-wordRows-1
	if view.Solo {
		sides = 1
	}
	keyWidth := 4
	if width-sides*24 >= 5*lettersPerRow {
		keyWidth = 5
	}
	keysWidth := keyWidth * lettersPerRow
	sideWidth := min((width-keysWidth)/sides, 2*rows+6)
	c = c.Sub((width-keysWidth-sides*sideWidth)/2, 0, keysWidth+sides*sideWidth, rows)
	drawGuesser(c.Sub(0, 0, sideWidth, rows), scene, &view, scene.Near())
	b.drawAlphabet(c.Sub(sideWidth, 0, keysWidth, rows), scene, &view)
	if !view.Solo {
		drawGuesser(c.Sub(sideWidth+keysWidth, 0, sideWidth, rows), scene, &view, scene.Near().Other())
	}
}

// guesserRows is what a name, two gauges and the misses take around a gallows.
const guesserRows = 4

// drawGuesser shows how one seat is doing: its gallows, its attempts, its progress and, if they are known, its misses.
func drawGuesser(c term.Canvas, scene Scene, view *hangman.View, seat games.Seat) {
	width, height := c.Size()
	player, color := view.Players[seat], scene.Color(seat)
	c.Center(0, look.Clip(scene.who(seat), width-2), color.Fg()|term.Bold)
	drawGallows(c.Sub(0, 1, width, height-guesserRows), view.Attempts-player.Left, view.Attempts, color)
	attempts := look.Good
	if 3*player.Left <= view.Attempts {
		attempts = look.Bad
	}
	labelWidth := len(strconv.Itoa(view.Length)) + len("  found")
	marks := max(min(max(view.Attempts, view.Length), width-2-labelWidth, 12), 0)
	gauges := c.Sub((width-marks-labelWidth)/2, height-3, width, 2)
	drawGauge(gauges.Sub(0, 0, marks, 1), player.Left, view.Attempts, '●', '○', attempts)
	gauges.Text(gauges.Text(marks+1, 0, strconv.Itoa(player.Left), term.Bold), 0, " left", 0)
	if seat != scene.Near() && player.Mask != "" && view.Length <= width-2 {
		shownWord{length: view.Length, mask: player.Mask}.drawSmall(c.Sub(0, height-2, width, 1))
	} else {
		drawGauge(gauges.Sub(0, 1, marks, 1), player.Found, view.Length, '■', '·', color)
		gauges.Text(gauges.Text(marks+1, 1, strconv.Itoa(player.Found), term.Bold), 1, " found", 0)
	}
	drawMisses(c.Sub(1, height-1, width-2, 1), player.Missed)
}

// drawGauge shows n out of a total at the right of c: a mark for each if there is room, and in proportion if not.
func drawGauge(c term.Canvas, n, total int, full, empty rune, color term.Color) {
	width, _ := c.Size()
	marks := min(total, width)
	c.Sub(width-marks, 0, marks, 1).Fill(empty, look.Dim)
	c.Sub(width-marks, 0, (n*marks+total-1)/total, 1).Fill(full, color.Fg())
}

// drawMisses lists the latest wrong guesses that fit. A raw client's guess that is no letter shows as "?".
func drawMisses(c term.Canvas, missed []games.Move) {
	width, _ := c.Size()
	shown := missed[len(missed)-min(len(missed), (width+1)/2):]
	for i, guess := range shown {
		mark := '?'
		if l, ok := letterOf(guess); ok {
			mark = l.capital()
		}
		if i == 0 && len(shown) < len(missed) {
			mark = '…'
		}
		c.Set((width+1)/2-len(shown)+2*i, 0, mark, look.Bad.Fg()|term.Bold)
	}
}

// drawAlphabet draws a key for each letter that the near seat has yet to try, and what came of the others.
func (b *hangmanBoard) drawAlphabet(c term.Canvas, scene Scene, view *hangman.View) {
	width, height := c.Size()
	player := view.Players[scene.Near()]
	if player.Mask == "" {
		c.Center(height/2-1, "The letters stay secret", look.Dim)
		c.Center(height/2, "until the match is over.", look.Dim)
		return
	}
	var tried, missed [letters]bool
	for _, guess := range player.Tried {
		if l, ok := letterOf(guess); ok {
			tried[l] = true
		}
	}
	for _, guess := range player.Missed {
		if l, ok := letterOf(guess); ok {
			missed[l] = true
		}
	}
	keyWidth, due := width/lettersPerRow, scene.Due()
	keyHeight := keyWidth - 2
	top := (height - letterRows*keyHeight - 1) / 2
	for l := range letter(letters) {
		key := c.Sub(int(l)%lettersPerRow*keyWidth, top+int(l)/lettersPerRow*keyHeight, keyWidth, keyHeight)
		key.OnClick(l)
		drawKey(key, l, tried[l], missed[l], due && l == b.cursor)
	}
	switch note := top + letterRows*keyHeight + 3 - keyHeight; {
	case due && b.again:
		c.Center(note, "You have already tried "+string(b.cursor.capital())+".", look.Gold.Fg())
	case due && player.Guesses == 0:
		c.Center(note, "Type a letter to guess it.", look.Dim)
	case scene.Playing && !due:
		c.Center(note, "You are out; your rival plays on.", look.Bad.Fg())
	}
}

func drawKey(c term.Canvas, l letter, tried, missed, selected bool) {
	_, height := c.Size()
	mark, style := l.capital(), term.Bold
	switch {
	case missed:
		mark, style = '×', look.Bad.Fg()
	case tried:
		style = look.Good.Fg() | term.Bold | term.Underline
	case height > 2:
		look.Box(c, look.Dim)
	default:
		style = solid(look.Hull, look.Black)
		c.Sub(1, 1, 3, 1).Fill(' ', style)
	}
	if selected {
		style = solid(look.Cursor, look.Black)
		c.Set(1, 1, '[', style)
		c.Set(3, 1, ']', style)
	}
	c.Set(2, 1, mark, style)
}
