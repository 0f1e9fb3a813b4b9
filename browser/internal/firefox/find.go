package firefox

import (
	"context"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/surface"
)

var installed = child.Program{
	Name: "Firefox", Variable: "ACTION_FIREFOX", Commands: []string{"firefox", "firefox-esr"}, Bundles: []string{"Firefox.app/Contents/MacOS/firefox"},
}

// Diagnose implements driver.Engine.
func (e Engine) Diagnose(ctx context.Context) surface.Finding {
	return installed.Diagnose(ctx, e.Name())
}
