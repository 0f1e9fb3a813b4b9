package macos

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// exitPoll is how often a watched app is looked for, as it sends nothing when it dies.
const exitPoll = 250 * time.Millisecond

var notifications = []string{
	"AXValueChanged", "AXTitleChanged", "AXLayoutChanged", "AXCreated", "AXUIElementDestroyed", "AXRowCountChanged",
	"AXSelectedRowsChanged", "AXSelectedChildrenChanged", "AXFocusedUIElementChanged", "AXMainWindowChanged",
	"AXWindowCreated", "AXWindowMoved", "AXWindowResized", "AXWindowMiniaturized", "AXWindowDeminiaturized", "AXSheetCreated",
	"AXMenuOpened", "AXMenuClosed",
}

// Watch follows the whole app, since a dialog or a sibling window changes what this one can do.
func (b *backend) Watch(ctx context.Context, id string, changed func()) error {
	w, err := b.find(ctx, id)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	ready := make(chan error, 1)
	b.mu.Lock()
	if b.closed.Err() != nil {
		b.mu.Unlock()
		cancel()
		return surface.AsError(b.closed.Err())
	}
	b.watchers.Go(func() {
		defer cancel()
		w.app.root.Observe(ctx, notifications, func(err error) { ready <- err }, changed)
	})
	b.watchers.Go(func() {
		defer cancel()
		defer context.AfterFunc(b.closed, cancel)()
		if wait.Until(ctx, exitPoll, w.app.isGone) {
			changed()
		}
	})
	b.mu.Unlock()
	if err := <-ready; err != nil {
		return w.app.windowFailure(id, err)
	}
	return nil
}
