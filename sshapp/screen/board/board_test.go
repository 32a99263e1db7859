package board

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/battleship"
	"parlor/games/dominoes"
	"parlor/games/gamestest"
	"parlor/games/hangman"
	"parlor/games/tictactoe"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

// kit is a board, its game, and about how many random moves a match of it takes.
type kit struct {
	name  string
	board func() Board
	game  games.Game
	terms games.Terms
	moves int
}

func kits() []kit {
	return []kit{
		{"battleship", NewBattleship, battleship.Game{}, games.Terms{}, 160},
		{"blind battleship", NewBattleship, battleship.Game{}, games.Terms{Blind: [2]bool{false, true}}, 160},
		{"dominoes", NewDominoes, dominoes.Game{}, games.Terms{}, 40},
		{"hangman", NewHangman, hangman.New(), games.Terms{}, 16},
		{"solo hangman", NewHangman, hangman.New(), games.Terms{Solo: true}, 8},
		{"tictactoe", NewTicTacToe, tictactoe.Game{}, games.Terms{}, 9},
	}
}

// rooms lists what a board is given in windows of 80x24, 100x30 and 140x45.
func rooms() []image.Point { return []image.Point{{MinWidth, MinHeight}, {98, 23}, {138, 35}} }

// easel is a model that lends its first canvas to a test.
type easel struct{ use func(term.Canvas) }

func (*easel) Update(tea.Msg) tea.Cmd { return nil }

func (e *easel) Draw(c term.Canvas) {
	if e.use != nil {
		e.use(c)
		e.use = nil
	}
}

// withCanvas calls use on the program's goroutine, where it must not call Fatal.
func withCanvas(tb testing.TB, width, height int, use func(term.Canvas)) {
	done := make(chan struct{})
	termtest.Start(tb, width, height, look.Palette(), nil, &easel{func(c term.Canvas) {
		defer close(done)
		use(c)
	}})
	<-done
}

func TestAnyPositionTakesAnyKeyAtAnySize(t *testing.T) {
	msgs := []tea.Msg{
		tea.KeyPressMsg{Code: tea.KeyLeft}, tea.KeyPressMsg{Code: tea.KeyRight}, tea.KeyPressMsg{Code: tea.KeyUp},
		tea.KeyPressMsg{Code: tea.KeyDown}, tea.KeyPressMsg{Code: tea.KeyEnter}, tea.KeyPressMsg{Code: 'r', Text: "r"},
		tea.PasteMsg{Content: "e\r"}, term.Refresh{}, handClick(3), handClick(20), pileClick{}, backClick{}, dominoes.Right,
	}
	for _, kit := range kits() {
		t.Run(kit.name, func(t *testing.T) {
			random := gamestest.Random(1)
			var scenes []Scene
			for seed := range uint64(40) {
				match := position(t, kit.game, kit.terms, seed, random.IntN(kit.moves+kit.moves/4))
				scenes = append(scenes, sceneOf(match, 0), sceneOf(match, games.Nobody))
				if !kit.terms.Solo {
					scenes = append(scenes, sceneOf(match, 1))
				}
				match.Reveal()
				scenes = append(scenes, Scene{View: match.View(0), Names: games.Names{strings.Repeat("日本", 20), ""}})
			}
			// One board for all, so that it also meets views that its cursor was not made for.
			board := kit.board()
			withCanvas(t, 80, 24, func(c term.Canvas) {
				for _, scene := range scenes {
					for range 12 {
						move, _ := board.Update(msgs[random.IntN(len(msgs))], scene)
						if move != "" && !scene.Playing {
							t.Errorf("an onlooker made the move %q", move)
						}
						board.Draw(c.Sub(0, 0, random.IntN(200), random.IntN(60)), scene)
						if width := hintsWidth(board.Hints(scene)); width > 40 {
							t.Errorf("the hints %v take %d columns", board.Hints(scene), width)
						}
					}
				}
			})
		})
	}
}

func hintsWidth(hints []look.Hint) int {
	var texts []string
	for _, hint := range hints {
		texts = append(texts, hint.Key+" "+hint.Does)
	}
	return term.Width(strings.Join(texts, " · "))
}

