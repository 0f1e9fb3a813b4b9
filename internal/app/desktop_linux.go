//go:build !macstandin

package app

import (
	"os"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

// openDesktop returns accessibility, the camera and the window list. It does no I/O.
func openDesktop() (*ax.Adapter, surface.Camera, surface.WindowSystem) {
	screen := display.NewX11(os.Getenv("DISPLAY"))
	return ax.New(atspi.New(atspi.Options{})), display.NewX11Camera(screen), screen
}
