package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"slices"
	"sync"

	"golang.org/x/crypto/ssh"

	"parlor/games/hall"
	"parlor/games/hangman"
	"parlor/games/stadium"
	"parlor/keys"
	"parlor/sshapp"
	"parlor/sshapp/admin"
	"parlor/sshapp/command"
	"parlor/sshapp/screen"
	"parlor/sshapp/screen/pitch"
	"parlor/store"
)

type serve struct {
	Settings settings `embed:""`
}

// server is the parts of a running Parlor, from the bottom up.
type server struct {
	*settings
	log             *slog.Logger
	store           *store.Store
	hostKey         ssh.Signer
	admins, graders *keys.List
	sockets         *sockets
	hall            *hall.Hall
	stadium         *stadium.Stadium
	games           []screen.Game
	ports           *ports
	desk            *admin.Desk
	ssh             *sshapp.Server
}

func (c *serve) Run(ctx context.Context) (err error) {
	s := &server{settings: &c.Settings, log: c.Settings.logger()}
	slog.SetDefault(s.log) // the SSH library logs there
	if err := s.check(); err != nil {
		return err
	}
	gallows, err := hangman.New().WithAttempts(s.Play.HangmanAttempts)
	if err != nil {
		return fmt.Errorf("--hangman-attempts: %w", err)
	}
	if err := s.Folder.create(); err != nil {
		return err
	}
	if s.store, err = store.Open(s.Folder.database()); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.store.Close()) }()
	if err := s.openKeys(); err != nil {
		return err
	}
	if s.sockets, err = listen(s.Listen); err != nil {
		return err
	}
	defer s.sockets.close()

	rules, screens := tableGames(gallows)
	s.hall, err = hall.New(hall.Config{
		Store: s.store, Games: rules, Log: s.log, Seed: s.Play.Seed,
		TurnTime: s.Play.TurnTime, Grace: s.Play.Grace, BotPause: s.Play.BotPause,
		Trusted: s.Limits.Trusted.Networks, SignUps: s.Limits.MaxSignUps,
	})
	if err != nil {
		return err
	}
	defer s.hall.Close()
	s.stadium, err = stadium.New(s.hall, stadium.Config{
		Length: s.Play.FootballTime, Open: len(s.sockets.football) > 0, OpenPitch: s.Courses.pitch(),
	})
	if err != nil {
		return err
	}
	defer s.stadium.Close()
	s.games = slices.Concat(screens, []screen.Game{pitch.Game(s.stadium)})

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := s.openFrontEnds(stop); err != nil {
		return err
	}
	return s.run(ctx, stop)
}

func (s *server) openKeys() (err error) {
	if s.admins, err = keys.OpenList(s.Folder.adminKeys(), s.log); err != nil {
		return fmt.Errorf("--admin-keys: %w", err)
	}
	if s.graders, err = keys.OpenList(s.Folder.graderKeys(), s.log); err != nil {
		return fmt.Errorf("--grader-keys: %w", err)
	}
	s.hostKey, err = keys.HostKey(s.Folder.hostKey())
	return err
}

func (s *server) openFrontEnds(stop func()) (err error) {
	if s.ports, err = s.newPorts(); err != nil {
		return err
	}
	s.desk = s.newDesk(stop)
	s.ssh, err = sshapp.New(sshapp.Config{
		Service: &command.Service{Hall: s.hall, Log: s.log, Screens: screen.Config{Games: s.games, IdleTime: s.Limits.IdleTime}},
		Desk:    s.desk,
		HostKey: s.hostKey, Admins: s.admins, Graders: s.graders, PublicHost: s.publicAddress(),
		Trusted: s.Limits.Trusted.Networks, MaxSessions: s.Limits.MaxSessions, SessionsPerAddress: s.Limits.MaxPerAddress,
	})
	return err
}

// run serves until ctx ends. The hall closes before the front ends do, so that they still have
// their sockets to tell each player how their match ended.
func (s *server) run(ctx context.Context, stop func()) error {
	serving, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	var (
		frontEnds sync.WaitGroup
		failure   error
	)
	frontEnds.Go(func() { failure = s.ssh.Serve(serving, s.sockets.ssh); stop() })
	s.ports.serve(serving, &frontEnds, s.sockets)
	s.serveAdmins(serving, &frontEnds)

	if !s.Courses.HangmanOnce {
		s.announce(os.Stdout)
	} else if s.LogLevel <= slog.LevelInfo { // standard output is the summary's alone
		s.announce(os.Stderr)
	}
	select {
	case <-ctx.Done():
	case summary := <-s.ports.hangman.Done():
		fmt.Print(summary)
	}
	s.log.Info("shutting down")
	s.hall.Close()
	hangUp()
	frontEnds.Wait()
	return failure
}

// publicAddress returns --public-host with a port: that of the SSH listener, unless it has its own.
func (s *server) publicAddress() string {
	if _, _, err := net.SplitHostPort(s.PublicHost); err == nil || s.PublicHost == "" || len(s.sockets.ssh) == 0 {
		return s.PublicHost
	}
	_, port, _ := net.SplitHostPort(s.sockets.ssh[0].Addr().String())
	return net.JoinHostPort(s.PublicHost, port)
}

func (s *server) announce(out io.Writer) {
	text := "Parlor is open.\n"
	for _, line := range s.sockets.listed {
		text += "  " + line + "\n"
	}
	text += fmt.Sprintf("  %-11s %s\n  %-11s %d in %s\n", "host key", keys.Fingerprint(s.hostKey.PublicKey()), "admin keys", s.admins.Len(), s.Folder.adminKeys())
	if len(s.sockets.ssh) > 0 {
		text += "Play with: ssh " + sshapp.Dial(cmp.Or(s.publicAddress(), s.sockets.ssh[0].Addr().String())) + "\n"
	}
	_, _ = io.WriteString(out, text)
}
