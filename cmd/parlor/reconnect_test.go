package main

import (
	"strings"
	"testing"
)

func TestADroppedAccountKeepsItsSeat(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe")
	first, second := byTurn(ana, bo)
	mark(first, second, "14")
	name := first.client.User()
	if err := first.client.Close(); err != nil {
		t.Fatal(err)
	}
	second.Wait(name + " is away, and has ")

	hanging := p.open(t, name, "")
	hanging.Wait("YOUR TURN")
	second.WaitGone("is away")
	back := p.open(t, name, "")
	hanging.wantGoodbye(t, "your seat moved to your new session")
	mark(back, second, "253")
	back.Wait("You win")
}

func TestASeatIsLostAfterTheGrace(t *testing.T) {
	t.Parallel()
	p := start(t, "--grace", "200ms")
	ana, bo := p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe")
	byTurn(ana, bo)
	if err := bo.client.Close(); err != nil {
		t.Fatal(err)
	}
	ana.Wait("You win: bo did not come back.")
	p.open(t, "bo", "").Wait("ended while you were away. You lose: you did not come back.")
}

func TestPlainModeTellsOfAMissedResult(t *testing.T) {
	t.Parallel()
	p := start(t)
	ana, bo := p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe")
	byTurn(ana, bo)
	if err := bo.client.Close(); err != nil {
		t.Fatal(err)
	}
	ana.Wait("bo is away")
	ana.Press("qy")
	ana.Wait("You lose")
	if said := p.ask(t, "bo", ""); !strings.Contains(said, "ended while you were away. You win: ana resigned.") {
		t.Errorf("bo was told only %q", said)
	}
}

func TestAMatchOutlivesARestartButAGuestsDoesNot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := startIn(t, dir, "--football", "off")
	first, second := byTurn(p.open(t, "ana", "play tictactoe"), p.open(t, "bo", "play tictactoe"))
	mark(first, second, "14")
	cy, guest := p.open(t, "cy", "play dominoes"), p.open(t, "guest", "play dominoes")
	cy.Wait("guest-1")
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}
	guest.wantGoodbye(t, "the server is shutting down")

	p = startIn(t, dir, "--football", "off")
	first, second = p.open(t, first.client.User(), ""), p.open(t, second.client.User(), "")
	first.Wait("match 1")
	mark(first, second, "253")
	first.Wait("You win")
	p.open(t, "cy", "").Wait("PLAY")
	if record := p.record(t, "cy", "dominoes"); record != (recordRow{Game: "dominoes"}) {
		t.Errorf("the annulled match counts: %+v", record)
	}
}
