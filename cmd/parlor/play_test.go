package main

import (
	"regexp"
	"strings"
	"testing"

	"parlor/sshapp/term/termtest"
)

const (
	up, down, right = termtest.Up, termtest.Down, termtest.Right
	enter, escape   = termtest.Enter, termtest.Escape
)

type recordRow struct {
	Game             string
	Won, Lost, Drawn int
}

func (p *process) record(t *testing.T, name, game string) recordRow {
	t.Helper()
	for _, row := range askJSON[[]recordRow](t, p, name, "records") {
		if row.Game == game {
			return row
		}
	}
	t.Fatalf("no record of %s", game)
	return recordRow{}
}

// byTurn waits for a match of tic-tac-toe to start, and returns who moves first and who second.
func byTurn(a, b *terminal) (first, second *terminal) {
	screen := a.Until("a turn", func(s string) bool { return strings.Contains(s, "YOUR TURN") || strings.Contains(s, "their turn") })
	if strings.Contains(screen, "YOUR TURN") {
		return a, b
	}
	return b, a
}

// mark plays cells of tic-tac-toe by their numbers, in turns.
func mark(mover, other *terminal, cells string) {
	for _, cell := range cells {
		mover.Wait("YOUR TURN")
		mover.Press(string(cell))
		mover.WaitGone("YOUR TURN")
		mover, other = other, mover
	}
}

func TestTwoPeopleMeetInTheLobbyPlayAndAreRated(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo, cy := p.open(t, "ana", ""), p.open(t, "bo", ""), p.open(t, "guest", "")
	ana.Wait("3 online")
	for _, player := range []*terminal{ana, bo, cy} {
		player.Press(down, down, down)
	}
	ana.Press(enter)
	bo.Wait("1 waiting", "WAITING  ana")
	bo.Press(enter)
	first, second := byTurn(ana, bo)

	cy.Wait("2 on", " v ")
	cy.Press("w")
	first.Wait("1 watching")
	cy.Press("t", "good luck", enter)
	second.Wait("guest-1: good luck")

	mark(first, second, "14253")
	first.Wait("You win: three in a row.", "1662? (+162)")
	second.Wait("You lose", "1338? (-162)")
	cy.Wait(" wins: three in a row.")
	if !strings.Contains(second.Raw(), "\a") {
		t.Error("no bell rang")
	}

	// A rematch changes seats, and resigning asks first.
	first.Press("r")
	second.Wait("They want a rematch")
	second.Press("r")
	second.Wait("YOUR TURN")
	second.Press("q")
	second.Wait("Resign this match?")
	second.Press("y")
	first.Wait("resigned.")

	first.Press("q")
	first.Wait("2 won, 0 lost (100%)")
	first.Press("s")
	first.Wait("Leaderboards", "◂ you")
	first.Press("qm")
	first.Wait("RECENT MATCHES", "+162", "▁")
	first.Press(down, enter)
	first.Wait("move 0 of 5")
	first.Press(right, right, "G")
	first.Wait("move 5 of 5", "You win")
	wantAll(t, p.ask(t, "guest", "top tictactoe"), "ana", "bo")
}

// finish presses keys whenever it is a player's turn, until both see the end.
func finish(t *testing.T, a, b *terminal, keys func(turn int, screen string) string) {
	t.Helper()
	turns := map[*terminal]int{}
	for range 2000 {
		for _, player := range []*terminal{a, b} {
			// A line of chat shows that everything pressed before it has been drawn.
			screen := player.sync(t)
			if strings.Contains(screen, "GAME OVER") {
				a.Wait("GAME OVER")
				b.Wait("GAME OVER")
				return
			}
			if strings.Contains(screen, "YOUR TURN") {
				player.Press(keys(turns[player], screen))
				turns[player]++
			}
		}
	}
	t.Fatalf("the match did not end:\n%s", a.Text())
}

// sync opens and closes the rules, and so returns a screen that shows every key pressed so far.
func (term *terminal) sync(t *testing.T) string {
	t.Helper()
	term.Press("?")
	term.Wait(" rules ─")
	term.Press(" ")
	return term.Wait("? rules")
}

