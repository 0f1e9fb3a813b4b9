package app

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// withOwn adds the caller's adapters to Action's, unless one could never be reached or would hide another.
func withOwn(adapters, own []surface.Adapter) ([]surface.Adapter, error) {
	for _, adapter := range own {
		if adapter == nil {
			return nil, surface.Errorf(surface.InvalidArgs, "an adapter is nil")
		}
		info := adapter.Info()
		_, lists := adapter.(surface.Lister)
		_, matches := adapter.(surface.Matcher)
		switch {
		case info.Name == "":
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %T has no name", adapter)
		case !lists && !matches:
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %q is neither a surface.Lister nor a surface.Matcher", info.Name)
		case lists && (info.Scheme == "" || strings.Contains(info.Scheme, ":")):
			return nil, surface.Errorf(surface.InvalidArgs, "the adapter %q has the scheme %q", info.Name, info.Scheme).Suggest("Use a word with no colon.")
		case lists && slices.ContainsFunc(adapters, func(other surface.Adapter) bool { return other.Info().Scheme == info.Scheme }):
			return nil, surface.Errorf(surface.InvalidArgs, "the scheme %q is taken", info.Scheme).
				Suggest("Choose another, or make %q a surface.Matcher to take over that adapter's surfaces.", info.Name)
		}
		adapters = append(adapters, adapter)
	}
	return adapters, nil
}
