package pitch

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/football"
)

const tick = time.Second / football.TickRate

// orders notes what a pad sends.
type orders []string

func (o *orders) Run(d football.Direction) { *o = append(*o, string(arrow(d))) }
func (o *orders) Stop()                    { *o = append(*o, "stop") }
func (o *orders) Carry()                   { *o = append(*o, "carry") }
func (o *orders) Kick(strength int)        { *o = append(*o, fmt.Sprint("kick", strength)) }

// typed plays a script on a pad, and returns its orders. The script has keys, pauses such as
// "40ms", and "d*" for a second of d repeating.
func typed(t *testing.T, scene *football.Scene, script string) string {
	var sent orders
	synctest.Test(t, func(*testing.T) {
		pad := NewPad(&sent)
		wait := func(pause time.Duration) {
			for ; pause > 0; pause -= tick {
				time.Sleep(min(pause, tick))
				pad.Follow(scene, 0)
			}
		}
		for word := range strings.FieldsSeq(script) {
			if pause, err := time.ParseDuration(word); err == nil {
				wait(pause)
			} else if key, held := strings.CutSuffix(word, "*"); held {
				for range 25 {
					pad.Press(key)
					wait(40 * time.Millisecond)
				}
			} else {
				pad.Press(word)
			}
		}
	})
	return strings.Join(sent, " ")
}

func TestKeysBecomeOrders(t *testing.T) {
	far := &football.Scene{Ball: football.Ball{Cell: football.Cell{X: 50}, Carrier: football.NoPlace}}
	for _, c := range []struct{ rule, script, want string }{
		{"a tap runs on", "d 5s", "→"},
		{"x halts", "left 1s x", "← @"},
		{"caps lock changes nothing", "W 1s K", "↑ kick2"},
		{"the pause before repeats is not felt", "d 660ms d*", "→"},
		{"letting go of a held key halts", "d 500ms d* 300ms", "→ @"},
		{"quick taps are not a held key", "d 150ms d 150ms d 150ms d 150ms d 1s", "→"},
		{"a kick ends the repeats but not the run", "d 500ms d* k 1s", "→ kick2"},
		{"two keys together are a diagonal", "w 30ms d 2s", "↑ ↗"},
		{"two keys apart are a turn", "w 300ms d", "↑ →"},
		{"opposite keys reverse", "a 30ms d", "← →"},
		{"alternating keys are a diagonal", "s 100ms a 100ms s 100ms a 100ms s", "↓ ↙"},
		{"two held keys stay a diagonal, though one repeats", "up 20ms right 500ms right*", "↑ ↗"},
		{"a key added to a held one is a diagonal", "d 500ms d* s 500ms s*", "→ ↘"},
		{"a tap of the last key straightens a diagonal", "w 20ms d 400ms d 200ms", "↑ ↗ →"},
		{"so does the first key, at once", "w 20ms d 400ms w", "↑ ↗ ↑"},
		{"corner keys are diagonals, and make no chords", "q 20ms d 20ms c 20ms z 20ms e", "↖ → ↘ ↙ ↗"},
		{"the bar starts weak", "space 50ms space", "kick1"},
		{"the bar rises", "space 200ms k", "kick2"},
		{"the bar peaks", "space 330ms space", "kick3"},
		{"the bar falls", "space 600ms space", "kick1"},
		{"the bar comes round again", "space 1s space", "kick3"},
		{"a forgotten bar shuts", "space 4s space 330ms space", "kick3"},
		{"j stops ball and runner", "d j l", "→ @ stop carry"},
	} {
		if got := typed(t, far, c.script); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.rule, c.script, got, c.want)
		}
	}
}

func TestPadCollectsOnlyALooseBallThatIsWanted(t *testing.T) {
	for _, c := range []struct {
		rule, script, want string
		carrier            football.Place
	}{
		{"not from the touchline", "1s", "", football.NoPlace},
		{"once running", "d 100ms", "→ carry", football.NoPlace},
		{"not just after a kick", "d k 600ms", "→ kick2", football.NoPlace},
		{"but soon after", "d k 800ms", "→ kick2 carry", football.NoPlace},
		{"not after stopping it", "d j 2s", "→ @ stop", football.NoPlace},
		{"never by a tackle", "d 1s", "→", 12},
	} {
		near := &football.Scene{Ball: football.Ball{Cell: football.Cell{X: 3}, Carrier: c.carrier}}
		if got := typed(t, near, c.script); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.rule, c.script, got, c.want)
		}
	}
}
