package hall

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"parlor/store"
)

// ErrReplaced is why a session is dismissed when another of the same account takes over its seat.
var ErrReplaced = errors.New("your seat moved to your new session")

// Visitor is one session in the hall.
type Visitor struct {
	hall     *Hall
	member   *member
	arrival  Arrival
	number   int // in order of arrival
	since    time.Time
	wake     chan struct{}
	ctx      context.Context
	dismiss  context.CancelCauseFunc
	chair    atomic.Pointer[Chair]
	label    atomic.Pointer[string] // what it does away from the tables
	expelled atomic.Bool
}

// Hall returns the hall that the visitor is in.
func (v *Visitor) Hall() *Hall { return v.hall }

// Profile returns the player's present name, preferences and records.
func (v *Visitor) Profile() *Profile { return v.member.profile.Load() }

// Player returns who the visitor is.
func (v *Visitor) Player() store.Player { return v.member.player() }

// Key returns the fingerprint of the key that this session proved, if any.
func (v *Visitor) Key() string { return v.arrival.Key }

// Context ends when the session should. If the hall dismissed it, the cause is the sentence to tell the player.
func (v *Visitor) Context() context.Context { return v.ctx }

// Dismiss tells the visitor's front end to end the session, for the given reason.
func (v *Visitor) Dismiss(reason error) { v.dismiss(reason) }

// Expelled reports whether a kick or a ban ended the session, so that no place is to be kept for it.
func (v *Visitor) Expelled() bool { return v.expelled.Load() }

// Wake signals that something which the visitor can read has changed. Signals that pile up become one.
func (v *Visitor) Wake() <-chan struct{} { return v.wake }

// Nudge signals Wake, and never waits.
func (v *Visitor) Nudge() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

// SetDoing says what the visitor does at a [Venue] that is not a table. Empty is the lobby.
func (v *Visitor) SetDoing(doing string) { v.label.Store(&doing) }

func (v *Visitor) doing() string {
	if chair := v.chair.Load(); chair != nil {
		switch update := chair.Latest(); {
		case update == nil:
		case !update.Seat.Seated():
			return "watching " + update.Game.Name
		case update.Phase == Waiting:
			return "waiting for " + update.Game.Name
		case update.Phase == Over:
			return "at a finished match"
		default:
			return "playing " + update.Game.Name
		}
	}
	if label := v.label.Load(); label != nil {
		return *label
	}
	return ""
}

// Close ends the visit. If it was an account in the middle of a match, its seat is kept for the
// grace period, and Close reports that; anyone else leaves the table.
func (v *Visitor) Close() (seatKept bool) {
	v.dismiss(context.Canceled)
	v.hall.seating.Lock()
	if chair := v.chair.Load(); chair != nil {
		seatKept = v.hall.vacate(chair, true)
	}
	v.hall.seating.Unlock()
	v.FollowLobby(false)
	v.hall.exit(v)
	return seatKept
}
