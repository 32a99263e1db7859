package battleship

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/gamestest"
)

func leak(seat games.Seat, seen, whole games.View) error {
	for owner, sea := range seen.(View).Seas {
		truth := whole.(View).Seas[owner].Grid()
		for cell, square := range sea.Grid() {
			if games.Seat(owner) != seat && square != (Square{}) && !truth[cell].Shot {
				return fmt.Errorf("sees %+v at %s of seat %d", square, Cell(cell), owner)
			}
		}
	}
	return nil
}

func TestContract(t *testing.T) {
	t.Run("open", gamestest.Contract{Game: Game{}, Leak: leak}.Run)
	t.Run("blind", gamestest.Contract{Game: Game{}, Terms: games.Terms{Blind: [2]bool{true, false}}, Leak: leak}.Run)
}

// eitherWay runs a test against the harbour fleet, held by the match and kept by a blind seat.
func eitherWay(t *testing.T, test func(t *testing.T, r firingRange)) {
	t.Run("open", func(t *testing.T) { test(t, newRange(t, harbour(t), false)) })
	t.Run("blind", func(t *testing.T) { test(t, newRange(t, harbour(t), true)) })
}

func wantTold(t *testing.T, m *match, want string) {
	t.Helper()
	if got := m.told(); got != want {
		t.Errorf("told %q, want %q", got, want)
	}
}

func TestShootingWaitsForBothFleets(t *testing.T) {
	dealt, chosen := RandomFleet(gamestest.Random(1)), harbour(t)
	m := begin(t, dealt.String(), dealt.String())
	before := m.seen(1)
	if m.Apply(0, "a1") == nil || m.Apply(1, "ready a1-e1") == nil {
		t.Error("a shot or a short fleet was taken")
	}
	if err := m.Apply(1, ReadyWith(chosen)); err != nil {
		t.Fatal(err)
	}
	wantTold(t, m, "bo is ready.")
	if m.Apply(1, Ready()) == nil {
		t.Error("a seat got ready twice")
	}
	play(t, m, " READY\r\n")
	wantTold(t, m, "Both fleets are ready, and ana shoots first.")
	if Fleet(m.seen(0).Seas[0].Ships) != dealt || Fleet(m.seen(1).Seas[1].Ships) != chosen || Fleet(before.Seas[1].Ships) != dealt {
		t.Error("the seats do not hold the fleets that they chose")
	}
}

func TestTurnPassesAfterEveryShot(t *testing.T) {
	m := newRange(t, harbour(t), false).match
	for _, turn := range [][2]string{
		{"a4", "ana shot at a4 and hit the submarine."},
		{" I9 ", "bo shot at i9 and missed."},
		{"a5", "ana shot at a5 and sank the submarine."},
		{"b3", "bo shot at b3 and hit a frigate."},
		{"a4", "ana shot at a4 again, where the submarine lies sunk."},
	} {
		play(t, m, games.Move(turn[0]))
		wantTold(t, m, turn[1])
	}
}

func TestShotAtABlindSeatWaitsForItsAnswer(t *testing.T) {
	m := begin(t, blindFleet, blindFleet)
	play(t, m, "c4")
	want := []games.Move{"miss", "hit carrier", "hit destroyer", "hit frigate", "hit submarine"}
	if v := m.seen(1); v.Phase != Answering || v.Last.Type != Fired || !slices.Equal(v.Moves(), want) {
		t.Fatalf("the view is %+v with moves %q", v, v.Moves())
	}
	for _, malformed := range []games.Move{"a1", "hit", "hit water", "sunk raft", "miss frigate", "last frigate", "pending"} {
		if m.Apply(1, malformed) == nil {
			t.Fatalf("%q was taken for an answer", malformed)
		}
	}
	play(t, m, " Hit  FRIGATE ")
	wantTold(t, m, "ana shot at c4 and hit a frigate.")
	if m.status != games.Turn(1, "shot 2") {
		t.Errorf("status is %+v", m.status)
	}
}

