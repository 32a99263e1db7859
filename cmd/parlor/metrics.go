package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"parlor/sshapp/census"
)

// serveMetrics answers HTTP on the --metrics addresses until ctx ends.
func (s *server) serveMetrics(ctx context.Context) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), gauges{s})

	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	routes.HandleFunc("GET /healthz", s.answerHealth)
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	web := &http.Server{
		Handler: routes, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		// pprof adds the length of a profile to the write time-out.
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	var serving sync.WaitGroup
	for _, listener := range s.sockets.metrics {
		serving.Go(func() {
			if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				s.log.Error("metrics are no longer served", "addr", listener.Addr(), "error", err)
			}
		})
	}
	<-ctx.Done()
	_ = web.Close() // its error is a listener's, which is of no more use
	serving.Wait()
}

// answerHealth goes through the hall and the store, so that it hangs or fails if either does.
func (s *server) answerHealth(w http.ResponseWriter, _ *http.Request) {
	census.Take(s.hall)
	if _, err := s.store.Counts(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

// gauges is Parlor's own metrics, counted at each scrape.
type gauges struct{ server *server }

func (g gauges) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(g, out) }

func (g gauges) Collect(out chan<- prometheus.Metric) {
	by := func(label, name, help string, counts census.Tally, values []string) {
		desc := prometheus.NewDesc(name, help, []string{label}, nil)
		for _, value := range values {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(counts[value]), value)
		}
	}
	var games []string
	for _, game := range g.server.games {
		games = append(games, game.Info.Name)
	}
	now := census.Take(g.server.hall)
	by("transport", "parlor_sessions", "Sessions online, by SSH or a game's legacy port.", now.Online, append(games, census.SSH))
	by("game", "parlor_matches", "Matches under way.", now.Playing, games)
	by("game", "parlor_tables_waiting", "Tables that lack a player.", now.Waiting, games)

	stored, err := g.server.store.Counts()
	one := func(name, help string, kind prometheus.ValueType, value int) {
		if desc := prometheus.NewDesc(name, help, nil, nil); err != nil {
			out <- prometheus.NewInvalidMetric(desc, err)
		} else {
			out <- prometheus.MustNewConstMetric(desc, kind, float64(value))
		}
	}
	one("parlor_accounts", "Stored accounts.", prometheus.GaugeValue, stored.Accounts)
	one("parlor_dominoes_users", "Users registered on the dominoes port.", prometheus.GaugeValue, stored.Users)
	one("parlor_matches_finished_total", "Stored matches.", prometheus.CounterValue, stored.Matches)
	one("parlor_bans", "Bans in force.", prometheus.GaugeValue, len(g.server.hall.Bans()))
}
