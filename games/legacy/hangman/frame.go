// Package hangman speaks Ahorcado, the hangman course's protocol: a codec for both directions, and
// the port that seats a client in the hall.
//
// The server sends a [Frame] on connecting and one for each byte that it receives. A guess is that
// one byte, so the client's direction needs no encoding.
package hangman

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	rules "parlor/games/hangman"
	"parlor/games/trace"
)

const (
	headerSize = 3
	overBit    = 0x80
)

// Frame is the state of a game.
type Frame struct {
	Over bool
	Left int    // attempts, up to [rules.MaxAttempts]
	Word string // masked until the game is over, and up to [rules.MaxLength] bytes
}

// Won reports whether the frame ends the game in the player's favour.
func (f Frame) Won() bool { return f.Over && f.Left > 0 }

// Bytes returns the frame as it is sent.
func (f Frame) Bytes() []byte {
	first := byte(f.Left)
	if f.Over {
		first |= overBit
	}
	frame := append(make([]byte, 0, headerSize+len(f.Word)), first)
	return append(binary.BigEndian.AppendUint16(frame, uint16(len(f.Word))), f.Word...)
}

// String says what the frame means, with a long word cut short.
func (f Frame) String() string {
	word := fmt.Sprintf("%.32q (length %d)", f.Word, len(f.Word))
	switch {
	case f.Won():
		return fmt.Sprintf("won: the word is %s, attempts left: %d", word, f.Left)
	case f.Over:
		return "lost: the word was " + word
	}
	return fmt.Sprintf("in play: %s, attempts left: %d", word, f.Left)
}

// ReadFrame reads one frame and no more. A stream that ends before the frame gives [io.EOF], and
// one that ends inside it a [trace.Violation].
func ReadFrame(r io.Reader) (Frame, error) {
	var header [headerSize]byte
	if n, err := io.ReadFull(r, header[:]); errors.Is(err, io.ErrUnexpectedEOF) {
		return Frame{}, trace.Broken("a frame starts with the attempts and the word's length", fmt.Sprintf("%d bytes, not %d", headerSize, n))
	} else if err != nil {
		return Frame{}, err
	}
	word := make([]byte, binary.BigEndian.Uint16(header[1:]))
	if n, err := io.ReadFull(r, word); err != nil {
		short := trace.Broken(
			"a frame's word is as long as its two length bytes say, the high one first",
			fmt.Sprintf("%d bytes, not %d", len(word), n),
		)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return Frame{}, short
		}
		return Frame{}, fmt.Errorf("%w: %w", short, err) // a time-out, most often from a little-endian length
	}
	return Frame{Over: header[0]&overBit != 0, Left: int(header[0] &^ overBit), Word: string(word)}, nil
}

// CheckOpening returns a [trace.Violation] unless f may be the first frame of a game.
func (f Frame) CheckOpening() error {
	switch {
	case f.Over:
		return trace.Broken("the first frame is of a game in play", "bit 7 of the first byte to be clear")
	case f.Left == 0:
		return trace.Broken("a game starts with some attempts", fmt.Sprintf("1 to %d", rules.MaxAttempts))
	case f.Word == "":
		return trace.Broken("a word has letters", "a length of 1 or more")
	case strings.Trim(f.Word, string(rules.Hidden)) != "":
		return trace.Broken("the first frame hides the whole word", fmt.Sprintf(`only "_", with no terminator, not %.32q`, f.Word))
	}
	return nil
}

// CheckReply returns a [trace.Violation] unless reply may follow f, a game in play, after this guess.
func (f Frame) CheckReply(guess byte, reply Frame) error {
	if len(reply.Word) != len(f.Word) {
		return trace.Broken("the word keeps its length", fmt.Sprintf("%d, not %d", len(f.Word), len(reply.Word)))
	}
	if reply == f && !isLetter(guess) {
		return nil // a server may ignore what is no letter
	}
	if err := f.checkPlaces(guess, reply); err != nil {
		return err
	}
	left, rule := f.Left-1, "a wrong guess costs one attempt, every time"
	if guess != rules.Hidden && strings.IndexByte(reply.Word, guess) >= 0 {
		left, rule = f.Left, "a right guess is free, every time"
	}
	switch hidden := strings.IndexByte(reply.Word, rules.Hidden) >= 0; {
	case reply.Left != left:
		return trace.Broken(rule, fmt.Sprintf("%d attempts left, not %d", left, reply.Left))
	case reply.Over && hidden:
		return trace.Broken("the final frame shows the whole word, win or lose", `no "_" in it`)
	case !reply.Over && (left == 0 || !hidden):
		return trace.Broken("the game ends when the word is found or no attempt is left", "bit 7 of the first byte to be set")
	}
	return nil
}

func (f Frame) checkPlaces(guess byte, reply Frame) error {
	lost := reply.Over && !reply.Won()
	for i := range len(f.Word) {
		switch was, is := f.Word[i], reply.Word[i]; {
		case was == is:
		case was != rules.Hidden:
			return trace.Broken("a letter that is shown stays", fmt.Sprintf("%s at place %d, not %s", quote(was), i+1, quote(is)))
		case is != guess && !lost:
			return trace.Broken("a guess uncovers only itself", fmt.Sprintf(`%s or "_" at place %d, not %s`, quote(guess), i+1, quote(is)))
		case strings.IndexByte(f.Word, is) >= 0:
			return trace.Broken("a guess uncovers all of its places at once", fmt.Sprintf("%s at place %d in an earlier frame", quote(is), i+1))
		}
	}
	return nil
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }

func quote(b byte) string { return fmt.Sprintf("%q", []byte{b}) }
