package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"parlor/games/text"
)

const maxSettingsSize = 1 << 20

// settingsPath is the value of --config.
type settingsPath string

// settingsFile holds the values of a TOML file by flag name, spelled as on the command line.
type settingsFile map[string]string

func readSettings(path string) (settingsFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return parseSettings(file)
}

func parseSettings(file io.Reader) (settingsFile, error) {
	source, err := io.ReadAll(io.LimitReader(text.Decode(file), maxSettingsSize+1))
	if err != nil {
		return nil, err
	}
	if len(source) > maxSettingsSize {
		return nil, fmt.Errorf("the file is larger than %d bytes", maxSettingsSize)
	}
	var values map[string]any
	if err := toml.Unmarshal(source, &values); err != nil {
		return nil, err
	}
	settings := settingsFile{}
	for key, value := range values {
		name := strings.ToLower(strings.ReplaceAll(key, "_", "-"))
		if _, twice := settings[name]; twice {
			return nil, fmt.Errorf("%s is set twice", name)
		}
		switch value := value.(type) {
		case map[string]any, []map[string]any:
			return nil, fmt.Errorf("[%s]: the file has no sections; each key is the name of a flag", key)
		case []any:
			items := make([]string, len(value))
			for i, item := range value {
				items[i] = fmt.Sprint(item)
			}
			settings[name] = strings.Join(items, ",")
		default:
			settings[name] = fmt.Sprint(value)
		}
	}
	return settings, nil
}

// Validate refuses a key that is no flag of parlor serve, which is most often a typing slip.
func (f settingsFile) Validate(app *kong.Application) error {
	flags := app.Children[slices.IndexFunc(app.Children, func(n *kong.Node) bool { return n.Name == "serve" })].Flags
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if name == "config" || !slices.ContainsFunc(flags, func(flag *kong.Flag) bool { return flag.Name == name }) {
			return fmt.Errorf("%q is not a setting; parlor serve --help lists them", name)
		}
	}
	return nil
}

// Resolve gives kong the value of a flag that is not on the command line, unless a variable sets it.
func (f settingsFile) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	value, ok := f[flag.Name]
	if !ok || slices.ContainsFunc(flag.Envs, func(name string) bool { _, set := os.LookupEnv(name); return set }) {
		return nil, nil
	}
	return value, nil
}
