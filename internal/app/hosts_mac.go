//go:build darwin || macstandin

package app

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/apple"
	"github.com/action-tui/action/terminals/ghostty"
	"github.com/action-tui/action/terminals/iterm"
	"github.com/action-tui/action/terminals/warp"
)

// terminalApps returns the adapters for terminals without tmux.
func terminalApps(desktop surface.Desktop, config Config) []surface.Adapter {
	program := macSystem().osascript
	return []surface.Adapter{
		iterm.New(iterm.Options{Desktop: desktop, Program: program, Patterns: config.Patterns}),
		apple.New(apple.Options{Desktop: desktop, Program: program, Patterns: config.Patterns}),
		ghostty.New(ghostty.Options{Desktop: desktop, Program: program, Patterns: config.Patterns}),
		warp.New(warp.Options{Desktop: desktop, Running: macSystem().warpRuns, Patterns: config.Patterns}),
	}
}
