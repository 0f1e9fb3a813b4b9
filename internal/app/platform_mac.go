//go:build (darwin && !nodesktop) || macstandin

package app

import (
	"context"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/internal/config"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/consent"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/doctor"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/apple"
	"github.com/action-tui/action/terminals/ghostty"
	"github.com/action-tui/action/terminals/iterm"
	"github.com/action-tui/action/terminals/warp"
)

// macParts is what Action uses of macOS. An empty osascript, inputLock or warpRuns is the adapter's own default.
type macParts struct {
	libraries                mac.Paths
	screencapture, osascript string
	inputLock, open          string
	warpRuns                 func() bool
}

func newPlatform(settings config.Config) platform {
	system := macSystem()
	screen := windowserver.New(system.libraries)
	desktop := ax.New(macos.New(macos.Options{Libraries: system.libraries, InputLock: system.inputLock}))
	return platform{
		desktop: desktop,
		camera:  screen.Guard(display.Screencapture{Program: system.screencapture}),
		windows: screen,
		terminals: []surface.Adapter{
			iterm.New(iterm.Options{Desktop: desktop, Program: system.osascript, Patterns: settings.Patterns, Rules: settings.Rules}),
			apple.New(apple.Options{Desktop: desktop, Program: system.osascript, Patterns: settings.Patterns, Rules: settings.Rules}),
			ghostty.New(ghostty.Options{Desktop: desktop, Program: system.osascript, Patterns: settings.Patterns, Rules: settings.Rules}),
			warp.New(warp.Options{Desktop: desktop, Running: system.warpRuns, Patterns: settings.Patterns, Rules: settings.Rules}),
		},
		permissions: consent.New(system.libraries, system.open),
		unlocked:    func(context.Context) error { return screen.Unlocked() },
		selfTest:    doctor.Mac{Desktop: desktop, Windows: screen, OpenProgram: system.open}.SelfTest,
	}
}
