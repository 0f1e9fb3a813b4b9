//go:build darwin || macstandin

package app

import (
	"cmp"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/internal/display"
	"github.com/action-tui/action/internal/input/quartz"
	"github.com/action-tui/action/internal/mac"
	"github.com/action-tui/action/internal/mac/windowserver"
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
	backend := macos.New(macos.Options{Libraries: system.libraries})
	hands := quartz.New(system.libraries, cmp.Or(system.inputLock, quartz.LockFile), backend)
	return ax.New(backend, ax.WithInput(hands)), screen.Guard(display.Screencapture{Program: system.screencapture}), screen
}
