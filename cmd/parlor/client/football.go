package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/legacy/football"
	"parlor/sshapp/term"
)

const defaultConf = "football.conf"

type footballClient struct {
	Address     address  `arg:"" optional:"" name:"host:port" help:"The server (default: SERVERIP and SERVERPORT)."`
	Name        string   `short:"n" env:"-" help:"Your name (default: NAME)."`
	Team        string   `short:"t" env:"-" help:"0 or red, 1 or blue (default: TEAM, or red)."`
	Message     *string  `short:"m" env:"-" help:"The login message (default: LOGMSG)."`
	PitchWidth  string   `placeholder:"COLUMNS" env:"-" help:"The server's pitch (default: COLS, or 115)."`
	PitchHeight string   `placeholder:"ROWS" env:"-" help:"The server's pitch (default: LINES, or 25)."`
	Conf        string   `placeholder:"FILE" env:"-" help:"The file of those KEY=value settings (default: ./football.conf, if there is one)."`
	Variant     string   `default:"A" enum:"A,B,C,D,E" env:"-" help:"The layout of frames and scenes: A is the course document's; B, C, D and E are those of students' programs."`
	Wait        patience `embed:""`
}

// fixture is the options and the file, settled.
type fixture struct {
	server  address
	login   football.Login
	pitch   rules.Pitch
	variant football.Variant
	timeout time.Duration
}

func (c footballClient) Run(ctx context.Context) error {
	f, warnings, err := c.settle()
	for _, warning := range warnings {
		standardStreams().remark(warning)
	}
	if err != nil {
		return err
	}
	return fullScreen(ctx, f.play)
}

// Play stays on the pitch until either end sends FT_FIN.
func (c footballClient) Play(ctx context.Context, terminal term.Terminal) (outcome string, err error) {
	f, _, err := c.settle()
	if err != nil {
		return "", err
	}
	return f.play(ctx, terminal)
}

// settle lays the options over the file. A value that an option replaces is never judged.
func (c footballClient) settle() (f fixture, warnings []string, err error) {
	settings, warnings, err := c.readConf()
	if err != nil {
		return f, nil, err
	}
	for key, option := range map[string]setting{
		keyName: {c.Name, "--name"}, keyTeam: {c.Team, "--team"},
		keyColumns: {c.PitchWidth, "--pitch-width"}, keyRows: {c.PitchHeight, "--pitch-height"},
	} {
		if option.value != "" {
			settings[key] = option
		}
	}
	if c.Message != nil {
		settings[keyMessage] = setting{*c.Message, "--message"}
	}
	f = fixture{server: c.Address, variant: football.Variant(c.Variant[0]), timeout: c.Wait.Timeout}
	var noServer, noLogin, noPitch error
	if f.server == "" {
		f.server, noServer = settings.server()
	}
	f.login, noLogin = settings.login()
	f.pitch, noPitch = settings.pitch()
	return f, warnings, cmp.Or(noServer, noLogin, noPitch, c.Wait.check())
}

func (c footballClient) readConf() (conf, []string, error) {
	path := cmp.Or(c.Conf, defaultConf)
	file, err := os.Open(path)
	if c.Conf == "" && errors.Is(err, fs.ErrNotExist) {
		return conf{}, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	defer func() { _ = file.Close() }()
	return parseConf(path, file)
}

func (c conf) server() (address, error) {
	host, port := c[keyHost], c[keyPort]
	_, notIP := netip.ParseAddr(host.value)
	switch {
	case host.value == "" || port.value == "":
		return "", errors.New("name the server: give HOST:PORT, or set SERVERIP and SERVERPORT in " + defaultConf)
	case notIP != nil && (strings.ContainsAny(host.value, " :,;/") || strings.Trim(host.value, "0123456789.") == ""):
		return "", host.fault("an IP address or a host name, without the port")
	case !isPort(port.value):
		return "", port.fault("a number from 1 to 65535")
	}
	return address(net.JoinHostPort(host.value, port.value)), nil
}

func (c conf) login() (football.Login, error) {
	name, message := c[keyName], c[keyMessage]
	team, known := map[string]games.Seat{
		"": rules.Red, "0": rules.Red, "red": rules.Red, "1": rules.Blue, "blue": rules.Blue,
	}[strings.ToLower(c[keyTeam].value)]
	login := football.Login{Name: strings.TrimSpace(name.value), Team: team, Text: message.value}
	switch sent, _ := football.DecodeLogin(login.Encode()); { // the codec cuts what does not fit
	case login.Name == "":
		return login, errors.New("name yourself: give --name, or set NAME in " + defaultConf)
	case !known:
		return login, c[keyTeam].fault("0 or red, or 1 or blue")
	case sent.Name != login.Name:
		return login, name.fault(fmt.Sprintf("shorter: a login has room for %q", sent.Name))
	case sent.Text != login.Text:
		return login, message.fault(fmt.Sprintf("shorter: a login has room for %d of its %d bytes", len(sent.Text), len(login.Text)))
	}
	return login, nil
}

func (c conf) pitch() (rules.Pitch, error) {
	pitch := rules.CoursePitch()
	for _, side := range []struct {
		given setting
		cells *int
	}{{c[keyColumns], &pitch.Width}, {c[keyRows], &pitch.Height}} {
		if side.given.value == "" {
			continue
		}
		var err error
		if *side.cells, err = strconv.Atoi(side.given.value); err != nil {
			return pitch, side.given.fault("a whole number")
		}
		if err := pitch.Check(); err != nil {
			return pitch, fmt.Errorf("%s: %w", side.given.source, err)
		}
	}
	return pitch, nil
}
