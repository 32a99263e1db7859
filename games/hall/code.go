package hall

import (
	"crypto/rand"
	"strings"
	"time"

	"parlor/games/gate"
)

// maxGuessDelay is the longest that the answer to a wrong code is held back.
const maxGuessDelay = 10 * time.Second

// NewCode returns 60 random bits as "abcd-efgh-ijkl".
func NewCode() string { return readCode(rand.Text()[:12]) }

// readCode returns a code as NewCode spells it, whatever its case and dashes.
func readCode(typed string) string {
	code := strings.NewReplacer("-", "", " ", "", "0", "o", "1", "l").Replace(strings.ToLower(typed))
	if len(code) != 12 {
		return code
	}
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}

// Lookup returns the private match, at a table or elsewhere, that has this code. A wrong code may take seconds to be refused.
func (v *Visitor) Lookup(code string) (Listing, error) {
	if code = readCode(code); code != "" {
		for _, venue := range v.hall.allVenues() {
			if listing := venue.Listing(); listing.Code == code {
				return listing, nil
			}
		}
	}
	return Listing{}, v.wrongGuess(errNoTable)
}

// wrongGuess returns err, late if the address keeps guessing. A right code is never delayed, so
// nobody is locked out by a neighbour.
func (v *Visitor) wrongGuess(err error) error {
	delay, _ := v.hall.guesses.Delay(gate.Origin(v.arrival.Addr), maxGuessDelay)
	gate.Sleep(v.ctx, delay)
	return err
}
