//go:build !darwin || nodesktop

package hooks

import (
	"os"

	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/desktop/overlay/x11"
	"github.com/action-tui/action/surface"
)

func checkScreen() error {
	if os.Getenv("DISPLAY") != "" {
		return nil
	}
	return surface.Errorf(surface.SurfaceNotFound, "there is no X display to draw on, so warnings go to the cockpit or stderr")
}

func openScreen() (overlay.Screen, error) {
	if err := checkScreen(); err != nil {
		return nil, err
	}
	return x11.Open(os.Getenv("DISPLAY"), os.Getenv("WAYLAND_DISPLAY") != "")
}
