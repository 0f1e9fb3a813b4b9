package child

import (
	"os"
	"runtime"
)

// IsMac is a variable so that tests can run a browser as on a Mac.
var IsMac = runtime.GOOS == "darwin"

// XDisplay returns the X display on which a browser's windows appear, or "". On a Mac they never do, and
// connecting to the DISPLAY that XQuartz leaves there would launch it.
func XDisplay() string {
	if IsMac {
		return ""
	}
	return os.Getenv("DISPLAY")
}
