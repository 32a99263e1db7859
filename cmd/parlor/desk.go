package main

import (
	"context"
	"sync"

	"parlor/sshapp/admin"
)

// newDesk gives the admins' commands their way into the server. Stop begins a shutdown.
func (s *server) newDesk(_ func()) *admin.Desk { return &admin.Desk{} }

// serveAdmins starts what runs in the background for admins, until ctx ends.
func (s *server) serveAdmins(_ context.Context, _ *sync.WaitGroup) {}
