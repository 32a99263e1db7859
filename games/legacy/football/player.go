package football

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	rules "parlor/games/football"
	"parlor/games/hall"
	"parlor/games/stadium"
)

const (
	// Clients send ten moves a second, and an action for each repeat of a key.
	inputRate, inputBurst = 60, 120

	// startUpTime lets a client set up its screen, which some do beside their first receive.
	startUpTime = 300 * time.Millisecond
)

// player is a peer's place on the open pitch, and how far it has been told what happens there.
type player struct {
	visitor *hall.Visitor
	ticket  *stadium.Ticket
	input   *rate.Limiter
	scenes  SceneEncoder

	joined   time.Time
	welcomed bool
	eventSeq int
	chatSeq  uint64
}

func (p *peer) walkOn() error {
	chatSeq := p.config.Hall.ChatSeq()
	visitor, err := p.config.Enter(context.Background(), stadium.Game, p.addr, p.name, p.trace.Transcript)
	if err != nil {
		return err
	}
	ticket, err := p.stadium.WalkOn(visitor, p.login.Team)
	if err != nil {
		visitor.Close()
		return err
	}
	view := ticket.View()
	p.lastBeat = time.Now()
	p.player = &player{
		visitor: visitor, ticket: ticket, input: rate.NewLimiter(inputRate, inputBurst),
		scenes: SceneEncoder{Variant: p.variant, Pitch: view.Pitch}, joined: time.Now(), chatSeq: chatSeq,
	}
	for _, event := range view.Events {
		if event.Kind == rules.Joined && event.Place == ticket.Place() {
			p.player.eventSeq = event.Seq
		}
	}
	return nil
}

func (p *peer) control(c Control) {
	switch ticket := p.player.ticket; {
	case c.Action&Kick != 0:
		ticket.Kick(c.Strength)
	case c.Action&Carry != 0:
		ticket.Carry()
	case c.Action&Stop != 0:
		ticket.Stop()
	case c.DX != 0 || c.DY != 0:
		ticket.RunBy(c.DX, c.DY)
	}
}

func (p *peer) tickPlayer() {
	view := p.player.ticket.View()
	switch dismissed := context.Cause(p.player.visitor.Context()); {
	case dismissed != nil:
		p.relayChat(view)
		p.dismiss(dismissed)
	case view.Result != nil:
		p.relayChat(view)
		p.dismiss(errors.New(view.Result.Reason))
	case time.Since(p.player.joined) < startUpTime:
	case time.Since(p.lastBeat) < heartbeatTime:
		p.show(view)
	case p.beat():
		p.sendScore(view, "")
		p.show(view)
	default:
		p.dismiss(errSilent)
	}
}

// show sends what has happened since the last tick, and then the scene.
func (p *peer) show(view *stadium.View) {
	if !p.player.welcomed {
		p.player.welcomed = true
		p.notify(fmt.Sprintf("You play for %s. Red defends the left goal, blue the right. %s.", rules.TeamName(p.login.Team), standing(view)))
		p.sendScore(view, "")
	}
	for _, event := range view.Since(p.player.eventSeq) {
		p.player.eventSeq = event.Seq
		p.announce(view, event)
	}
	p.relayChat(view)
	if p.variant.draws() {
		p.sendRoutine(p.player.scenes.Scene(sceneFor(view, p.player.ticket.Place())), "the scene")
	}
}

func (p *peer) announce(view *stadium.View, event rules.Event) {
	name, team := stadium.WireName(event.Name), rules.TeamName(event.Team)
	switch event.Kind {
	case rules.Joined:
		p.notify(name + " joins " + team + ".")
	case rules.Left:
		p.notify(name + " leaves.")
	case rules.WentOut:
		p.notify("Out: " + team + " restarts.")
	case rules.Scored:
		goal := "Goal"
		if event.Own {
			goal = "Own goal"
		}
		p.sendScore(view, name)
		p.notify(fmt.Sprintf("%s by %s! %s.", goal, name, standing(view)))
	}
}

func standing(view *stadium.View) string {
	return fmt.Sprintf("Red %d, blue %d", view.Score[rules.Red], view.Score[rules.Blue])
}

func (p *peer) sendScore(view *stadium.View, scorer string) {
	if !p.variant.draws() {
		return
	}
	if frame, due := p.player.scenes.Score(view.Score, scorer); due {
		p.sendRoutine(frame, standing(view))
	}
}

// sceneFor lists the player in own first, and the others by their distance from the ball, since
// some variants have room for only a few.
func sceneFor(view *stadium.View, own rules.Place) Scene {
	rank := func(p *rules.Player) int {
		if p.Place == own {
			return -1
		}
		dx, dy := p.Cell.X-view.Ball.Cell.X, p.Cell.Y-view.Ball.Cell.Y
		return dx*dx + dy*dy
	}
	var present []*rules.Player
	for i := range view.Players {
		if p := &view.Players[i]; p.Driver != rules.Empty {
			present = append(present, p)
		}
	}
	slices.SortStableFunc(present, func(a, b *rules.Player) int { return cmp.Compare(rank(a), rank(b)) })
	scene := Scene{Ball: view.Ball.Cell, Score: view.Score}
	for _, p := range present {
		scene.Players = append(scene.Players, Player{Name: stadium.WireName(p.Name), Team: p.Team, Cell: p.Cell})
	}
	return scene
}

// placeOf returns the place of whoever raw clients know by a name.
func placeOf(view *stadium.View, name string) rules.Place {
	for i := range view.Players {
		if p := &view.Players[i]; p.Driver != rules.Empty && stadium.WireName(p.Name) == name {
			return p.Place
		}
	}
	return rules.NoPlace
}
