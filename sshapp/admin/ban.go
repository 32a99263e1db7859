package admin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"parlor/games/gate"
	"parlor/games/hall"
	"parlor/games/text"
	"parlor/sshapp/command"
	"parlor/sshapp/report"
	"parlor/store"
)

// Target is the arguments that say whom a ban is on.
type Target struct {
	Target  []string `arg:"" help:"An account's name, a walk-in's ~name, a key or its fingerprint, an address, or a network such as 192.0.2.0/24."`
	Port    string   `placeholder:"GAME" help:"The port of a walk-in who is not online, or is on several." xor:"kind"`
	Account bool     `help:"The target is an account, though it reads like an address." xor:"kind"`
}

func (t Target) String() string { return strings.Join(t.Target, " ") }

// resolve returns a ban with its Kind, Target and Label.
func (t Target) resolve(s *command.Session) (store.Ban, error) {
	given := t.String()
	if name, marked := strings.CutPrefix(given, store.WalkInMark); marked || t.Port != "" {
		return t.walkIn(s, name)
	}
	player, notFound := s.Hall.Find(given)
	if network, err := gate.ParseNetwork(given); err == nil && !t.Account {
		if notFound == nil {
			return store.Ban{}, fmt.Errorf("%s is also an account's name; write %v for the address, or add --account", given, network)
		}
		return store.Ban{Kind: store.BanNetwork, Target: network.String(), Label: network.String()}, nil
	}
	if len(t.Target) > 1 || strings.Contains(given, " ") || strings.HasPrefix(given, fingerprintMark) {
		key, err := readKey(given)
		if err != nil && !strings.HasPrefix(given, fingerprintMark) {
			err = errors.New(`a ban has one target; a reason goes in --reason "..."`)
		}
		return store.Ban{Kind: store.BanKey, Target: key, Label: key}, err
	}
	switch {
	case notFound != nil:
		return store.Ban{}, fmt.Errorf("%w, and it is no address or network either. An account is stored only once it has played: until then, ban it while it is online, or ban its key", notFound)
	case player.ID == "":
		return store.Ban{}, nameless(player, online(s, player.Label()))
	}
	return store.Ban{Kind: store.BanAccount, Target: string(player.ID), Label: player.Name}, nil
}

// walkIn resolves a name of a legacy port. Each port has names of its own.
func (t Target) walkIn(s *command.Session, name string) (store.Ban, error) {
	label := store.WalkInMark + text.Clean(name)
	sessions := online(s, label)
	port, id := t.Port, store.PlayerID("")
	if port != "" {
		game, err := s.Game(port)
		if err != nil {
			return store.Ban{}, err
		}
		port = game.Info.Name
		id = store.WalkInID(port, name)
		sessions = slices.DeleteFunc(sessions, func(p hall.Presence) bool { return p.Transport != port })
	}
	switch {
	case len(sessions) == 0 && port == "":
		return store.Ban{}, fmt.Errorf("%s is not online; name its port, as in --port dominoes", label)
	case slices.ContainsFunc(sessions, func(p hall.Presence) bool { return p.Transport != sessions[0].Transport }):
		return store.Ban{}, fmt.Errorf("%s is on several ports; choose one, as in --port %s", label, sessions[0].Transport)
	case len(sessions) > 0: // the name that it gave may be longer than its label
		port, id = sessions[0].Transport, sessions[0].Player.ID
	}
	if id == "" {
		return store.Ban{}, nameless(sessions[0].Player, sessions)
	}
	return store.Ban{Kind: store.BanAccount, Target: string(id), Label: label + " on " + port}, nil
}

// nameless is the refusal to ban someone who would be back at once under another name.
func nameless(player store.Player, sessions []hall.Presence) error {
	address := "ADDRESS"
	if len(sessions) > 0 {
		address = gate.Origin(sessions[0].Addr).String()
	}
	return fmt.Errorf("%s has no key and gets a new name at each visit; use admin kick %[1]s, or keep out everyone at its address with admin ban %s", player.Label(), address)
}

type ban struct {
	Target
	For    *span    `placeholder:"TIME" help:"How long, such as 12h or 7d (default: until it is lifted)."`
	Reason sentence `placeholder:"TEXT" help:"Whoever is kept out is shown it."`
}

func (c ban) Run(s *command.Session) error {
	b, err := c.resolve(s)
	if err != nil {
		return err
	}
	b.Reason, b.By, b.Since = string(c.Reason), s.Arrival.Key, time.Now()
	length := "until it is lifted"
	if c.For != nil {
		if *c.For == 0 {
			return errNoTime
		}
		b.Until, length = b.Since.Add(time.Duration(*c.For)), "for "+c.For.String()
	}
	ended, err := s.Hall.Ban(b)
	if err != nil {
		return err
	}
	record(s, "ban", "kind", kindOf(b), "target", b.Label, "length", length, "reason", b.Reason)
	return s.Printf("Banned the %s %s %s, which ended %s.", kindOf(b), b.Label, length, text.Count(ended, "session"))
}

// kindOf tells walk-ins from accounts, which the store bans alike.
func kindOf(b store.Ban) string {
	if b.Kind == store.BanAccount && strings.HasPrefix(b.Target, store.WalkInMark) {
		return string(store.KindWalkIn)
	}
	return string(b.Kind)
}

// inForce returns the bans, with accounts under the names that they have today.
func inForce(s *command.Session) []store.Ban {
	bans := s.Hall.Bans()
	for i, b := range bans {
		if account, err := s.Hall.Store().Account(store.PlayerID(b.Target)); err == nil {
			bans[i].Label = account.Name
		}
	}
	return bans
}

type unban struct{ Target }

func (c unban) Run(s *command.Session) error {
	meant, _ := c.resolve(s) // a banned walk-in is not online, and is found by its label
	found := slices.DeleteFunc(inForce(s), func(b store.Ban) bool {
		if meant.Target != "" && b.Kind == meant.Kind && b.Target == meant.Target {
			return false
		}
		return c.Port != "" || c.Account || b.Label != c.String() && !strings.HasPrefix(b.Label, c.String()+" on ")
	})
	if len(found) == 0 {
		return fmt.Errorf("there is no ban on %s; admin bans lists them", c)
	}
	for _, b := range found {
		if err := s.Hall.Unban(b.Kind, b.Target); err != nil {
			return err
		}
		record(s, "unban", "kind", kindOf(b), "target", b.Label)
		if err := s.Printf("Lifted the ban on the %s %s.", kindOf(b), b.Label); err != nil {
			return err
		}
	}
	return nil
}

type bans struct{ report.Format }

func (c bans) Run(s *command.Session) error {
	return c.List(s.Out, []string{"kind", "target", "since", "until", "reason", "by"}, report.Of(inForce(s), func(b store.Ban) report.Row {
		return report.Row{kindOf(b), b.Label, b.Since, b.Until, b.Reason, b.By}
	}))
}
