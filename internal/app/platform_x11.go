//go:build (linux || (darwin && nodesktop)) && !macstandin

package app

import (
	"os"

	"github.com/action-tui/action/internal/config"
	"github.com/action-tui/action/internal/desktop/screenlock"
	"github.com/action-tui/action/terminals/generic"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

func newPlatform(settings config.Config) platform {
	screen := display.NewX11(os.Getenv("DISPLAY"))
	desktop := ax.New(atspi.New(atspi.Options{}))
	return platform{
		desktop:   desktop,
		camera:    display.NewX11Camera(screen),
		windows:   screen,
		terminals: []surface.Adapter{generic.New(generic.Options{Desktop: desktop, Patterns: settings.Patterns, Rules: settings.Rules})},
		unlocked:  screenlock.Unlocked,
	}
}
