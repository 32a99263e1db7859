package main

import (
	"context"
	"sync"

	"parlor/sshapp/admin"
)

// newDesk gives the admins' commands their way into the server. Stop begins a shutdown.
func (s *server) newDesk(stop func()) *admin.Desk {
	return admin.NewDesk(admin.Server{
		Trace: s.ports.config.Trace, ImportUsers: s.ports.dominoes.ImportUsers, Stop: stop,
		Dominoes: func() (connections, games int, err error) {
			stats, err := s.ports.dominoes.Stats()
			return stats.Connections, stats.Games, err
		},
	})
}

// serveAdmins starts what runs in the background for admins, until ctx ends.
func (s *server) serveAdmins(ctx context.Context, running *sync.WaitGroup) {
	running.Go(func() { s.desk.Run(ctx, s.hall) })
	if len(s.sockets.metrics) > 0 {
		running.Go(func() { s.serveMetrics(ctx) })
	}
}
