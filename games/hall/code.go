package hall

import (
	"crypto/rand"
	"strings"
	"time"

	"parlor/games/gate"
)

// maxGuessDelay is the longest that the answer to a wrong code is held back.
const maxGuessDelay = 10 * time.Second

// newCode returns 60 random bits as "abcd-efgh-ijkl".
func newCode() string { return readCode(rand.Text()[:12]) }

// readCode returns a code as newCode spells it, whatever its case and dashes.
func readCode(typed string) string {
	code := strings.NewReplacer("-", "", " ", "", "0", "o", "1", "l").Replace(strings.ToLower(typed))
	if len(code) != 12 {
		return code
	}
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}

// wrongGuess returns err, late if the address keeps guessing. A right code is never delayed, so
// nobody is locked out by a neighbour.
func (v *Visitor) wrongGuess(err error) error {
	delay, _ := v.hall.guesses.Delay(gate.Origin(v.arrival.Addr), maxGuessDelay)
	gate.Sleep(v.ctx, delay)
	return err
}
