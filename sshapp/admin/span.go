package admin

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day     = 24 * time.Hour
	maxSpan = 100 * 365 * day
)

var (
	spanForm = regexp.MustCompile(`^(?:(\d{1,4})w)?(?:(\d{1,5})d)?(\d.*)?$`)
	errSpan  = errors.New("write a time such as 30s, 15m, 12h, 7d, 2w or 1d12h, of at most 100 years")
)

// span is a length of time as an admin writes it: a Go duration, which may start with weeks and days.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	parts := spanForm.FindStringSubmatch(strings.ToLower(string(text)))
	if len(text) == 0 || parts == nil {
		return errSpan
	}
	weeks, _ := strconv.Atoi(parts[1]) // left out, each is 0
	days, _ := strconv.Atoi(parts[2])
	days += 7 * weeks
	rest, err := time.ParseDuration(cmp.Or(parts[3], "0"))
	if err != nil || days > int(maxSpan/day) || rest > maxSpan-time.Duration(days)*day {
		return errSpan
	}
	*s = span(time.Duration(days)*day + rest)
	return nil
}

// String writes the span as UnmarshalText reads it, to the nearest second.
func (s span) String() string {
	left, text := time.Duration(s).Round(time.Second), ""
	for i, unit := range [...]time.Duration{day, time.Hour, time.Minute, time.Second} {
		if left >= unit {
			text += strconv.Itoa(int(left/unit)) + "dhms"[i:i+1]
			left %= unit
		}
	}
	return cmp.Or(text, "0s")
}