func TestRepeatedShotDoesNoDamageAndTellsThePresentState(t *testing.T) {
	eitherWay(t, func(t *testing.T, r firingRange) {
		for _, turn := range []struct {
			shots []games.Move
			want  Answer
		}{
			{[]games.Move{"i9", "i9"}, Answer{Result: Miss}},
			{[]games.Move{"a4", "a4"}, Answer{Hit, Submarine}},
			{[]games.Move{"a5", "a4"}, Answer{Sunk, Submarine}},
		} {
			if event := r.shoot(turn.shots...); event.Shot.Answer != turn.want || !event.Repeat {
				t.Errorf("%q: got %+v, want %v", turn.shots, event, turn.want)
			}
		}
		if sea, moves := r.target(), r.seen(0).Moves(); len(sea.Shots) != 3 || len(sea.Afloat) != 4 || len(moves) != 78 {
			t.Errorf("repeats were counted: %+v, %d moves", sea, len(moves))
		}
	})
}

func TestSinkingTheLastShipWins(t *testing.T) {
	eitherWay(t, func(t *testing.T, r firingRange) {
		for cell := range r.fleet.area().cells() {
			r.shoot(Fire(cell))
		}
		wantTold(t, r.match, "ana shot at a5 and sank the last ship, the submarine.")
		if sea := r.target(); r.status.Winner != 0 || len(sea.Afloat) != 0 || Fleet(sea.Ships) != r.fleet {
			t.Errorf("status is %+v, the sea %+v", r.status, sea)
		}
	})
}

func TestOnlyTheOwnerSeesAFleetUntilItIsRevealed(t *testing.T) {
	r := newRange(t, harbour(t), false)
	r.shoot("a1", "b2", "a3", "b3", "d3", "c3")
	const hidden, shown = `
		C . . . . . . . .
		. o . . . . . . .
		# # # F . . . . .`, `
		C c c c c . . . d
		. o . . . . . . d
		# # # F f f . . d`
	wantSea(t, r.target(), hidden)
	wantSea(t, r.seen(games.Nobody).Seas[1], hidden)
	wantSea(t, r.seen(1).Seas[1], shown)
	r.Reveal()
	wantSea(t, r.seen(games.Nobody).Seas[1], shown)
}

func TestBlindFrigateIsMarkedOnlyWhereItIsCertain(t *testing.T) {
	for _, settling := range []games.Move{"d3", "e3"} { // by a repeat, and by there being no other way
		r := newRange(t, harbour(t), true)
		r.shoot("a3", "b3", "d3", "c3")
		wantSea(t, r.target(), `
			. . . . . . . . .
			. . . . . . . . .
			F # # F . . . . .`)
		r.shoot(settling)
		if ships := r.target().Ships; !slices.Equal(ships, r.fleet[firstFrigate:secondFrigate]) {
			t.Errorf("after %s the sunk ships are %v", settling, ships)
		}
	}
}

func TestRevealShowsWhatTheAnswersProveOfABlindFleet(t *testing.T) {
	r := newRange(t, harbour(t), true)
	r.shoot("a1", "c1", "i2")
	r.Reveal()
	wantSea(t, r.target(), `
		C c C c c . . . .
		. . . . . . . . D`)
}

