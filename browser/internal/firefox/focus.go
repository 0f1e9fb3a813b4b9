package firefox

import (
	"context"
	_ "embed"
	"os"
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/desktop/display"
)

// keepWindowsBack lasts until its result is called. Firefox has no way of its own to open a window without the focus.
func (b *browser) keepWindowsBack() (stop func()) {
	if name := os.Getenv("DISPLAY"); name != "" && !b.headless {
		unfocused := display.KeepUnfocused(name, b.pid)
		behind := display.KeepBehind(name, b.pid)
		return func() { unfocused(); behind() }
	}
	return func() {}
}

//go:embed attend.js
var attendScript string

// attend comes before any input. Under focusmanager.testmode it leaves the desktop's focus alone.
func (b *browser) attend(ctx context.Context, t *tab) error {
	b.watchForSignIn(ctx, t)
	if _, err := b.evaluate(ctx, t, t.context, invocation{function: strings.Replace(attendScript, "export ", "", 1), byPerson: true}); err != nil {
		return driver.Undelivered(err)
	}
	return nil
}
