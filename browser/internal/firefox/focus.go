package firefox

import (
	"context"
	_ "embed"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/desktop/display"
)

// keepWindowsBack keeps new windows unfocused and behind, until stop is called. Firefox cannot open a window that way by itself.
func (b *browser) keepWindowsBack() (stop func()) {
	if name := child.XDisplay(); name != "" && !b.headless {
		unfocused := display.KeepUnfocused(name, b.pid)
		behind := display.KeepBehind(name, b.pid)
		return func() { unfocused(); behind() }
	}
	return func() {}
}

//go:embed focus.js
var focusScript string

// focusPage gives the page Firefox's internal focus, which any input needs. Under focusmanager.testmode the desktop's focus stays.
func (b *browser) focusPage(ctx context.Context, t *tab) error {
	if _, err := b.evaluate(ctx, t, t.context, invocation{function: page.Function(focusScript), userGesture: true}); err != nil {
		return driver.Undelivered(err)
	}
	return nil
}
