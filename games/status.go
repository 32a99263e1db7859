package games

// Seat is a side of the table: 0 or 1. Where the rules leave it open, seat 0 starts.
type Seat int

// Nobody is the seat of a spectator, and the winner of a match that nobody won.
const Nobody Seat = -1

// Other returns the opponent's seat.
func (s Seat) Other() Seat { return 1 - s }

// Seated reports whether s is one of the two seats.
func (s Seat) Seated() bool { return s == 0 || s == 1 }

// Names holds what to call each seat in a sentence.
type Names [2]string

// Status is the part of a view that is the same for everyone.
type Status struct {
	Due      [2]bool `json:"due"` // the seats that may move now; in a race both may
	Over     bool    `json:"over"`
	Winner   Seat    `json:"winner"`           // Nobody until the end, and in a draw. A lone player loses to the empty seat 1.
	Reason   string  `json:"reason,omitempty"` // how it ended, without names: "three in a row"
	Progress string  `json:"progress"`         // for listings, in at most 16 columns: "shot 31"
}

// Turn is the status of a match that waits for one seat.
func Turn(seat Seat, progress string) Status {
	return Status{Due: [2]bool{seat == 0, seat == 1}, Winner: Nobody, Progress: progress}
}

// Ended is the status of a match that is over.
func Ended(winner Seat, reason, progress string) Status {
	return Status{Over: true, Winner: winner, Reason: reason, Progress: progress}
}

// Waits reports whether seat may move now.
func (s Status) Waits(seat Seat) bool { return seat.Seated() && s.Due[seat] }

// Allow returns the refusal for a move by seat, or nil if the seat is due.
func (s Status) Allow(seat Seat) error {
	switch {
	case s.Over:
		return ErrOver
	case !s.Waits(seat):
		return ErrNotTurn
	}
	return nil
}
