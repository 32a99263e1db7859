package main

import (
	"context"
	"sync"
	"time"

	"parlor/sshapp/admin"
)

// newDesk gives the admins' commands their way into the server. Stop begins a shutdown.
func (s *server) newDesk(stop func()) *admin.Desk {
	return &admin.Desk{
		Opened: time.Now(), Trace: s.ports.config.Trace, ImportUsers: s.ports.dominoes.ImportUsers, Stop: stop,
		Dominoes: func() (connections, games int, err error) {
			stats, err := s.ports.dominoes.Stats()
			return stats.Connections, stats.Games, err
		},
	}
}

// serveAdmins starts what runs in the background for admins, until ctx ends.
func (s *server) serveAdmins(_ context.Context, _ *sync.WaitGroup) {}
