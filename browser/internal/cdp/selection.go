package cdp

import (
	"context"
	"slices"
	"time"
)

// drawingLinger is how long a tab goes on drawing after Action has used it.
const drawingLinger = 30 * time.Second

// A real press on a window's selected tab makes Chrome take the focus, and one on any other tab does not.
// So a window of Action's own opens with this page selected, and the others beside it.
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

// isUnselected is false unless the browser says so.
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
	// Chrome tells it of the tab around a page, and nothing but their address ties the two together.
	holders := slices.DeleteFunc(targets, func(info targetInfo) bool { return info.Type != "tab" || info.URL != page.URL })
	maybeSelected := func(info targetInfo) bool { return info.EmbedderData.TabActive == nil || *info.EmbedderData.TabActive }
	return len(holders) > 0 && !slices.ContainsFunc(holders, maybeSelected)
}

// keepDrawing films a tab for a while. One that is not selected otherwise draws a frame a second, which
// holds up its animations and each move of the pointer, and its picture never comes.
func (d *Driver) keepDrawing(t *tab, session string) {
	if d.options.Headless && !d.options.Lazy {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	t.filmUntil = time.Now().Add(drawingLinger)
	if t.filmed == session {
		return
	}
	t.filmed = session
	go d.film(t, session, d.conn.send(session, "Page.startScreencast", params{"format": "jpeg", "maxWidth": 16, "maxHeight": 16}))
}

// film lasts as long as the filming. Chrome refuses to begin between two documents, and the next use then tries again.
func (d *Driver) film(t *tab, session string, begin command) {
	ctx, cancel := context.WithTimeout(context.Background(), drawingLinger)
	defer cancel()
	err := d.await(ctx, nil, begin, nil)
	d.mu.Lock()
	defer d.mu.Unlock()
	for err == nil && time.Until(t.filmUntil) > 0 {
		rest := time.Until(t.filmUntil)
		d.mu.Unlock()
		time.Sleep(rest)
		d.mu.Lock()
	}
	if t.filmed == session {
		t.filmed = ""
		d.conn.send(session, "Page.stopScreencast", nil)
	}
}
