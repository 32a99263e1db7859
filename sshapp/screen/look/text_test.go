package look

import (
	"math/rand/v2"
	"strings"
	"testing"

	"parlor/sshapp/term"
)

func TestWrapAndClipFitAndWrapLosesNothing(t *testing.T) {
	pieces := []string{"a", "word", " ", " ", "日本語", "नमस्ते", "👍🏽", "e\u0301"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var s string
		for range random.IntN(30) {
			s += pieces[random.IntN(len(pieces))]
		}
		width := 2 + random.IntN(20)
		lines := Wrap(s, width)
		for _, line := range append(lines, Clip(s, width)) {
			if term.Width(line) > width {
				t.Fatalf("%q of %q is wider than %d", line, s, width)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(s, " ", "") {
			t.Fatalf("%q became %q", s, lines)
		}
	}
}
