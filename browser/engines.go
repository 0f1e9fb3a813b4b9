package browser

import (
	"cmp"
	"strings"

	"github.com/action-tui/action/browser/internal/camofox"
	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/firefox"
	"github.com/action-tui/action/browser/internal/safari"
	"github.com/action-tui/action/surface"
)

// engines lists the browsers that run on profiles of Action's, the default first.
func engines() []driver.Engine {
	return []driver.Engine{
		chrome.Engine{},
		firefox.Engine{},
	}
}

func engineNamed(name string) (driver.Engine, error) {
	if strings.EqualFold(name, safari.Name) {
		return nil, surface.Errorf(surface.InvalidArgs, "Safari is your own, and has no profiles of Action's").Suggest("Use --engine chrome or --engine firefox.")
	}
	if strings.EqualFold(name, camofox.Name) {
		return nil, surface.Errorf(surface.InvalidArgs, "Camofox keeps its own sessions, and has no profiles of Action's").Suggest("Use --engine chrome or --engine firefox.")
	}
	var names []string
	wanted := strings.Replace(strings.ToLower(cmp.Or(name, "chrome")), "chromium", "chrome", 1)
	for _, engine := range engines() {
		if engine.Name() == wanted {
			return engine, nil
		}
		names = append(names, engine.Name())
	}
	return nil, surface.Errorf(surface.InvalidArgs, "there is no browser engine %.40q", name).Suggest("Use one of: %s.", strings.Join(append(names, safari.Name, camofox.Name), ", "))
}

// hostedEngine is engineNamed that also knows Safari and Camofox, which have a host but no profile.
func hostedEngine(name string) (driver.Engine, error) {
	switch name {
	case safari.Name:
		return safari.Engine{}, nil
	case camofox.Name:
		return camofox.Engine{}, nil
	default:
		return engineNamed(name)
	}
}
