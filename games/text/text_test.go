package text

import (
	"io"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestCleanKeepsTextAndDropsCommands(t *testing.T) {
	for in, want := range map[string]string{
		"日本語 👍🏽 e\u0301 👨‍👩‍👧": "日本語 👍🏽 e\u0301 👨‍👩‍👧",
		"a\x1b[2Jb":                        "a[2Jb",
		"a\u009b2J\u202eb\x07":             "a2Jb",
		"one\r\ntwo\u2028":                 "one  two ",
		"ni\xf1o":                          "ni\ufffdo",
		"a" + strings.Repeat("\u0301", 99): "a" + strings.Repeat("\u0301", maxMarks),
	} {
		if got := Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("a\x1b]0;x\x07\u202e\xc2\x9b\xff")
	f.Fuzz(func(t *testing.T, s string) {
		got := Clean(s)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || Clean(got) != got {
			t.Fatalf("Clean(%q) = %q", s, got)
		}
	})
}

func TestNamesThatLookAlikeAreOne(t *testing.T) {
	for _, name := range []string{"ANA", "ana", "Ａｎａ"} {
		if Fold(name) != Fold("Ana") {
			t.Errorf("%q is not Ana", name)
		}
	}
}

func TestAccountNames(t *testing.T) {
	for _, name := range []string{"José", "김민수", "ana_2.b-c", "山田たろう", "Даша"} {
		if got, err := AccountName(name); got != name {
			t.Errorf("AccountName(%q) = %q, %v", name, got, err)
		}
	}
	for name, reason := range map[string]string{
		"a:b": "only letters", "100%": "only letters", "a b": "only letters", "a\x1b": "only letters",
		"\u0430na": "mixes Cyrillic and Latin", "ADMIN": "reserved", "guest-4": "reserved",
		"": "1 to 16", strings.Repeat("a", 17): "1 to 16", "-x": "starts with",
	} {
		if _, err := AccountName(name); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("AccountName(%q) = %v, want %q", name, err, reason)
		}
	}
}

func FuzzAccountName(f *testing.F) {
	f.Add("Ａｎａ")
	f.Fuzz(func(t *testing.T, wish string) {
		name, err := AccountName(wish)
		if err != nil {
			return
		}
		if again, err := AccountName(name); again != name || Fold(name) != Fold(wish) {
			t.Fatalf("%q became %q and then %q (%v)", wish, name, again, err)
		}
	})
}

func TestDecodeFollowsTheByteOrderMark(t *testing.T) {
	for _, file := range []string{"añ", "\ufeffañ", "\xff\xfea\x00\xf1\x00"} {
		if got, err := io.ReadAll(Decode(strings.NewReader(file))); string(got) != "añ" {
			t.Errorf("Decode(%q) = %q, %v", file, got, err)
		}
	}
}

func TestCutBytesSplitsNoCharacter(t *testing.T) {
	for n, want := range []string{"", "a", "a", "añ", "añ", "añ", "añ日", "añ日"} {
		if got := CutBytes("añ日", n); got != want {
			t.Errorf("%d bytes: got %q, want %q", n, got, want)
		}
	}
	if got := CutBytes("\xbf\xbf\xbf", 2); got != "\xbf\xbf" {
		t.Errorf("bytes that are not UTF-8: got %q", got)
	}
}

func TestCount(t *testing.T) {
	for n, want := range []string{"0 tiles", "1 tile", "2 tiles"} {
		if got := Count(n, "tile"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
