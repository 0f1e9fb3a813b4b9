//go:build darwin || macstandin

package app

import (
	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

// macParts is what Action uses of macOS. An empty osascript, inputLock or warpRuns is the adapter's own default.
type macParts struct {
	libraries                mac.Paths
	screencapture, osascript string
	inputLock, open          string
	warpRuns                 func() bool
}

// openDesktop returns accessibility, the camera and the window list. It does no I/O.
func openDesktop() (*ax.Adapter, surface.Camera, surface.WindowSystem) {
	system := macSystem()
	screen := windowserver.New(system.libraries)
	backend := macos.New(macos.Options{Libraries: system.libraries, InputLock: system.inputLock})
	return ax.New(backend), screen.Guard(display.Screencapture{Program: system.screencapture}), screen
}
