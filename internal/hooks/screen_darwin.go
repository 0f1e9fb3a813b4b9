//go:build !nodesktop

package hooks

import (
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/desktop/overlay/appkit"
)

// Only the window server can tell whether this session has a desktop.
func checkScreen() error { return nil }

func openScreen() (overlay.Screen, error) { return appkit.Open(mac.System) }
