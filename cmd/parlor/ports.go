package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"parlor/games/gate"
	rules "parlor/games/hangman"
	"parlor/games/legacy"
	"parlor/games/legacy/battleship"
	"parlor/games/legacy/dominoes"
	"parlor/games/legacy/football"
	"parlor/games/legacy/hangman"
	"parlor/games/legacy/tictactoe"
	"parlor/games/trace"
	"parlor/keys"
)

// ports is the courses' raw protocols.
type ports struct {
	config   legacy.Config
	courses  courseSettings
	dominoes *dominoes.Port
	hangman  *hangman.Port
	football *football.Port // nil if it is off
}

func (s *server) newPorts() (*ports, error) {
	trusted := s.Limits.Trusted.Networks
	p := &ports{courses: s.Courses, config: legacy.Config{
		Hall: s.hall, Log: s.log, Trace: new(trace.Log), Trusted: trusted,
		Quota:     &gate.Quota{Total: s.Limits.MaxRaw, PerAddress: s.Limits.MaxPerAddress, Trusted: trusted},
		CrossPlay: s.Courses.CrossPlay, BotAfter: s.Courses.botAfter(0), Idle: s.Limits.RawIdleTime,
	}}
	p.dominoes = dominoes.New(p.config, dominoes.Options{
		MaxConnections: s.Limits.DominoesConnections, MaxGames: s.Limits.DominoesGames, Hasher: keys.NewHasher(),
	})
	words, err := s.readWords()
	if err == nil {
		p.hangman, err = hangman.New(hangman.Options{Words: words, Attempts: s.Play.HangmanAttempts, Once: s.Courses.HangmanOnce})
	}
	if err != nil {
		return nil, fmt.Errorf("--hangman-words %s: %w", s.Courses.HangmanWords, err)
	}
	if len(s.sockets.football) > 0 {
		p.football, err = football.New(p.config, s.stadium)
	}
	return p, err
}

// readWords returns the words of --hangman-words, and nil only if there is no such file.
func (s *server) readWords() ([]string, error) {
	if s.Courses.HangmanWords == "" {
		return nil, nil
	}
	file, err := os.Open(s.Courses.HangmanWords)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	words, warnings, err := rules.ReadWords(file)
	for _, warning := range warnings {
		s.log.Warn(warning.String(), "file", s.Courses.HangmanWords)
	}
	return append([]string{}, words...), err
}

func (p *ports) serve(ctx context.Context, running *sync.WaitGroup, on *sockets) {
	serve := func(listeners []net.Listener, config legacy.Config, protocol legacy.Protocol) {
		for _, listener := range listeners {
			running.Go(func() { legacy.Serve(ctx, listener, config, protocol) })
		}
	}
	serve(on.dominoes, p.config, p.dominoes.Protocol())
	serve(on.battleship, p.config, battleship.New())

	// In that course the server is the opponent, so a lone client expects one.
	peer := p.config
	peer.BotAfter = p.courses.botAfter(time.Second)
	serve(on.tictactoe, peer, tictactoe.New(tictactoe.Options{Pace: p.courses.TictactoePace}))

	for _, listener := range on.hangman {
		running.Go(func() { p.hangman.Serve(ctx, listener, p.config) })
	}
	for _, socket := range on.football {
		running.Go(func() { p.football.Serve(ctx, socket) })
	}
}
