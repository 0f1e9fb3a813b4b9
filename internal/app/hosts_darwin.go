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
	return []surface.Adapter{
		iterm.New(iterm.Options{Patterns: config.Patterns}),
		apple.New(apple.Options{Patterns: config.Patterns}),
		ghostty.New(ghostty.Options{Desktop: desktop, Patterns: config.Patterns}),
		warp.New(warp.Options{Desktop: desktop, Patterns: config.Patterns}),
	}
}
