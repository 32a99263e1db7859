package hangman

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"

	"parlor/games/hall"
	rules "parlor/games/hangman"
	"parlor/games/legacy"
)

const game = "hangman"

// Options are the port's own settings.
type Options struct {
	// Words are served in order, one to a connection, and start over at the end. With nil, each
	// game draws from the built-in list by the hall's random source; an empty list is not nil.
	Words    []string
	Attempts int
	Once     bool // serve each of Words once, and then be [Port.Done]
}

// Summary counts the players' games. One that an admin or a shutdown ended is neither.
type Summary struct{ Wins, Losses int }

// String is what the course's server prints before it exits.
func (s Summary) String() string {
	return fmt.Sprintf("Resumen:\n\tVictorias: %d\n\tDerrotas: %d\n", s.Wins, s.Losses)
}

// Port is the hangman port. Its listeners share one word list.
type Port struct {
	options Options
	builtIn []string
	usedUp  context.Context // ends when Once has handed out its last word
	useUp   context.CancelFunc
	done    chan Summary

	mu        sync.Mutex
	next      int // in Words
	listeners int
	summary   Summary
	summed    bool
}

// New checks the options and returns the port.
func New(options Options) (*Port, error) {
	p := &Port{options: options, done: make(chan Summary, 1)}
	switch {
	case options.Words == nil && options.Once:
		return nil, errors.New("the built-in list has no last word to stop at; give a word file")
	case options.Words == nil:
		p.builtIn = rules.Words(rules.English)
	case len(options.Words) == 0 && !options.Once:
		return nil, errors.New("the word file is empty; write one word a line, or leave the file out for the built-in list")
	}
	if _, err := rules.SoloSetup("a", options.Attempts); err != nil {
		return nil, err
	}
	for i, word := range options.Words {
		if _, err := rules.SoloSetup(word, options.Attempts); err != nil {
			return nil, fmt.Errorf("word %d: %w", i+1, err)
		}
	}
	p.usedUp, p.useUp = context.WithCancel(context.Background())
	if options.Once && len(options.Words) == 0 {
		p.useUp()
		p.sumUp()
	}
	return p, nil
}

// Done delivers the summary when [Options].Once has served its last word and every connection has
// closed. Without Once it never does.
func (p *Port) Done() <-chan Summary { return p.done }

// Serve is [legacy.Serve] for this port. With [Options].Once it closes the listener as the last word
// is handed out, so that later connections are refused, and returns when the games have ended.
func (p *Port) Serve(ctx context.Context, listener net.Listener, config legacy.Config) {
	p.mu.Lock()
	p.listeners++
	p.mu.Unlock()
	defer context.AfterFunc(p.usedUp, func() { _ = listener.Close() })()
	legacy.Serve(ctx, listener, config, legacy.Protocol{Game: game, Arrive: func() func(*legacy.Conn) {
		word := p.nextWord(config.Hall)
		return func(c *legacy.Conn) { p.play(c, word) }
	}})

	p.mu.Lock()
	defer p.mu.Unlock()
	p.listeners--
	p.sumUp()
}

func (p *Port) sumUp() {
	if p.listeners == 0 && p.usedUp.Err() != nil && !p.summed {
		p.summed = true
		p.done <- p.summary
	}
}

func (p *Port) play(c *legacy.Conn, word string) {
	visitor, err := c.Enter("")
	if err != nil {
		return
	}
	s, err := p.seat(c, visitor, word)
	if err != nil {
		c.Trace.CutShort("refused: " + err.Error())
		return
	}
	played := s.run()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.summary.Wins += played.Wins
	p.summary.Losses += played.Losses
}

func (p *Port) seat(c *legacy.Conn, visitor *hall.Visitor, word string) (*session, error) {
	if word == "" {
		return nil, errors.New("every word has been served")
	}
	setup, err := rules.SoloSetup(word, p.options.Attempts)
	if err != nil {
		return nil, err
	}
	chair, err := visitor.Sit(hall.Request{Game: game, Solo: true, Ordered: true, Setup: setup})
	if err != nil {
		return nil, err
	}
	return newSession(c, chair, word), nil
}

// nextWord is empty once they are used up.
func (p *Port) nextWord(h *hall.Hall) string {
	if p.builtIn != nil {
		return p.builtIn[h.Random(game).IntN(len(p.builtIn))]
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.usedUp.Err() != nil {
		return ""
	}
	word := p.options.Words[p.next]
	if p.next = (p.next + 1) % len(p.options.Words); p.next == 0 && p.options.Once {
		p.useUp()
	}
	return word
}
