package main

import (
	"strings"
	"testing"

	"parlor/sshapp/term/termtest"
)

func TestAScriptCannotThrowAwayItsOwnersMatch(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe")
	byTurn(ana, bo)
	wantAll(t, p.ask(t, "ana", ""), "To go on with it, type: play tictactoe")
	for _, command := range []string{"play dominoes", "play tictactoe --bot"} {
		if _, refusal, err := execute(ana.client, command, nil); err == nil || !strings.Contains(refusal, "you have a seat") {
			t.Errorf("%s: %v: %s", command, err, refusal)
		}
	}
	ana.sync(t)
	wantAll(t, p.ask(t, "ana", "play tictactoe"), "You are ana")
	bo.Wait("ana is away")
}

func TestAStrayWordDoesNotLockPlainMode(t *testing.T) {
	t.Parallel()
	out, _, err := execute(start(t).connect(t, "ana"), "play tictactoe", strings.NewReader("hello\nbot\nquit\n"))
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, out, "hello is held", "normal bot", "Refused")
}

func TestCtrlCOnADumbTerminalKeepsTheSeat(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := openOn(t, p.connect(t, "ana"), "dumb", 80, 24, "play tictactoe"), p.open(t, "bo", "play tictactoe")
	ana.Wait("You are ana")
	ana.Press(termtest.CtrlC)
	ana.Wait("Your seat is kept")
	bo.Wait("ana is away")
	openOn(t, p.connect(t, "ana"), "dumb", 80, 24, "").Wait("You are ana")
}

func TestANoticeReachesEveryPageAndThePlainLobby(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", ""), openOn(t, p.connect(t, "bo"), "dumb", 80, 24, "")
	ana.Press("m")
	ana.Wait("RECENT MATCHES")
	bo.Wait("Type a command")
	p.ask(t, "admin", "admin wall closing at ten")
	ana.Wait("closing at ten")
	bo.Wait("closing at ten")
}

func TestALongLineCanBeReadAtATable(t *testing.T) {
	t.Parallel()
	ana := start(t).open(t, "ana", "play tictactoe --bot")
	ana.Press("t", "first ", strings.Repeat("word ", 36), "final", enter)
	ana.Wait("ana: first", "[tab: more]")
	ana.Press(termtest.Tab)
	ana.Wait("ana: first", "final")
}

func TestABanBindsAGrader(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.ask(t, "grader", "rename tutor")
	p.ask(t, "admin", "admin ban tutor")
	if _, refusal, err := execute(p.connect(t, "grader"), "admin trace", nil); err == nil || !strings.Contains(refusal, "banned") {
		t.Errorf("%v: %s", err, refusal)
	}
}
