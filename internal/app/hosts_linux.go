//go:build !macstandin

package app

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/generic"
)

// terminalApps returns the adapters for terminals without tmux.
func terminalApps(desktop surface.Desktop, config Config) []surface.Adapter {
	return []surface.Adapter{generic.New(generic.Options{Desktop: desktop, Patterns: config.Patterns})}
}
