package dominoes

import (
	"fmt"
	"strings"
	"testing"
)

func TestReadUsersAsPeopleSaveThem(t *testing.T) {
	const want = `ana=s;1 José=a"b `
	for name, file := range map[string]string{
		"the course's":     "ana,s;1\nJosé,a\"b\n",
		"Notepad":          "\ufeffana,s;1\r\n\r\n  \r\nJosé , a\"b",
		"old Mac":          "ana,s;1\rJosé,a\"b\r",
		"quotes":           `"ana", "s;1"` + "\n" + `"José","a""b"`,
		"semicolons":       "Usuario;Contraseña;\nana;\"s;1\";\n;;\nJosé;a\"b;\n",
		"tabs":             "ana\ts;1\nJosé\ta\"b\n",
		"other columns":    "password,name,User name\ns;1,Ana Gil,ana\npassword,name,User name\na\"b,,José\n",
		"Excel's UTF-16LE": "\xff\xfe" + strings.Join(strings.Split("ana\ts;1\r\nJos\xe9\ta\"b", ""), "\x00") + "\x00",
	} {
		users, err := ReadUsers(strings.NewReader(file))
		got := ""
		for _, user := range users {
			got += user.Name + "=" + user.Password + " "
		}
		if got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAUserMayLookLikeAHeader(t *testing.T) {
	for file, want := range map[string]int{"name,password\nuser,1234\n": 1, "ana,x\nuser,password\n": 2, "ana,pass\n": 1, "player,x\n": 1} {
		if users, err := ReadUsers(strings.NewReader(file)); len(users) != want || err != nil {
			t.Errorf("%q: got %v, %v", file, users, err)
		}
	}
}

func TestReadUsersNamesTheLineAndNoPassword(t *testing.T) {
	var crowd strings.Builder
	for i := range maxUsers + 1 {
		fmt.Fprintf(&crowd, "u%d,secret\n", i)
	}
	for file, want := range map[string]string{
		"a,b\n\nsecret\n":                    "line 3: expected a name and a password",
		"victim,x,secret\n":                  "line 1: expected a name and a password",
		"a,secret\r\nb,x\r\na,secret\r\n":    "line 3: this name is also on line 1",
		"a,b\n,secret\n":                     "line 2: a name has 1 to 32 bytes",
		strings.Repeat("n", 33) + ",secret":  "line 1: a name has 1 to 32 bytes",
		"a,my secret\n":                      "line 1: a password has no commas, spaces",
		"a;b\nc;secret,1\nd;e\n":             "line 2: a password has no commas",
		"a,secret\x1b\n":                     "line 1: a password has no commas, spaces or control",
		"a,secret\xf1\n":                     "line 1: the password is not UTF-8",
		"a,b\nc,\"secret":                    "line 2: the password runs past the end of the line",
		"\nUsuario,Senha\na,secret\n":        "line 2: this may be a header",
		"Teilnehmer;Password\na;secret\n":    "line 1: this may be a header",
		"e-mail,PWD\na,secret\n":             "line 1: this may be a header",
		"Column1,Column2\na,secret\n":        "line 1: this may be a header",
		"name,password\n":                    "no users",
		crowd.String():                       "line 5001: a file has at most 5000 users",
		strings.Repeat("\n", maxUsersFile+1): "larger than 1 MiB",
	} {
		if _, err := ReadUsers(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzReadUsers(f *testing.F) {
	f.Add("\ufeffname;password\r\nana;\"x\"\r\n")
	f.Add("ana,x\nbo,y\n")
	f.Fuzz(func(t *testing.T, file string) {
		users, _ := ReadUsers(strings.NewReader(file))
		for _, user := range users {
			want := Command{Keyword: Register, Name: user.Name, Password: user.Password}
			if got, err := ParseCommand(want.String()); got != want || err != nil || len(want.String()) >= MaxMessage {
				t.Fatalf("%#v could not have registered: %v", user, err)
			}
		}
	})
}
