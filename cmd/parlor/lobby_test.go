package main

import (
	"regexp"
	"testing"
)

func TestTheLiveListShowsItsCursorAndKeepsNoOtherKey(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.open(t, "ana", "play battleship --bot").Wait("YOUR TURN")
	bo := p.open(t, "bo", "")
	bo.Click("ana v")
	bo.Wait("▸ ana v", "enter watch")
	bo.Press("s")
	bo.Wait("RATING")
	bo.Press("q", right)
	bo.Wait("▸ ana v")
	bo.Click("ana v")
	bo.Wait("1 watching")
	bo.Press("q")
	bo.Wait("▸ Battleship")
}

func TestTheCodePromptTakesAFriendsWholeLine(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana := p.open(t, "ana", "play tictactoe --private")
	line := regexp.MustCompile(`ssh -t .* join \S+`).FindString(ana.Wait("localhost join ", "lobby"))
	bo := p.open(t, "bo", "")
	bo.Press("c", line, enter)
	bo.Wait("private", "ana")
}

func TestPlayingAloneFromAPrivateTableStaysPrivate(t *testing.T) {
	t.Parallel()
	p := start(t, "--football", "off")
	ana := p.open(t, "ana", "play hangman --private --language spanish")
	ana.Wait("play alone")
	ana.Press("a")
	ana.Wait("match 2 · spanish · private", "resign")
	if live := askJSON[[]any](t, p, "eve", "live"); len(live) > 0 {
		t.Errorf("it is listed: %v", live)
	}
}
