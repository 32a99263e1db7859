//go:build !linux

package process

import "syscall"

// dieWithParent has no way to here: a child ends with its context, but outlives a benchmark that is killed outright.
func dieWithParent() *syscall.SysProcAttr { return nil }
