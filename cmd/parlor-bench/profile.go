package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// profile starts the CPU profile of one window, if it is wanted and the server is Parlor. Finish
// waits for that, and then takes the heap profile.
func (b *bench) profile(ctx context.Context, s *stage, name string) (finish func() error) {
	fetch := func(dir, file, query string) error {
		if dir == "" || s.Listens["metrics"] == "" {
			return nil
		}
		return download(ctx, "http://"+s.Listens["metrics"]+"/debug/pprof/"+query, filepath.Join(dir, file))
	}
	var cpu errgroup.Group
	cpu.Go(func() error {
		return fetch(b.CPUProfiles, name+".cpu.pprof", fmt.Sprint("profile?seconds=", math.Ceil(b.Window.Seconds())))
	})
	return func() error {
		if err := cpu.Wait(); err != nil {
			return err
		}
		return fetch(b.HeapProfiles, name+".heap.pprof", "heap?gc=1")
	}
}

func download(ctx context.Context, url, path string) error {
	ctx, stop := context.WithTimeout(ctx, 2*maxWindow)
	defer stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, body, 0o644)
}
