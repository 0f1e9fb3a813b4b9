package cdp

import (
	"context"
	"slices"
	"time"
)

// drawingLinger is how long a tab goes on drawing after Action has used it.
const drawingLinger = 30 * time.Second

// frontPage is the selected tab in a window of Action's, and the working tabs open beside it. A real press on the
// selected tab makes Chrome take the focus, and one on any other tab does not.
const frontPage = "data:text/html,<title>Action</title><body style='font:18px sans-serif;margin:3em'>" +
	"Action works in the tabs beside this one. Select one to watch."

// openFrontPage gives the browser a window, if it has none.
func (d *Driver) openFrontPage(ctx context.Context) error {
	targets, err := d.targets(ctx, nil)
	if err != nil || slices.ContainsFunc(targets, targetInfo.isTab) {
		return err
	}
	return d.Ask(ctx, "Target.createTarget", params{"url": frontPage, "newWindow": true, "background": true}, nil)
}

// isUnselected is true only if the browser says that the tab is not selected.
func (d *Driver) isUnselected(ctx context.Context, t *tab) bool {
	targets, _ := d.targets(ctx, params{"filter": []params{{"type": "page"}, {"type": "tab"}}})
	at := slices.IndexFunc(targets, func(info targetInfo) bool { return info.TargetID == t.target })
	if at < 0 {
		return false
	}
	page := targets[at]
	if page.EmbedderData.TabActive != nil {
		return !*page.EmbedderData.TabActive
	}
	// Some versions report this on the "tab" target around a page, and only their address ties the two together.
	holders := slices.DeleteFunc(targets, func(info targetInfo) bool { return info.Type != "tab" || info.URL != page.URL })
	maybeSelected := func(info targetInfo) bool { return info.EmbedderData.TabActive == nil || *info.EmbedderData.TabActive }
	return len(holders) > 0 && !slices.ContainsFunc(holders, maybeSelected)
}

// keepDrawing runs a tiny screencast of a tab for a while. Without one, a tab that is not selected draws one frame a
// second, which holds up its animations and each move of the pointer, and a screenshot never arrives.
func (d *Driver) keepDrawing(t *tab, session string) {
	if d.options.Headless && !d.options.Lazy {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	t.screencastUntil = time.Now().Add(drawingLinger)
	if t.screencastSession == session {
		return
	}
	t.screencastSession = session
	go d.endScreencast(t, session, d.conn.send(session, "Page.startScreencast", params{"format": "jpeg", "maxWidth": 16, "maxHeight": 16}))
}

// endScreencast stops the screencast when its time is up. Chrome refuses to start one between two documents, and the next use
// then tries again.
func (d *Driver) endScreencast(t *tab, session string, begin command) {
	ctx, cancel := context.WithTimeout(context.Background(), drawingLinger)
	defer cancel()
	err := d.await(ctx, nil, begin, nil)
	d.mu.Lock()
	defer d.mu.Unlock()
	for err == nil && time.Until(t.screencastUntil) > 0 {
		rest := time.Until(t.screencastUntil)
		d.mu.Unlock()
		time.Sleep(rest)
		d.mu.Lock()
	}
	if t.screencastSession == session {
		t.screencastSession = ""
		d.conn.send(session, "Page.stopScreencast", nil)
	}
}
