package config

import (
	"maps"
	"regexp"
	"slices"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/hooks"
	"github.com/action-tui/action/internal/media/chat"
	"github.com/action-tui/action/internal/media/vision"
	"github.com/action-tui/action/surface"
)

// patterns reads the [patterns] table.
func patterns(value any) (map[string]*regexp.Regexp, error) {
	lists, err := listsOfText("patterns", value)
	if err != nil {
		return nil, err
	}
	compiled := make(map[string]*regexp.Regexp, len(lists))
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if len(lists[name]) != 1 {
			return nil, invalid("patterns.%s must be one regular expression", name).Suggest("Join several with |.")
		}
		compiled[name], err = regexp.Compile(lists[name][0])
		if err != nil {
			return nil, invalid("patterns.%s: %v", name, err).Suggest(`Patterns use RE2 syntax, in single quotes: ticket = 'PROJ-\d+'.`)
		}
	}
	return compiled, nil
}

// camofoxConfig reads the [camofox] table.
func camofoxConfig(value any) (*browser.Camofox, error) {
	var c browser.Camofox
	err := readTable("camofox", value, map[string]any{"host": &c.Host, "port": &c.Port, "session": &c.Session, "access_key_env": &c.KeyVariable})
	if err != nil {
		return nil, err
	}
	return &c, c.Validate()
}

// taskModel reads the [tasks] table.
func taskModel(value any) (*chat.Model, error) {
	model, err := readModel("tasks", value)
	if err != nil {
		return nil, err
	}
	return &model, hooks.CheckTaskModel(model)
}

// visionModel reads the [vision] table.
func visionModel(value any) (surface.VisionModel, error) {
	model, err := readModel("vision", value)
	if err != nil {
		return nil, err
	}
	return vision.Model(model), vision.Model(model).Check()
}

func readModel(table string, value any) (model chat.Model, err error) {
	err = readTable(table, value, map[string]any{
		"endpoint": &model.Endpoint, "model": &model.Name, "api_key_env": &model.KeyVariable, "allow_remote": &model.AllowRemote,
	})
	return model, err
}
