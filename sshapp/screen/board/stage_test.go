package board

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"

	"parlor/games"
	"parlor/games/gamestest"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/sshapp/term/termtest"
)

// stage shows a board on an emulated terminal, as a table would, and plays its moves.
type stage struct {
	tb     testing.TB
	screen *termtest.Screen

	mu       sync.Mutex
	board    Board
	match    games.Match
	seat     games.Seat
	opponent gamestest.Player // answers each move if set
	random   *rand.Rand
	moves    []games.Move // all that the board made
	refusals []error
	passed   []string // the keys that the board left to the screen around it
	flushes  int      // how many have arrived
	sent     int      // and how many the test has sent
}

// newStage gives a board exactly this much room.
func newStage(tb testing.TB, width, height int, board Board, match games.Match, seat games.Seat) *stage {
	s := &stage{tb: tb, board: board, match: match, seat: seat, random: gamestest.Random(1)}
	s.screen = termtest.Start(tb, width, height+1, look.Palette(), nil, s)
	return s
}

func sceneOf(match games.Match, seat games.Seat) Scene {
	view := match.View(seat)
	return Scene{View: view, Seat: seat, Names: games.Names{"ana", "bo"}, Playing: seat.Seated() && !view.Status().Over}
}

func (s *stage) scene() Scene { return sceneOf(s.match, s.seat) }

// flush is a key that no board uses. Its frame shows what all the keys before it did.
const flush = "\x07"

func (s *stage) Update(msg tea.Msg) tea.Cmd {
	s.mu.Lock()
	defer s.mu.Unlock()
	if look.Key(msg) == "ctrl+g" {
		s.flushes++
		return nil
	}
	move, used := s.board.Update(msg, s.scene())
	if key := look.Key(msg); !used && key != "" {
		s.passed = append(s.passed, key)
	}
	if move == "" {
		return nil
	}
	s.moves = append(s.moves, move)
	if err := s.match.Apply(s.seat, move); err != nil {
		s.refusals = append(s.refusals, err)
	}
	s.answer()
	return nil
}

// answer plays for the opponent until the viewer is due.
func (s *stage) answer() {
	for other := s.seat.Other(); s.opponent != nil; {
		view := s.match.View(other)
		if !view.Status().Waits(other) || view.Status().Waits(s.seat) {
			return
		}
		if err := s.match.Apply(other, s.opponent(view, s.random)); err != nil {
			s.tb.Error(err)
			return
		}
	}
}

func (s *stage) Draw(c term.Canvas) {
	s.mu.Lock()
	defer s.mu.Unlock()
	width, height := c.Size()
	s.board.Draw(c.Sub(0, 0, width, height-1), s.scene())
	c.Text(0, height-1, fmt.Sprintf("<%d>", s.flushes), 0)
}

// press types keys and returns the board that they leave. Until the next key, the test may read the stage.
func (s *stage) press(keys ...string) string {
	s.tb.Helper()
	s.sent++
	s.screen.Press(append(keys, flush)...)
	stamp := fmt.Sprintf("<%d>", s.sent)
	board, _, _ := strings.Cut(s.screen.Wait(stamp), stamp)
	return board
}

func (s *stage) click(text string) string {
	s.tb.Helper()
	s.screen.Click(text)
	return s.press()
}

// after makes a change behind the board's back, and returns the board as it then looks.
func (s *stage) after(change func()) string {
	s.tb.Helper()
	s.mu.Lock()
	change()
	s.mu.Unlock()
	return s.press()
}

func (s *stage) against(opponent gamestest.Player) {
	s.after(func() {
		s.opponent = opponent
		s.answer()
	})
}

func (s *stage) wantMoves(want ...games.Move) {
	s.tb.Helper()
	if !slices.Equal(s.moves, want) {
		s.tb.Fatalf("the board made the moves %q, want %q", s.moves, want)
	}
}

// wantFinished checks that the match is over and that the board made no illegal move on the way.
func (s *stage) wantFinished() {
	s.tb.Helper()
	if !s.scene().View.Status().Over || len(s.refusals) > 0 {
		s.tb.Fatalf("after %q, with refusals %v:\n%s", s.moves, s.refusals, s.screen.Text())
	}
}

func wantShown(tb testing.TB, board string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if !strings.Contains(board, text) {
			tb.Fatalf("%q is not shown:\n%s", text, board)
		}
	}
}

func wantCount(tb testing.TB, board, text string, want int) {
	tb.Helper()
	if got := strings.Count(board, text); got != want {
		tb.Fatalf("%q is shown %d times, want %d:\n%s", text, got, want, board)
	}
}

func start(tb testing.TB, game games.Game, setup games.Setup) games.Match {
	tb.Helper()
	match, err := game.Start(setup)
	if err != nil {
		tb.Fatal(err)
	}
	return match
}

// play makes moves, each for the first seat that is due.
func play(tb testing.TB, match games.Match, moves ...games.Move) games.Match {
	tb.Helper()
	for _, move := range moves {
		seat := games.Seat(slices.Index(new(match.View(0).Status()).Due[:], true))
		if err := match.Apply(seat, move); err != nil {
			tb.Fatalf("%s: %v", move, err)
		}
	}
	return match
}

func anyMove(view games.View, random *rand.Rand) games.Move {
	moves := view.Moves()
	return moves[random.IntN(len(moves))]
}

// position deals a match and plays it at random for so many moves, or to its end.
func position(tb testing.TB, game games.Game, terms games.Terms, seed uint64, moves int) games.Match {
	tb.Helper()
	random := gamestest.Random(seed)
	match := start(tb, game, game.Deal(terms, random))
	for ; moves > 0 && !match.View(0).Status().Over; moves-- {
		seat := games.Seat(random.IntN(2))
		if !match.View(seat).Status().Waits(seat) {
			seat = seat.Other()
		}
		if err := match.Apply(seat, anyMove(match.View(seat), random)); err != nil {
			tb.Fatal(err)
		}
	}
	return match
}

// inColor returns the screen with its styles.
func (s *stage) inColor() (screen string) {
	s.screen.Look(func(e *vt.Emulator) { screen = e.Render() })
	return screen
}

// clickAt clicks on a column and row, counted from 0.
func (s *stage) clickAt(x, y int) {
	s.tb.Helper()
	s.press(fmt.Sprintf("\x1b[<0;%d;%dM", x+1, y+1))
}

// find returns the column and row of the last place where a board shows text.
func find(tb testing.TB, board, text string) (x, y int) {
	tb.Helper()
	wantShown(tb, board, text)
	before := board[:strings.LastIndex(board, text)]
	return term.Width(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n")
}
