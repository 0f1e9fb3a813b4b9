package browser

import (
	"cmp"
	"strings"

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
	var names []string
	wanted := strings.Replace(strings.ToLower(cmp.Or(name, "chrome")), "chromium", "chrome", 1)
	for _, engine := range engines() {
		if engine.Name() == wanted {
			return engine, nil
		}
		names = append(names, engine.Name())
	}
	return nil, surface.Errorf(surface.InvalidArgs, "there is no browser engine %.40q", name).Suggest("Use one of: %s.", strings.Join(append(names, safari.Name), ", "))
}

// hostedEngine also knows Safari, which has a host but no profile.
func hostedEngine(name string) (driver.Engine, error) {
	if name == safari.Name {
		return safari.Engine{}, nil
	}
	return engineNamed(name)
}
