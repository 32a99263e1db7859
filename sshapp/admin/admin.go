// Package admin holds the SSH commands of admins and graders.
package admin

// Desk is what the commands work with, beyond the hall.
type Desk struct{}

// Commands is what can follow "admin".
type Commands struct{}
