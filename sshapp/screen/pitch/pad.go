package pitch

import (
	"strings"
	"time"

	"parlor/games/football"
	"parlor/sshapp/screen/look"
)

const (
	passStrength = 2 // the weakest kick is slower than a runner, so it would never leave their feet

	barZones = "12321"
	zoneSize = 4 // cells of the bar, which its cursor crosses at one a tick
	barSize  = len(barZones) * zoneSize
	barLife  = 3 * time.Second

	collectRange = 6                      // cells: far enough to be armed before the fastest ball is in reach
	collectGap   = 200 * time.Millisecond // an order to carry stays armed for longer than this
	followTime   = 700 * time.Millisecond // in which a kicked ball gets away
)

// Controls is what a [Pad] drives. A direction holds until the next, and the zero one halts.
type Controls interface {
	Run(football.Direction)
	Stop()
	Carry()
	Kick(strength int)
}

// Pad turns one player's keys into controls. It also collects a loose ball for them, since no key
// pressed over a network can be timed to meet a pass.
type Pad struct {
	controls  Controls
	stick     stick
	running   football.Direction // as last sent
	barOpened time.Time          // zero while the bar is shut
	collects  bool               // off until the player runs, and again once they stop the ball
	collectAt time.Time          // no sooner
}

// NewPad returns the pad of a player who stands still.
func NewPad(controls Controls) *Pad { return &Pad{controls: controls} }

// Hints names the keys that a player needs first.
func (p *Pad) Hints() []look.Hint {
	return []look.Hint{{Key: "wasd", Does: "run"}, {Key: "k", Does: "pass"}, {Key: "space", Does: "shoot"}, {Key: "l", Does: "tackle"}}
}

// Press takes a key as [look.Key] names it, and reports whether it is one of the pad's.
func (p *Pad) Press(key string) bool {
	key, now := strings.ToLower(key), time.Now()
	if way := wayOf(key); way != (football.Direction{}) {
		p.stick.press(way, now)
		p.collects = true
		p.steer()
		return true
	}
	p.stick.interrupt()
	switch strength := p.strength(now); {
	case key == "x":
		p.Halt()
	case key == "j":
		p.Halt()
		p.collects = false
		p.controls.Stop()
	case key == "l":
		p.controls.Carry()
	case key == "space" && strength == 0:
		p.barOpened = now
	case key == "space", key == "k":
		if strength == 0 {
			strength = passStrength
		}
		p.barOpened, p.collectAt = time.Time{}, now.Add(followTime)
		p.controls.Kick(strength)
	default:
		return false
	}
	return true
}

// Halt stops the runner and shuts the bar, as is right when the keyboard goes elsewhere.
func (p *Pad) Halt() {
	p.stick, p.barOpened = stick{}, time.Time{}
	p.steer()
}

// Follow does what waits on time or on the play. Call it for each scene, with the player's place in it.
func (p *Pad) Follow(scene *football.Scene, me football.Place) {
	now := time.Now()
	p.stick.wait(now)
	p.steer()
	if me == football.NoPlace || !p.collects || scene.Ball.Carrier != football.NoPlace || now.Before(p.collectAt) {
		return
	}
	at, ball := scene.Players[me].Cell, scene.Ball.Cell
	if max(at.X-ball.X, ball.X-at.X, at.Y-ball.Y, ball.Y-at.Y) <= collectRange {
		p.collectAt = now.Add(collectGap)
		p.controls.Carry()
	}
}

func (p *Pad) steer() {
	if p.running != p.stick.way {
		p.running = p.stick.way
		p.controls.Run(p.running)
	}
}

// cursor returns the cell of the bar that its cursor is on, or -1 if the bar is shut.
func (p *Pad) cursor(now time.Time) int {
	open := now.Sub(p.barOpened)
	if open >= barLife {
		return -1
	}
	return int(open*football.TickRate/time.Second) % barSize
}

// strength returns what the bar stands at, or 0 if it is shut.
func (p *Pad) strength(now time.Time) int { return strengthAt(p.cursor(now)) }

func strengthAt(cursor int) int {
	if cursor < 0 {
		return 0
	}
	return int(barZones[cursor/zoneSize] - '0')
}
