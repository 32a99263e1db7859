package hall

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"parlor/games"
	"parlor/games/gate"
	"parlor/games/hangman"
	"parlor/games/tictactoe"
	"parlor/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	turnTime = 30 * time.Second
	grace    = time.Minute
	botPause = time.Second
	moment   = time.Millisecond
)

func home() netip.Addr   { return netip.MustParseAddr("127.0.0.1") }
func abroad() netip.Addr { return netip.MustParseAddr("192.0.2.1") }
func quick() Request     { return Request{Game: "toy"} }
func private() Request   { return Request{Game: "toy", Private: true} }
func versusBot() Request { return Request{Game: "toy", Bot: games.Easy} }

// fixture is a hall on a store of its own.
type fixture struct {
	*Hall
	t    testing.TB
	path string
	log  bytes.Buffer
}

func newFixture(t testing.TB, tune ...func(*Config)) *fixture {
	f := &fixture{t: t, path: filepath.Join(t.TempDir(), "parlor.db")}
	config := Config{
		Games: []games.Game{
			toy{name: "toy"}, toy{"bad deal", "deal"}, toy{"bad bot", "bot"}, toy{"bad end", "reveal"},
			tictactoe.Game{}, hangman.New(),
		},
		Log:      slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelWarn})),
		TurnTime: turnTime, Grace: grace, BotPause: botPause,
		Trusted: gate.Networks{netip.PrefixFrom(home(), 8)}, SignUps: 2,
	}
	for _, change := range tune {
		change(&config)
	}
	f.open(config)
	t.Cleanup(f.shut)
	return f
}

// inHall runs a test on a fake clock. Afterwards everyone goes, and nothing may be left behind.
func inHall(t *testing.T, test func(f *fixture), tune ...func(*Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, tune...)
		test(f)
		for _, v := range f.allVisitors() {
			v.Close()
		}
		wait(restartGrace + time.Minute)
		f.wantEmpty()
	})
}

func seeded(config *Config) { config.Seed = new(uint64(7)) }

func (f *fixture) open(config Config) {
	config.Store = must(store.Open(f.path))
	f.Hall = must(New(config))
}

func (f *fixture) shut() {
	f.Close()
	f.ok(f.Store().Close())
}

func (f *fixture) restart() {
	f.shut()
	f.open(f.config)
}

func (f *fixture) wantEmpty() {
	f.t.Helper()
	f.seating.Lock()
	defer f.seating.Unlock()
	for name, left := range map[string]int{
		"visitors": len(f.visitors), "online": f.Online(), "accounts": len(f.accounts), "newcomers": len(f.newcomers),
		"names": len(f.names), "reserved names": len(f.reserved), "followers": len(f.followers), "queues": len(f.queues),
		"venues": len(f.allVenues()), "codes": len(f.codes), "claims": len(f.seated),
		"journals": len(must(f.Store().Unfinished())), "unexpected log": len(f.takeLog()),
	} {
		if left != 0 {
			f.t.Errorf("%s: %d left", name, left)
		}
	}
}

func (f *fixture) takeLog() string {
	defer f.log.Reset()
	if f.log.Len() > 0 {
		f.t.Log(f.log.String()[:min(f.log.Len(), 2000)])
	}
	return f.log.String()
}

func (f *fixture) wantLog(part string) {
	f.t.Helper()
	synctest.Wait()
	if !strings.Contains(f.takeLog(), part) {
		f.t.Errorf("the log lacks %q", part)
	}
}

// wait lets d pass, and then all that is due happen.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) equal(got, want any) {
	f.t.Helper()
	if !reflect.DeepEqual(got, want) {
		f.t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func (f *fixture) is(got, want error) {
	f.t.Helper()
	if !errors.Is(got, want) {
		f.t.Errorf("got the error %v, want %v", got, want)
	}
}

func (f *fixture) refused(err error, part string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		f.t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func (f *fixture) try(arrival Arrival) (*Visitor, error) {
	if !arrival.Addr.IsValid() {
		arrival.Addr = home()
	}
	return f.Enter(context.Background(), arrival)
}

func keyOf(name string) Arrival { return Arrival{Key: "key of " + name, Wish: name} }

func (f *fixture) account(name string) *Visitor { return must(f.try(keyOf(name))) }
func (f *fixture) guest() *Visitor              { return must(f.try(Arrival{})) }

func (f *fixture) walkIn(name string) *Visitor {
	return must(f.try(Arrival{WalkIn: store.Player{ID: store.WalkInID("toy", name), Kind: store.KindWalkIn, Name: name}}))
}

func sit(v *Visitor, request Request) *Chair { return must(v.Sit(request)) }

// duel seats the accounts ana and bo at a public table, with ana to move.
func (f *fixture) duel() (ana, bo *Chair) {
	return sit(f.account("ana"), quick()), sit(f.account("bo"), quick())
}

func dismissal(v *Visitor) error { return context.Cause(v.Context()) }

func woken(v *Visitor) bool {
	select {
	case <-v.Wake():
		return true
	default:
		return false
	}
}

// sees checks a chair's phase, or what it is told of the result, once all is quiet.
func (f *fixture) sees(chair *Chair, want Phase) {
	f.t.Helper()
	synctest.Wait()
	update := chair.Latest()
	got := update.Phase
	if got == Over {
		got = Phase(update.Result.Tell(update.Names(), update.Seat))
	}
	f.equal(got, want)
}

// record returns what the store has of a player's toy matches against people.
func (f *fixture) record(chair *Chair) store.Record {
	synctest.Wait()
	return must(f.Store().Standing(chair.visitor.Player().ID, "toy")).People
}

// stallStore keeps every write waiting until resume is called.
func (f *fixture) stallStore(id store.PlayerID) (resume func()) {
	stalled := make(chan struct{})
	go func() { must(f.Store().UpdateAccount(id, func(*store.Account) error { <-stalled; return nil })) }()
	synctest.Wait()
	return func() { close(stalled); synctest.Wait() }
}
