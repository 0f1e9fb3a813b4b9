package chrome

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/surface"
)

// Builds that load an extension from the command line come first.
var installed = child.Program{
	Name: "Chrome or Chromium", Variable: "ACTION_BROWSER", Commands: []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"},
	Bundles: []string{
		"Chromium.app/Contents/MacOS/Chromium", "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
		"Google Chrome.app/Contents/MacOS/Google Chrome",
	},
}

// App returns the name of the browser that Action starts.
func App() string {
	program, _ := installed.Find()
	return appName(program)
}

func appName(program string) string {
	if strings.Contains(strings.ToLower(filepath.Base(program)), "chromium") {
		return "Chromium"
	}
	return "Chrome"
}

// Diagnose implements driver.Engine.
func (e Engine) Diagnose(ctx context.Context) surface.Finding {
	return installed.Diagnose(ctx, e.Name())
}
