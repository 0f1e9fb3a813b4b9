package browser

import (
	"cmp"
	"strings"

	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/firefox"
	"github.com/action-tui/action/surface"
)

// engines lists the browsers, the default first.
func engines() []driver.Engine {
	return []driver.Engine{
		chrome.Engine{},
		firefox.Engine{},
	}
}

func engineNamed(name string) (driver.Engine, error) {
	var names []string
	wanted := strings.Replace(strings.ToLower(cmp.Or(name, "chrome")), "chromium", "chrome", 1)
	for _, engine := range engines() {
		if engine.Name() == wanted {
			return engine, nil
		}
		names = append(names, engine.Name())
	}
	return nil, surface.Errorf(surface.InvalidArgs, "there is no browser engine %.40q", name).Suggest("Use one of: %s.", strings.Join(names, ", "))
}