func TestTwoPeopleFinishEachGameWithArrowsAndEnter(t *testing.T) {
	t.Parallel()
	for game, keys := range map[string]func(turn int, screen string) string{
		"battleship": func(turn int, _ string) string {
			cell := max(turn-1, 0) // the first turn takes the fleet as dealt
			return strings.Repeat(up, 8) + strings.Repeat(termtest.Left, 8) + strings.Repeat(down, cell/9) + strings.Repeat(right, cell%9) + enter
		},
		"dominoes": func(int, string) string { return enter },
		"hangman":  func(int, string) string { return enter + right },
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			p := start(t, "--seed", "3")
			ana := p.open(t, "ana", "play "+game)
			ana.Wait("Waiting for an opponent")
			bo := p.open(t, "bo", "play "+game)
			ana.Wait("bo")
			finish(t, ana, bo, keys)
			a, b := p.record(t, "ana", game), p.record(t, "bo", game)
			if a.Won+a.Lost+a.Drawn != 1 || a.Won != b.Lost || a.Lost != b.Won {
				t.Errorf("the records are %+v and %+v", a, b)
			}
		})
	}
}

func TestANewcomerAlonePlaysAfterTwoKeys(t *testing.T) {
	t.Parallel()
	guest := start(t).open(t, "guest", "")
	guest.Press(enter, enter)
	guest.Wait("normal bot", "YOUR TURN")
}

func TestEachGamesRulesFitOneScreen(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana := p.open(t, "ana", "")
	for _, game := range []string{"battleship", "dominoes", "hangman", "tictactoe", "football"} {
		rules, _, _ := strings.Cut(p.ask(t, "ana", "rules "+game), "In plain mode")
		ana.Press("r")
		screen := ana.Wait(" rules ─", "enter back")
		letters := regexp.MustCompile(`\PL`)
		wantAll(t, letters.ReplaceAllString(screen, ""), letters.ReplaceAllString(rules, ""))
		ana.Press(enter, down)
		ana.Wait("PLAY")
	}
}

func TestAFriendJoinsAPrivateTableThatNobodyElseSees(t *testing.T) {
	t.Parallel()
	p := start(t, "--public-host", "games.example.org:22", "--football", "off")
	ana := p.open(t, "ana", "play tictactoe --private")
	code := regexp.MustCompile(`ssh -t games.example.org join (\S+)`).FindStringSubmatch(ana.Wait(" join ", "lobby"))[1]
	bo := p.open(t, "bo", "")
	bo.Press("c", strings.ToUpper(code), enter)
	first, second := byTurn(ana, bo)
	if live := askJSON[[]any](t, p, "eve", "live"); len(live) > 0 {
		t.Errorf("it is listed: %v", live)
	}
	p.open(t, "eve", "watch 1").Wait("no public match 1")
	p.open(t, "cy", "watch "+code).Wait("private", "1 watching")
	mark(first, second, "14253")
	if strings.Contains(first.Wait("You win"), "Rating") {
		t.Error("it was rated")
	}
	p.open(t, "eve", "replay 1").Wait("no finished match 1 that you may see")
	replay := p.open(t, "eve", "replay 1 "+code)
	replay.Wait("move 0 of 5")
	replay.Click("─  │") // the end of the progress bar
	replay.Wait("move 5 of 5")
}

func TestAChallengeIsDeclinedOrAccepted(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", ""), p.open(t, "bo", "")
	ana.Wait("2 online")
	ana.Press("o", right, enter)
	bo.Wait("ana challenges you to Dominoes", "decline")
	ana.Wait("Waiting for bo to accept")
	bo.Press("n")
	ana.Wait("bo declined")
	bo.WaitGone("y accept")
	ana.Press("qo", enter)
	bo.Click("y accept")
	ana.Wait("Battleship", "YOUR TURN")
}

func TestAChallengerIsToldWhyNoAnswerComes(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", ""), p.open(t, "bo", "")
	ana.Wait("2 online")
	ana.Press("o", enter)
	bo.Wait("ana challenges you")
	p.ask(t, "bo", "rename bob")
	bo.Press("b")
	ana.Wait("Just now they are playing battleship.")
	bo.Press("qy")
	ana.Wait("Just now they are at a finished match.")
	if err := bo.client.Close(); err != nil {
		t.Fatal(err)
	}
	ana.Wait("They have left.")
}

