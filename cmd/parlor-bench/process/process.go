// Package process runs a server as a child, and reads what it costs from Linux's /proc.
package process

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	startTime = time.Minute
	clockTick = 10 * time.Millisecond // USER_HZ, which is the same on every Linux that Go runs on
)

// Server is a child that listens.
type Server struct {
	Listens map[string]string // addresses, by the listener's name

	cmd  *exec.Cmd
	kill context.CancelFunc
	log  bytes.Buffer
}

// Start runs a program, and waits until it has printed "NAME tcp ADDRESS" for each of the listeners.
// It inherits no PARLOR_* variable, since one of those could open a port or change a limit.
func Start(ctx context.Context, listeners []string, program string, args ...string) (*Server, error) {
	ctx, kill := context.WithCancel(ctx)
	s := &Server{Listens: map[string]string{}, cmd: exec.CommandContext(ctx, program, args...), kill: kill}
	s.cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PARLOR_") })
	s.cmd.Stderr, s.cmd.SysProcAttr = &s.log, dieWithParent()
	banner, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	defer time.AfterFunc(startTime, kill).Stop()
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) == 3 && words[1] == "tcp" && slices.Contains(listeners, words[0]) {
			s.Listens[words[0]] = words[2]
		}
		if len(s.Listens) == len(listeners) {
			return s, nil
		}
	}
	s.Kill()
	return nil, fmt.Errorf("%s did not start: %s", filepath.Base(program), bytes.TrimSpace(s.log.Bytes()))
}

// Kill ends the server as kill -9 does, and waits for it. It may be called again.
func (s *Server) Kill() {
	s.kill()
	_ = s.cmd.Wait() // it says that the server was killed
}

// Usage is what a process has taken.
type Usage struct {
	CPU time.Duration // user and system time, so far
	RSS int           // in bytes, now
}

// Usage reads the server's.
func (s *Server) Usage() (Usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.cmd.Process.Pid))
	if err != nil {
		return Usage{}, fmt.Errorf("CPU and memory are read from Linux's /proc: %w", err)
	}
	return parseUsage(string(stat))
}

// parseUsage reads fields 14, 15 and 24 of proc_pid_stat(5). Field 2 is a name in brackets, which may hold anything.
func parseUsage(stat string) (Usage, error) {
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	const first = 3
	if len(fields) <= 24-first {
		return Usage{}, fmt.Errorf("too few fields in /proc's %q", stat)
	}
	var user, system, pages int
	_, err := fmt.Sscan(fields[14-first]+" "+fields[15-first]+" "+fields[24-first], &user, &system, &pages)
	return Usage{time.Duration(user+system) * clockTick, pages * os.Getpagesize()}, err
}
