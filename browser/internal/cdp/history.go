package cdp

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// Traverse implements driver.Controller.
func (d *Driver) Traverse(ctx context.Context, id string, steps int) error {
	t, session, err := d.attach(ctx, id)
	if err != nil {
		return err
	}
	// Navigating cures a crash.
	if _, obstacle := d.obstacle(t); obstacle != nil && obstacle.Code != surface.ActionFailed {
		return obstacle
	}
	method, arguments, err := d.traversal(ctx, t, session, steps)
	if err != nil {
		return driver.Undelivered(err)
	}
	d.mu.Lock()
	before := t.arrivals
	d.mu.Unlock()
	d.keepDrawing(t, session)
	sent := d.conn.send(session, method, arguments)
	defer d.conn.take(sent.id)
	if !d.until(ctx, t, time.Hour, func() bool { return t.arrivals != before || t.dialog != nil || t.closed }) {
		return driver.NoAnswer(ctx)
	}
	return nil
}

// traversal returns the command that takes these steps.
func (d *Driver) traversal(ctx context.Context, t *tab, session string, steps int) (method string, arguments params, err error) {
	var history struct {
		CurrentIndex int
		Entries      []struct {
			ID                  int
			URL, TransitionType string
		}
	}
	if err := d.await(ctx, nil, d.conn.send(session, "Page.getNavigationHistory", nil), &history); err != nil {
		return "", nil, translateError(err)
	}
	at := history.CurrentIndex + steps
	if steps == 0 {
		load, posted := t.journal.Shown()
		// Of a page from before the recording, the history says only that some form led to it.
		if posted || load == 0 && at >= 0 && at < len(history.Entries) && history.Entries[at].TransitionType == "form_submit" {
			return "", nil, driver.WouldSendAgain()
		}
		return "Page.reload", nil, nil
	}
	// The empty page that a tab starts with is not one that anybody has been to.
	if at < 0 || at >= len(history.Entries) || at == 0 && history.Entries[0].URL == "about:blank" {
		return "", nil, driver.EndOfHistory(steps)
	}
	return "Page.navigateToHistoryEntry", params{"entryId": history.Entries[at].ID}, nil
}

// noteArrival counts the ends of the top frame's navigations, also of one that brought no new page.
func (t *tab) noteArrival(method string, e event) {
	switch method {
	case "Page.frameNavigated", "Page.navigatedWithinDocument", "Page.frameStoppedLoading":
		// A step through the history may concern only a frame, so each of those counts too.
		if e.Frame.ID != "" || e.FrameID == t.target || method == "Page.navigatedWithinDocument" {
			t.arrivals++
		}
	}
}