func TestChatInPublicInPrivateAndIgnored(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo, cy := p.open(t, "ana", ""), p.open(t, "bo", ""), p.open(t, "cy", "")
	ana.Wait("3 online")
	cy.Press("t/ignore ANA", enter)
	cy.Wait("no longer see")
	ana.Press("t@bo psst", enter, "привет", enter, "2", enter, "3", enter, "4", enter, "5", enter, "6", enter)
	if screen := bo.Wait("ana: 6"); strings.Contains(screen, "psst") {
		t.Fatalf("the chat is taller than this test thinks:\n%s", screen)
	}
	bo.Press("t", up, up, up)
	bo.Wait("ana → bo (private): psst", "ana: привет")
	bo.Press("hello", enter)
	p.ask(t, "ana", "rename anna")
	ana.Press("7", enter)
	bo.Wait("anna: 7")
	cy.Press("hi", enter)
	cy.Wait("cy: hi")
	if screen := cy.Wait("bo: hello"); strings.Contains(screen, "na:") {
		t.Errorf("an ignored line shows:\n%s", screen)
	}
	cy.Press("/unignore anna", enter, strings.Repeat(up, 20))
	if screen := cy.Wait("привет"); strings.Contains(screen, "psst") {
		t.Errorf("a private line shows:\n%s", screen)
	}
}

func TestTheAccountPageRenamesLinksUnlinksAndDeletes(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana := p.open(t, "ana", "")
	ana.Press("ma", enter, "José", enter, down, enter)
	ana.Wait("José", "Bell         off")
	ana.Press(down, enter)
	code := regexp.MustCompile(`link (\S+)`).FindStringSubmatch(ana.Wait(" link ", "enter close"))[1]
	p.ask(t, "laptop", "link "+code)
	laptop := p.open(t, "laptop", "")
	laptop.Wait("José")
	ana.Press(enter, down, down, enter, "y")
	laptop.wantGoodbye(t, "this key was removed")
	ana.Press(enter, "josé", enter)
	ana.wantGoodbye(t, "Your account has been deleted.")
	wantAll(t, p.ask(t, "ana", "whoami --json"), `"name":"ana"`)
}

func TestTheClockAndLeavingEachLoseAMatch(t *testing.T) {
	t.Parallel()
	p := start(t, "--turn-time", "500ms")
	ana, bo := p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe")
	ana.Wait("ran out of time")
	bo.Wait("ran out of time")

	p = start(t)
	ana, guest := p.open(t, "ana", "play tictactoe"), p.open(t, "guest", "play tictactoe")
	byTurn(guest, ana)
	guest.Press(termtest.CtrlC)
	ana.Wait("You win: guest-1 left the table.")
}

func TestALateArrowKeyNeverResigns(t *testing.T) {
	t.Parallel()
	ana := start(t).open(t, "ana", "play hangman --alone")
	ana.Wait("YOUR TURN")
	ana.Press(escape)
	ana.Wait("Resign this match?")
	ana.Press("[A", "n")
	ana.WaitGone("Resign this match?")
	wantAll(t, ana.sync(t), "YOUR TURN")
}

func TestFriendsShareAPrivateFootballMatch(t *testing.T) {
	t.Parallel()
	p := start(t, "--football", "off")
	ana := p.open(t, "ana", "play football --private")
	code := regexp.MustCompile(`localhost join (\S+)`).FindStringSubmatch(ana.Wait("localhost join ", "esc leave"))[1]
	bo := p.open(t, "bo", "join "+code)
	bo.Wait("walk on")
	bo.Press(enter, "over here", enter)
	ana.Wait("bo: over here")
	p.open(t, "cy", "watch "+code).Wait("bo: over here", "p play")
	p.open(t, "eve", "watch 1").Wait("no public match 1")
	bo.Press("\x03")
	bo.wantGoodbye(t, "Your place is kept for 60 seconds")
}
