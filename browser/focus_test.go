package browser

import (
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
)

func TestRaisingAWindowPassesOnTheDesktopsRefusal(t *testing.T) {
	desktop := fake.NewDesktop()
	window := desktop.Window("Chromium")
	a := &adapter{options: Options{Desktop: desktop}}
	desktop.RequireRefusals(t, func() error { return a.raise(t.Context(), window) })
}
