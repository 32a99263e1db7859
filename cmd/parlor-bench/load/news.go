package load

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"
	"unicode/utf8"

	"parlor/cmd/parlor-bench/figure"
	"parlor/games/gate"
)

// Each line of chat starts with a letter of its own, from a script that no screen uses: the Canadian syllabics.
const (
	firstLetter = 'ᐁ'
	letters     = 600
	leadByte    = 0xe1 // of each in UTF-8
)

// News times lines of chat on their way to every screen. A line has reached a screen once that shows
// it or a later one, since a busy chat can scroll a line away between two repaints.
type News struct {
	sessions int
	saying   sync.Mutex // keeps the lines in order

	mu     sync.Mutex
	said   []time.Time
	delays figure.Times
}

// FollowNews watches the screens of sessions that stand in the lobby.
func FollowNews(sessions []*Session) *News {
	n := &News{sessions: len(sessions)}
	for _, s := range sessions {
		seen := 0
		s.Watch(func(output []byte) {
			if shown := linesUpToNewest(output); shown > seen {
				n.reached(seen, shown)
				seen = shown
			}
		})
	}
	return n
}

func linesUpToNewest(output []byte) (lines int) {
	for {
		i := bytes.IndexByte(output, leadByte)
		if i < 0 {
			return lines
		}
		if letter, _ := utf8.DecodeRune(output[i:]); letter < firstLetter+letters {
			lines = max(lines, int(letter-firstLetter)+1)
		}
		output = output[i+1:]
	}
}

func (n *News) reached(from, to int) {
	now := time.Now()
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, said := range n.said[from:to] {
		n.delays = append(n.delays, now.Sub(said))
	}
}

// Say has a session whose chat is open paste the next line and send it. It waits for the line to
// show, in the field and then in the chat, before anyone says another.
func (n *News) Say(s *Session) error {
	n.saying.Lock()
	defer n.saying.Unlock()
	n.mu.Lock()
	letter := string(firstLetter + rune(len(n.said)))
	n.mu.Unlock()
	if _, err := s.Press(Step{Keys: "\x1b[200~" + letter + " anyone for dominoes?\x1b[201~", Marker: letter}); err != nil {
		return err
	}
	n.mu.Lock()
	n.said = append(n.said, time.Now())
	n.mu.Unlock()
	_, err := s.Press(Step{Keys: Enter, Marker: letter})
	return err
}

// Delays waits until every line has reached every screen, and returns how long each took to each.
func (n *News) Delays(ctx context.Context) (figure.Times, error) {
	ctx, stop := context.WithTimeout(ctx, Patience)
	defer stop()
	for gate.Sleep(ctx, 50*time.Millisecond) {
		n.mu.Lock()
		delays, wanted := n.delays, len(n.said)*n.sessions
		n.mu.Unlock()
		if len(delays) == wanted {
			return delays, nil
		}
	}
	return nil, errors.New("a line of chat never reached some screens")
}
