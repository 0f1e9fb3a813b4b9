package app

import (
	"github.com/action-tui/action/internal/mac"
	"github.com/action-tui/action/internal/overlay"
	"github.com/action-tui/action/internal/overlay/appkit"
)

// Only the window server can tell whether this session has a desktop.
func lacksScreen() error { return nil }

func openScreen() (overlay.Screen, error) { return appkit.Open(mac.System) }
