package cdp

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// boxWait is how long a dialog or a sign-in box takes to appear.
const boxWait = 300 * time.Millisecond

// Tabs implements driver.Driver.
func (d *Driver) Tabs(ctx context.Context) ([]driver.Tab, error) {
	targets, err := d.targets(ctx, nil)
	if err != nil {
		return nil, err
	}
	var tabs []driver.Tab
	for _, info := range targets {
		if tab, ok := d.describe(info); ok {
			tabs = append(tabs, tab)
		}
	}
	// Chrome's order changes from call to call.
	slices.SortFunc(tabs, func(a, b driver.Tab) int { return cmp.Compare(a.ID, b.ID) })
	return tabs, nil
}

func (d *Driver) targets(ctx context.Context, arguments params) ([]targetInfo, error) {
	var result struct{ TargetInfos []targetInfo }
	err := d.Ask(ctx, "Target.getTargets", arguments, &result)
	return result.TargetInfos, err
}

func (d *Driver) describe(info targetInfo) (driver.Tab, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	// Unless it is lazy, the driver has heard of every tab, so one that it does not know has just closed.
	if !info.isTab() || info.URL == frontPage || !d.options.Lazy && d.byTarget[info.TargetID] == nil {
		return driver.Tab{}, false
	}
	t := d.tabFor(info)
	t.known = info
	lastEntry, errors := t.journal.State()
	return driver.Tab{
		ID: t.id, URL: info.URL, Title: info.Title, App: d.options.App, PID: d.options.PID, Opener: t.opener,
		Headless: d.options.Headless, TakesFocus: !d.options.Headless, RealDrops: true,
		Loading: t.loading, Crashed: t.crashed, Dialog: t.dialog, SignIn: t.signIn, LastEntry: lastEntry, Errors: errors,
	}, true
}

// CachedTab implements driver.TabCache.
func (d *Driver) CachedTab(id string) (driver.Tab, bool) {
	t, err := d.known(id)
	if err != nil {
		return driver.Tab{}, false
	}
	d.mu.Lock()
	info := t.known
	settled := !t.loading && !t.closed
	d.mu.Unlock()
	if !settled || info.TargetID == "" {
		return driver.Tab{}, false
	}
	return d.describe(info)
}

// Tab implements driver.Driver.
func (d *Driver) Tab(ctx context.Context, id string, settle time.Duration) (driver.Tab, error) {
	t, err := d.known(id)
	if err != nil {
		return driver.Tab{}, err
	}
	began := time.Now()
	rest := time.Duration(0)
	d.until(ctx, t, settle, func() bool {
		rest = time.Until(t.parsed.Add(driver.LoadTimeout))
		return !t.loading || t.dialog != nil || t.closed || !t.parsed.IsZero()
	})
	d.until(ctx, t, min(rest, settle-time.Since(began)), func() bool { return !t.loading || t.dialog != nil || t.closed })
	d.wantsSignIn(ctx, t)
	var result struct{ TargetInfo targetInfo }
	if err := d.Ask(ctx, "Target.getTargetInfo", params{"targetId": t.target}, &result); err != nil {
		return driver.Tab{}, err
	}
	if tab, ok := d.describe(result.TargetInfo); ok {
		return tab, nil
	}
	return driver.Tab{}, driver.NoSuchTab()
}

// Open implements driver.Driver. In a window, the tab is not selected.
func (d *Driver) Open(ctx context.Context) (string, error) {
	if !d.options.Headless && !d.options.Lazy {
		if err := d.openFrontPage(ctx); err != nil {
			return "", err
		}
	}
	var result struct{ TargetID string }
	if err := d.Ask(ctx, "Target.createTarget", params{"url": "about:blank", "newWindow": d.options.Headless, "background": true}, &result); err != nil {
		return "", err
	}
	d.mu.Lock()
	t := d.tabFor(targetInfo{TargetID: result.TargetID})
	d.mu.Unlock()
	if !d.options.Lazy && !d.until(ctx, t, time.Minute, func() bool { return t.session != "" }) {
		return "", driver.NoAnswer(ctx)
	}
	_, session, err := d.attach(ctx, t.id)
	if err != nil {
		return "", err
	}
	// Once this is answered, the empty page's own events are over.
	return t.id, translateError(d.await(ctx, t, d.conn.send(session, "Page.getFrameTree", nil), nil))
}

// Navigate implements driver.Driver.
func (d *Driver) Navigate(ctx context.Context, id, url string) error {
	t, session, err := d.attach(ctx, id)
	if err != nil {
		return err
	}
	waitOn := t
	switch _, obstacle := d.obstacle(t); {
	case obstacle != nil && obstacle.Code == surface.ActionFailed:
		// The page has crashed, which navigating cures.
		waitOn = nil
	case obstacle != nil:
		return obstacle
	}
	d.keepDrawing(t, session)
	var result struct {
		ErrorText  string
		IsDownload bool
	}
	if err := d.await(ctx, waitOn, d.conn.send(session, "Page.navigate", params{"url": url}), &result); err != nil {
		return translateError(err)
	}
	if result.ErrorText == "net::ERR_INVALID_AUTH_CREDENTIALS" {
		// The error page under the sign-in box is still to come.
		if d.until(ctx, t, statusTimeout, func() bool { return t.signIn }) {
			return nil
		}
		return driver.SignInNeeded(d.options.Headless).After(surface.Delivered)
	}
	if result.ErrorText != "" && !result.IsDownload {
		return driver.Unreachable(result.ErrorText)
	}
	return nil
}

// Close implements driver.Driver.
func (d *Driver) Close(ctx context.Context, id string) error {
	t, err := d.known(id)
	if err != nil {
		return err
	}
	if err := d.Ask(ctx, "Target.closeTarget", params{"targetId": t.target}, nil); err != nil {
		return err
	}
	if !d.until(ctx, t, time.Minute, func() bool { return t.closed }) && ctx.Err() != nil {
		return driver.NoAnswer(ctx)
	}
	return nil
}

// Activate implements driver.Driver.
func (d *Driver) Activate(ctx context.Context, id string) error {
	t, err := d.known(id)
	if err != nil {
		return err
	}
	d.mu.Lock()
	session := t.session
	showsBox := t.signIn || t.dialog != nil
	d.mu.Unlock()
	if err := d.Ask(ctx, "Target.activateTarget", params{"targetId": t.target}, nil); err != nil || !showsBox {
		return err
	}
	// A box that was waiting for its tab to be selected appears without the keyboard focus.
	wait.Sleep(ctx, boxWait)
	return translateError(d.await(ctx, nil, d.conn.send(session, "Page.bringToFront", nil), nil))
}

// AnswerDialog implements driver.Driver.
func (d *Driver) AnswerDialog(ctx context.Context, id string, accept bool, text *string) error {
	t, session, err := d.attach(ctx, id)
	if err != nil {
		return err
	}
	_, obstacle := d.obstacle(t)
	if obstacle == nil || obstacle.Dialog() == nil {
		return driver.NoDialog()
	}
	d.mu.Lock()
	text = cmp.Or(text, new(t.suggestion))
	d.mu.Unlock()
	sent := d.conn.send(session, "Page.handleJavaScriptDialog", params{"accept": accept, "promptText": text})
	if err := d.await(ctx, nil, sent, nil); err != nil {
		return translateError(err)
	}
	d.until(ctx, t, time.Second, func() bool { return t.dialog != obstacle.Dialog() })
	return nil
}
