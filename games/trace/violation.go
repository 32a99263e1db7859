package trace

import "errors"

// Violation is a rule of a protocol that a peer broke. Codecs return it in both directions, so it
// is worded for a client and a server alike. It must quote no password.
type Violation struct {
	Rule     string `json:"rule"`     // as a statement: "rows and columns run from 0 to 8"
	Expected string `json:"expected"` // what would have been right here: "JUGADA:<row>:<col>, such as JUGADA:4:7"
}

// Broken returns the violation of a rule.
func Broken(rule, expected string) *Violation { return &Violation{Rule: rule, Expected: expected} }

func (v *Violation) Error() string { return v.Rule + "; expected " + v.Expected }

// AsViolation returns the violation in err, or nil if err is of another kind, such as the end of a stream.
func AsViolation(err error) *Violation {
	violation, _ := errors.AsType[*Violation](err)
	return violation
}
