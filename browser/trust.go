package browser

import (
	"context"
	"slices"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// wantsRealPress reports a page that is seen to tell real presses from the script's.
func (e *element) wantsRealPress(ctx context.Context) bool {
	listeners, _ := e.frame.driver.ListenersAround(ctx, e.handle())
	return slices.ContainsFunc(listeners, func(l driver.Listener) bool { return l.HearsPress() && l.TestsTrust })
}

// clickAlone makes a click that has no effect to read back, and so has to find out for itself if the page has ignored it.
func (e *element) clickAlone(ctx context.Context, c click) (surface.Outcome, error) {
	c.alone = true
	if err := e.click(ctx, c); err != nil || !e.trustWasTested {
		return surface.Outcome{}, err
	}
	const tested = "the page asked whether the click was a real one, which it was not"
	// Many pages ask only for their statistics.
	if !e.node.IsTarget() || e.node.Takes(surface.Type) || e.hasReacted(ctx) {
		return surface.Outcome{Warnings: []string{tested}}, nil
	}
	failure := surface.Errorf(surface.ActionFailed, "%s seems to have been ignored: %s, and then did nothing", e, tested).After(surface.Uncertain)
	if c.right {
		return surface.Outcome{}, failure.Suggest("Right-click through the window's own surface, which `action-tui surfaces` lists.")
	}
	_ = e.do(ctx, "requireRealPress", nil, nil)
	return surface.Outcome{}, failure.Suggest("For a real click, repeat it with `--allow focus`, or select another tab first.")
}

// hasReacted reports whether the page has changed, made a request or begun to load. It waits while the page has timers pending.
func (e *element) hasReacted(ctx context.Context) bool {
	var reacted bool
	wait.Within(ctx, driver.CapWait(ctx, reactionLimit), retryPause, func() bool {
		var read struct{ Reacted, Reacting bool }
		err := e.do(ctx, "readClick", nil, &read)
		// A page that cannot be asked is navigating away, or shows a dialog.
		reacted = err != nil || read.Reacted
		return reacted || !read.Reacting
	})
	if reacted {
		return true
	}
	requests, _ := e.frame.driver.AwaitRequests(ctx, e.handle().Frame, 0)
	tab, _ := e.frame.driver.Tab(ctx, e.frame.tab.ID, 0)
	return requests.Made > 0 || tab.Loading
}
