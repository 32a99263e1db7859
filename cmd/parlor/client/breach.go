package client

import (
	"errors"
	"fmt"
	"slices"

	"parlor/games/text"
	"parlor/games/trace"
)

// breach is a rule that the server broke. Its text is safe for a terminal, whatever it quotes.
type breach struct {
	trace.Violation
	received string // the bytes at fault, if they help
}

func broke(rule, expected string) *breach {
	return &breach{Violation: trace.Violation{Rule: rule, Expected: expected}}
}

// blame returns the codec's violation in err as a breach, or nil if err holds none.
func blame(err error) *breach {
	if violation := trace.AsViolation(err); violation != nil {
		return &breach{Violation: *violation}
	}
	return nil
}

// by adds the bytes at fault.
func (b *breach) by(received string) *breach {
	b.received = received
	return b
}

func (b *breach) Error() string {
	report := fmt.Sprintf("the server broke the protocol\n  rule:     %s\n  expected: %s", text.Clean(b.Rule), text.Clean(b.Expected))
	if b.received != "" {
		report += fmt.Sprintf("\n  received: %.100q", b.received)
	}
	return report
}

// breaches collects those after which play can go on, the first of each rule.
type breaches []*breach

// add reports whether the rule is new.
func (all *breaches) add(b *breach) bool {
	if slices.ContainsFunc(*all, func(old *breach) bool { return old.Rule == b.Rule }) {
		return false
	}
	*all = append(*all, b)
	return true
}

// and returns the breaches followed by the error that ended the client, or nil if there are neither.
func (all breaches) and(last error) error {
	var errs []error
	for _, b := range all {
		errs = append(errs, b)
	}
	return errors.Join(append(errs, last)...)
}