func TestViewAsJSONAndAsWords(t *testing.T) {
	r := newRange(t, harbour(t), false)
	r.shoot("a4", "a5", "b2", "i1")
	view := r.seen(0)
	data, err := json.Marshal(view)
	const tail = `{"blind":false,"ready":true,"shots":[{"cell":"a4","result":"hit","kind":"submarine"},` +
		`{"cell":"a5","result":"sunk","kind":"submarine"},{"cell":"b2","result":"miss"},` +
		`{"cell":"i1","result":"hit","kind":"destroyer"}],"afloat":["carrier","destroyer","frigate","frigate"],` +
		`"sunk":["a4","a5"],"ships":[{"kind":"submarine","bow":"a4","down":true}]}],` +
		`"last":{"type":"landed","seat":1,"shot":{"cell":"a1","result":"hit","kind":"carrier"},"repeat":true}}`
	if !strings.HasSuffix(string(data), tail) {
		t.Errorf("got %s (%v)", data, err)
	}
	var again View
	if err := json.Unmarshal(data, &again); err != nil || !reflect.DeepEqual(again, view) {
		t.Errorf("it reads back as %+v (%v)", again, err)
	}
	const sketch = `Sea of ana: 5 of 5 ships afloat.
  Ships: carrier a1-e1, destroyer i1-i4, frigate a3-c3, frigate d3-f3, submarine a4-a5.
  Hits on the carrier: a1.
Sea of bo: 4 of 5 ships afloat.
  To sink: carrier, destroyer, frigate, frigate.
  Sunk: submarine a4-a5.
  Hits on the destroyer: i1.
  Misses: b2.`
	if got := strings.Join(view.Sketch(games.Names{"ana", "bo"}), "\n"); got != sketch {
		t.Errorf("got\n%s", got)
	}
}

func FuzzMatch(f *testing.F) {
	const fleet = "a1-e1 a2-d2 a3-c3 i1-i3 a5-b5"
	f.Add(`{"fleets":["`+fleet+`","blind"]}`, "ready "+fleet+",a1,hit submarine,A5,a2,sunk submarine,b5,a1,miss")
	f.Add(`{"fleets":["blind","blind"]}`, "a1,hit frigate,a1,miss,b1,hit frigate,i9,last")
	f.Add(`{"fleets":["a1-i9"]}`, "")
	f.Fuzz(func(t *testing.T, setup, moves string) {
		started, err := Game{}.Start(games.Setup(setup))
		if err != nil {
			return
		}
		m := started.(*match)
		for move := range strings.SplitSeq(moves, ",") {
			before := *m
			if m.Apply(m.due(), games.Move(move)) != nil && !reflect.DeepEqual(*m, before) {
				t.Fatalf("refusing %q changed the match", move)
			}
			view := m.seen(m.due())
			if m.told() == "" || len(view.Sketch(games.Names{})) < 2 {
				t.Fatalf("no words after %q", move)
			}
			if !m.status.Over && !slices.Contains(view.Moves(), Game{}.Bot(view, games.Hard, gamestest.Random(0))) {
				t.Fatalf("after %q the bot's move is not on offer", move)
			}
		}
	})
}

// BenchmarkMoveAndThreeViews replays a match between hard bots, over and over.
func BenchmarkMoveAndThreeViews(b *testing.B) {
	for _, blind := range []bool{false, true} {
		b.Run(fmt.Sprint("blind=", blind), func(b *testing.B) {
			random := gamestest.Random(1)
			fleets := [2]Fleet{RandomFleet(random), RandomFleet(random)}
			m := begin(b, blindFleet, blindFleet)
			if !blind {
				m = begin(b, fleets[0].String(), fleets[1].String())
			}
			opening := *m
			var moves []games.Move
			for !m.status.Over {
				view := m.seen(m.due())
				move := Game{}.Bot(view, games.Hard, random)
				if m.phase == Answering {
					move = Reply(fleets[view.Seat].Answer(view.Last.Shot.Cell, view.Seas[view.Seat].Shots))
				}
				play(b, m, move)
				moves = append(moves, move)
			}
			for i := 0; b.Loop(); i = (i + 1) % len(moves) {
				if i == 0 {
					*m = opening
				}
				if err := m.Apply(m.due(), moves[i]); err != nil {
					b.Fatal(err)
				}
				m.View(games.Nobody)
				m.View(0)
				m.View(1)
			}
		})
	}
}
