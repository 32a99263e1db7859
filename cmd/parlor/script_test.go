package main

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/crypto/ssh"
)

// TestScripts runs testdata/script, whose files read like an operator's terminal. They have these commands too:
//
//	serve [FLAG...]              start the server on ./data; $SSH, $DOMINOES and so on are its addresses
//	halt                         stop it; its output is then stdout and stderr
//	ssh [<FILE] NAME [WORD...]   run a command with that name's key; admin and grader have those roles, guest has no key
//	pubkey NAME FILE             write a name's public key
//	capture VARIABLE REGEXP      keep the first group of a match in stdout
func TestScripts(t *testing.T) {
	type serverKey struct{}
	running := func(ts *testscript.TestScript) **process { return ts.Value(serverKey{}).(**process) }
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values[serverKey{}] = new(*process)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(ts *testscript.TestScript, neg bool, args []string){
			"serve": func(ts *testscript.TestScript, _ bool, args []string) {
				p, err := launch(ts.MkAbs("."), args...)
				ts.Check(err)
				*running(ts) = p
				ts.Defer(func() { ts.Check(p.stop()) })
				for flag, addr := range p.addr {
					ts.Setenv(strings.ToUpper(flag), addr)
				}
			},
			"halt": func(ts *testscript.TestScript, _ bool, _ []string) {
				p := *running(ts)
				ts.Check(p.stop())
				show(ts, p.stdout.String(), p.stderr.String())
			},
			"ssh": func(ts *testscript.TestScript, neg bool, args []string) {
				var stdin io.Reader
				if file, ok := strings.CutPrefix(args[0], "<"); ok {
					stdin, args = strings.NewReader(ts.ReadFile(file)), args[1:]
				}
				client, err := (*running(ts)).dial(args[0])
				ts.Check(err)
				defer func() { _ = client.Close() }()
				stdout, stderr, err := execute(client, strings.Join(args[1:], " "), stdin)
				if show(ts, stdout, stderr); (err != nil) != neg {
					ts.Fatalf("the command ended with %v", err)
				}
			},
			"pubkey": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), ssh.MarshalAuthorizedKey(keyOf(args[0]).PublicKey()), 0o600))
			},
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
				if len(match) < 2 {
					ts.Fatalf("no match for %s", args[1])
				}
				ts.Setenv(args[0], match[1])
			},
		},
	})
}

func show(ts *testscript.TestScript, stdout, stderr string) {
	_, _ = io.WriteString(ts.Stdout(), stdout)
	_, _ = io.WriteString(ts.Stderr(), stderr)
}
