//go:build macstandin

package app

import (
	"os"

	"github.com/action-tui/action/internal/desktop/mac"
)

// macSystem runs the binary on a test's stand-in. A released binary loads no library that its environment names.
func macSystem() macParts {
	return macParts{
		libraries: mac.AllIn(os.Getenv("ACTION_TEST_MAC_LIBRARY")), screencapture: os.Getenv("ACTION_TEST_SCREENCAPTURE"),
		inputLock: os.Getenv("ACTION_TEST_MAC_LIBRARY") + ".lock", open: os.Getenv("ACTION_TEST_OPEN"),
		osascript: os.Getenv("ACTION_TEST_OSASCRIPT"), warpRuns: func() bool { return true },
	}
}
