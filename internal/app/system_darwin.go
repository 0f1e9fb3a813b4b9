//go:build !macstandin && !nodesktop

package app

import (
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/desktop/mac"
)

func macSystem() macParts {
	return macParts{libraries: mac.System, screencapture: display.ScreencaptureProgram, open: "/usr/bin/open"}
}