func TestTheTableKeepsItsKeys(t *testing.T) {
	for _, kit := range kits() {
		for _, moves := range []int{0, 4} {
			s := newStage(t, MinWidth, MinHeight, kit.board(), position(t, kit.game, kit.terms, 1, moves), 0)
			s.press(termtest.Tab, "?", "q", "t")
			want := []string{"tab", "?", "q", "t"}
			if _, spells := kit.game.(hangman.Game); spells {
				want = want[:2]
			}
			if !slices.Equal(s.passed, want) {
				t.Errorf("%s passed on %q, want %q", kit.name, s.passed, want)
			}
			if _, used := kit.board().Update(tea.KeyPressMsg{Code: tea.KeyEscape}, s.scene()); used {
				t.Errorf("%s took escape", kit.name)
			}
		}
	}
}

// Each pair of matches differs only in what a spectator may not know.
func TestSpectatorsSeeNoSecret(t *testing.T) {
	fleets := func(fleet games.Move) games.Match {
		return play(t, position(t, battleship.Game{}, games.Terms{}, 1, 0), fleet, fleet, "a1", "i9")
	}
	hands := func(first, second string) games.Match {
		return play(t, deal(t, "66 65 "+first, "64 "+second), "6-4")
	}
	for name, test := range map[string]struct {
		board   func() Board
		matches [2]games.Match
	}{
		"fleets": {NewBattleship, [2]games.Match{fleets(rowFleet), fleets("ready a1-a5 c1-c4 e1-e3 g1-g3 i1-i2")}},
		"hands":  {NewDominoes, [2]games.Match{hands("11 21 22 31 32", "00 10 20 30 40 50"), hands("00 10 20 30 40", "11 21 22 31 32 33")}},
		"words":  {NewHangman, [2]games.Match{play(t, race(t, "cabin"), "a", "z"), play(t, race(t, "mouse"), "e", "x")}},
	} {
		t.Run(name, func(t *testing.T) {
			var hidden, revealed [2]string
			for i, match := range test.matches {
				s := newStage(t, MinWidth, MinHeight, test.board(), match, games.Nobody)
				s.press()
				hidden[i] = s.inColor()
				s.after(match.Reveal)
				revealed[i] = s.inColor()
			}
			if hidden[0] != hidden[1] {
				t.Errorf("a spectator can tell these apart:\n%s\n%s", hidden[0], hidden[1])
			}
			if revealed[0] == revealed[1] {
				t.Errorf("nothing is revealed:\n%s", revealed[0])
			}
		})
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, kit := range kits() {
		match := position(b, kit.game, kit.terms, 1, kit.moves/2)
		scene := sceneOf(match, games.Seat(slices.Index(new(match.View(0).Status()).Due[:], true)))
		for _, room := range rooms() {
			b.Run(fmt.Sprintf("%s/%dx%d", kit.name, room.X, room.Y), func(b *testing.B) {
				// A canvas keeps its hotspots until its frame ends, so each round takes a frame and only Draw is timed.
				frames := &stopwatch{board: kit.board(), scene: scene, drawn: make(chan struct{})}
				wake := make(chan struct{})
				termtest.Start(b, room.X, room.Y, look.Palette(), wake, frames)
				frames.rounds.Store(int64(b.N))
				for waiting := true; waiting; {
					select {
					case wake <- struct{}{}:
					case <-frames.drawn:
						waiting = false
					}
				}
				b.ReportMetric(float64(frames.spent)/float64(b.N), "ns/op")
			})
		}
	}
}

// stopwatch is a model that times a board's Draw for so many frames.
type stopwatch struct {
	board  Board
	scene  Scene
	rounds atomic.Int64
	spent  time.Duration
	drawn  chan struct{}
}

func (*stopwatch) Update(tea.Msg) tea.Cmd { return nil }

func (s *stopwatch) Draw(c term.Canvas) {
	if s.rounds.Load() == 0 {
		return
	}
	began := time.Now()
	s.board.Draw(c, s.scene)
	s.spent += time.Since(began)
	if s.rounds.Add(-1) == 0 {
		close(s.drawn)
	}
}

// A few captions are built for each frame, but nothing for each cell, ship or tile.
func TestDrawSeldomAllocates(t *testing.T) {
	for _, kit := range kits() {
		board, scene := kit.board(), sceneOf(position(t, kit.game, kit.terms, 1, kit.moves/2), 0)
		withCanvas(t, MinWidth, MinHeight, func(c term.Canvas) {
			if allocs := testing.AllocsPerRun(100, func() { board.Draw(c, scene) }); allocs > 8 {
				t.Errorf("%s allocates %v times a frame", kit.name, allocs)
			}
		})
	}
}
