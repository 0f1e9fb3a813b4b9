package firefox

import (
	"os"

	"github.com/action-tui/action/internal/display"
)

// keepWindowsUnfocused lasts until its result is called. Firefox has no way of its own to open a window without the focus.
func (b *browser) keepWindowsUnfocused() (stop func()) {
	if name := os.Getenv("DISPLAY"); name != "" && !b.headless {
		return display.KeepUnfocused(name, b.pid)
	}
	return func() {}
}
