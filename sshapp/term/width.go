package term

import (
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Width returns the columns that [Canvas.Text] takes for s.
func Width(s string) int {
	total := 0
	for s != "" {
		if startsPlain(s) {
			s, total = s[1:], total+1
			continue
		}
		cluster, _, width := nextCluster(s)
		s, total = s[len(cluster):], total+width
	}
	return total
}

// startsPlain reports whether s starts with a printable ASCII character that nothing combines with.
func startsPlain(s string) bool {
	return s[0] >= ' ' && s[0] < 0x7f && (len(s) == 1 || s[1] < utf8.RuneSelf)
}

// nextCluster splits off what a reader sees as one character. The rune is set if the cluster
// fits in a cell by itself; the width is 0 for what must not be sent.
func nextCluster(s string) (cluster string, r rune, width int) {
	r, size := utf8.DecodeRuneInString(s)
	if narrow(r) {
		if next, _ := utf8.DecodeRuneInString(s[size:]); size == len(s) || narrow(next) {
			return s[:size], r, 1
		}
	}
	if r == utf8.RuneError {
		return s[:size], r, 1
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return s[:size], 0, 0
	}
	cluster, width = ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	if !utf8.ValidString(cluster) {
		return s[:size], utf8.RuneError, 1
	}
	if len(cluster) == size && width == 1 && utf16.RuneLen(r) == 1 {
		return cluster, r, 1
	}
	if unicode.IsLetter(r) && width == 1 {
		width = spacing(cluster)
	}
	return cluster, 0, width
}

// spacing counts the characters of a cluster that most terminals give a column each. In Indic
// scripts that is more than the one which Unicode's tables give a whole syllable.
func spacing(cluster string) (count int) {
	for _, r := range cluster {
		if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			count++
		}
	}
	return count
}

// Fit returns the longest start of s that takes at most width columns.
func Fit(s string, width int) string {
	for rest := s; rest != ""; {
		cluster, _, columns := nextCluster(rest)
		if width -= columns; width < 0 {
			return s[:len(s)-len(rest)]
		}
		rest = rest[len(cluster):]
	}
	return s
}

// narrow spares the width tables for what screens mostly draw: Latin letters, arrows, boxes and shapes.
func narrow(r rune) bool {
	return r >= ' ' && r < 0x7f || r >= 0xaf && r < 0x300 || r >= 0x2190 && r < 0x2300 || r >= 0x2500 && r < 0x25fd
}
