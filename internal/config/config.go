// Package config reads the settings file.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/media/chat"
	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

const (
	configVersion = 1
	// maxNames bounds the time to decode, since the TOML library compares each name with every other.
	maxNames = 1000
)

// Config is the user's settings file.
type Config struct {
	// Keys maps the name of a cockpit binding to its keys.
	Keys map[string][]string
	// Patterns are the user's own kinds of target in terminals, by name.
	Patterns map[string]*regexp.Regexp
	Overlay  Overlay
	// VisionModel is nil unless the user has named one.
	VisionModel surface.VisionModel
	// Camofox is nil unless the user has a table for it.
	Camofox *browser.Camofox
	// TaskModel is nil unless the user has named one to choose the steps of tasks.
	TaskModel *chat.Model
}

// Load returns the defaults when there is no file.
func Load(path string) (Config, error) {
	data, err := userfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, err
	}
	if countNames(data) > maxNames {
		return Config{}, invalid("%s has more than 1,000 names of settings and tables", path)
	}
	var document map[string]any
	if err := toml.Unmarshal(data, &document); err != nil {
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			row, column := bad.Position()
			path = fmt.Sprintf("%s:%d:%d", path, row, column)
			if lines := strings.Split(string(data), "\n"); row > 0 && row <= len(lines) && strings.Contains(lines[row-1], "\u00a0") {
				return Config{}, invalid("%s: this line has a no-break space, as text copied from a web page does", path).
					Suggest("Type its spaces again.")
			}
		}
		return Config{}, surface.Errorf(surface.InvalidArgs, "%s: %s", path, strings.TrimPrefix(err.Error(), "toml: ")).
			Suggest(`The file is TOML: text goes in straight quotes, as in quit = "q".`)
	}
	if err := userfile.CheckNesting(path, document); err != nil {
		return Config{}, err
	}
	config, err := configFrom(document)
	if err != nil {
		failure := surface.AsError(err)
		failure.Message = path + ": " + failure.Message
		return Config{}, failure
	}
	return config, nil
}

// countNames counts the keys up to the first syntax error, which Unmarshal reports later.
func countNames(data []byte) (names int) {
	var count func(*unstable.Node)
	count = func(node *unstable.Node) {
		if node.Kind == unstable.Key {
			names++
		}
		for children := node.Children(); children.Next(); {
			count(children.Node())
		}
	}
	var parser unstable.Parser
	for parser.Reset(data); names <= maxNames && parser.NextExpression(); {
		count(parser.Expression())
	}
	return names
}

func configFrom(document map[string]any) (Config, error) {
	var config Config
	document, err := lowerKeys(document)
	if err != nil {
		return config, err
	}
	// A newer file's settings would all look like mistakes, so its version comes first.
	if version, given := document["version"]; given {
		if number, ok := version.(int64); !ok || number < 1 {
			return config, invalid("version must be a whole number, such as %d", configVersion)
		} else if number > configVersion {
			return config, invalid("this is format version %d, and this action-tui reads up to %d", number, configVersion).Suggest("Upgrade action-tui.")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(document)) {
		switch name {
		case "version":
		case "keys":
			config.Keys, err = listsOfText(name, document[name])
		case "vision":
			config.VisionModel, err = visionModel(document[name])
		case "camofox":
			config.Camofox, err = camofoxConfig(document[name])
		case "tasks":
			config.TaskModel, err = taskModel(document[name])
		case "overlay":
			config.Overlay, err = overlayConfig(document[name])
		case "patterns":
			config.Patterns, err = patterns(document[name])
		default:
			err = invalid("there is no setting %q", name).Suggest("The file takes version, [camofox], [keys], [overlay], [tasks], [vision] and [patterns].")
		}
		if err != nil {
			return config, err
		}
	}
	return config, nil
}

func lowerKeys(table map[string]any) (map[string]any, error) {
	lowered := make(map[string]any, len(table))
	for key, value := range table {
		key = strings.ToLower(strings.TrimSpace(key))
		if _, twice := lowered[key]; twice {
			return nil, invalid("%q is set twice, in different letter case", key)
		}
		lowered[key] = value
	}
	return lowered, nil
}

// listsOfText reads a table whose values are each a string or a list of them.
func listsOfText(name string, value any) (map[string][]string, error) {
	table, ok := value.(map[string]any)
	if !ok {
		return nil, invalid("%s must be a table, written [%s]", name, name)
	}
	table, err := lowerKeys(table)
	if err != nil {
		return nil, err
	}
	lists := make(map[string][]string, len(table))
	for key, value := range table {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		lists[key] = []string{}
		for _, item := range items {
			text, ok := item.(string)
			if !ok {
				return nil, invalid("%s.%s must be text in quotes, or a list of such", name, key)
			}
			lists[key] = append(lists[key], text)
		}
	}
	return lists, nil
}

// readTable fills the *string, *int and *bool settings of a table, by name.
func readTable(name string, value any, settings map[string]any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return invalid("%s must be a table, written [%s]", name, name)
	}
	table, err := lowerKeys(table)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		switch into := settings[key].(type) {
		case *string:
			*into, ok = table[key].(string)
			if !ok {
				return invalid("%s.%s must be text in quotes", name, key)
			}
		case *int:
			number, ok := table[key].(int64)
			*into = int(number)
			if !ok || number < 1 {
				return invalid("%s.%s must be a whole number above 0, without quotes", name, key)
			}
		case *bool:
			*into, ok = table[key].(bool)
			if !ok {
				return invalid("%s.%s must be true or false", name, key)
			}
		default:
			return invalid("there is no setting %s.%s", name, key).Suggest("[%s] takes %s.", name, strings.Join(slices.Sorted(maps.Keys(settings)), ", "))
		}
	}
	return nil
}

func invalid(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.InvalidArgs, format, args...)
}
