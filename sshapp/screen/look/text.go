package look

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"parlor/games/text"
	"parlor/sshapp/term"
)

// Clip shortens s to a width, with an ellipsis if it has to.
func Clip(s string, width int) string {
	if len(s) <= width || term.Width(s) <= width {
		return s
	}
	return term.Fit(s, width-1) + term.Fit("…", width)
}

// Wrap breaks a paragraph into lines of at most width columns, at spaces where it can.
func Wrap(s string, width int) (lines []string) {
	for len(s) > width {
		line := term.Fit(s, width)
		if line == s {
			break
		}
		if space := strings.LastIndexByte(s[:len(line)+1], ' '); space > 0 {
			line = s[:space]
		} else if line == "" { // not even one character fits
			_, size := utf8.DecodeRuneInString(s)
			line = s[:size]
		}
		if lines, s = append(lines, line), strings.TrimLeft(s[len(line):], " "); s == "" {
			return lines
		}
	}
	return append(lines, s)
}

// Span writes a length of time for a sentence: "60 seconds", "2 hours".
func Span(d time.Duration) string {
	switch {
	case d > time.Hour && d%time.Hour == 0:
		return text.Count(int(d.Hours()), "hour")
	case d > time.Minute && d%time.Minute == 0:
		return text.Count(int(d.Minutes()), "minute")
	}
	return text.Count(int(d.Seconds()), "second")
}

// Countdown returns the time until deadline as "1:05", and has c redrawn when that changes.
func Countdown(c term.Canvas, deadline time.Time) string {
	seconds := max((time.Until(deadline)+time.Second-1)/time.Second, 0)
	if seconds > 0 {
		c.RedrawAt(deadline.Add((1 - seconds) * time.Second))
	}
	return fmt.Sprintf("%d:%02d", int(seconds/60), int(seconds%60))
}
