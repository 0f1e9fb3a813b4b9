package camofox

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (

	// longestTurn is longer than the service's own time limits on a request.
	longestTurn = 70 * time.Second
	// At these counts, by default, the service closes a tab of the session to open another.
	mostInSession, mostInService = 10, 50
	// The service's limits on a request's body.
	longestBody, longestExpression = 100 << 10, 1 << 20
)

// tab is one that Action opened, or a pop-up of one. Its fields never change.
type tab struct {
	client
	id, opener string
	// remote is the service's id, and group the key that it shares with its pop-ups alone.
	remote, group string
	// turn is held while a request is under way.
	turn chan struct{}
}

func (t *tab) describe(url, title string) driver.Tab {
	// It counts as headless, since Camofox's pages report a made-up window whether or not there is one.
	return driver.Tab{ID: t.id, URL: url, Title: title, App: "Camofox", Opener: t.opener, Headless: true, ClosesDialogs: true}
}

func (t *tab) post(ctx context.Context, route string, given fields) error {
	return t.client.post(ctx, "/tabs/"+t.remote+"/"+route, longestBody, given, nil)
}

func (b *browser) tab(id string) (*tab, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.tabs[id]; t != nil {
		return t, nil
	}
	return nil, driver.NoSuchTab()
}

// inTurn does one piece of work at a time on a tab, and finishes it even if the caller gives up. The service cannot
// cancel a request, and closes a tab on which too many wait.
func inTurn[T any](ctx context.Context, b *browser, id string, work func(context.Context, *tab) (T, error)) (none T, err error) {
	t, err := b.tab(id)
	if err != nil {
		return none, err
	}
	select {
	case t.turn <- struct{}{}:
	case <-ctx.Done():
		return none, driver.Undelivered(driver.NoAnswer(ctx))
	}
	var result T
	done := make(chan error, 1)
	go func() {
		defer func() { <-t.turn }()
		detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
		defer cancel()
		var err error
		result, err = work(detached, t)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, driver.NoAnswer(ctx).Suggest("Camofox moves and types at a person's pace. Look at the page, and allow more time with --timeout.")
	}
}

// Tabs implements driver.Driver. It leaves out the tabs of the session's other users.
func (b *browser) Tabs(ctx context.Context) (tabs []driver.Tab, err error) {
	b.mu.Lock()
	asked := maps.Clone(b.tabs)
	b.mu.Unlock()
	listed, err := b.client.list(ctx)
	if surface.CodeOf(err) == surface.PermDenied {
		// The service has been restarted with another key. End this host, so that the next one gets the new key.
		b.Quit()
	}
	if err != nil && surface.CodeOf(err) != surface.SurfaceNotFound {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, shown := range listed {
		if t := b.recognize(shown); t != nil {
			delete(asked, t.id)
			tabs = append(tabs, t.describe(shown.URL, shown.Title))
		}
	}
	for id := range asked {
		delete(b.tabs, id)
	}
	slices.SortFunc(tabs, func(a, b driver.Tab) int { return strings.Compare(a.ID, b.ID) })
	return tabs, nil
}

// recognize returns Action's record of a tab, which it makes for a new pop-up. The lock is held.
func (b *browser) recognize(shown listedTab) *tab {
	var opener *tab
	for _, t := range b.tabs {
		if t.remote == shown.TabID {
			return t
		}
		if t.group == shown.Group {
			opener = t
		}
	}
	if opener == nil {
		return nil
	}
	popup := &tab{client: b.client, id: driver.NewTabID(), opener: opener.id, remote: shown.TabID, group: shown.Group, turn: make(chan struct{}, 1)}
	b.tabs[popup.id] = popup
	return popup
}

// Tab implements driver.Driver. It runs nothing in the page unless it must wait, so a tab that hangs can be closed.
func (b *browser) Tab(ctx context.Context, id string, settle time.Duration) (driver.Tab, error) {
	return driver.PollTab(ctx, b, id, settle, func() (driver.LoadState, error) {
		page, err := inTurn(ctx, b, id, func(ctx context.Context, t *tab) (answer, error) { return t.evaluate(ctx, "", "", "null") })
		switch {
		case err != nil && surface.CodeOf(err) != surface.StaleRef:
			return driver.Loading, driver.Undelivered(err)
		case page.State == "complete":
			return driver.Loaded, nil
		case page.State == "interactive":
			return driver.Parsed, nil
		default:
			return driver.Loading, nil
		}
	})
}

// Open implements driver.Driver.
func (b *browser) Open(ctx context.Context) (string, error) {
	listed, err := b.client.list(ctx)
	if err != nil {
		return "", err
	}
	var health struct{ ActiveTabs int }
	// A service that is recovering answers 503 here, and may well open a tab.
	_ = b.client.get(ctx, "/health", &health)
	if len(listed) >= mostInSession || len(listed) > 0 && health.ActiveTabs >= mostInService {
		return "", tabLimitError()
	}
	t := &tab{client: b.client, id: driver.NewTabID(), turn: make(chan struct{}, 1)}
	t.group = "action-" + t.id + driver.NewTabID()
	var made struct{ TabID string }
	if err := b.client.post(ctx, "/tabs", longestBody, fields{"sessionKey": t.group}, &made); err != nil {
		return "", err
	}
	t.remote = made.TabID
	if t.remote == "" || strings.ContainsAny(t.remote, "/.") {
		return "", b.client.notCamofoxError()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tabs[t.id] = t
	return t.id, nil
}

// CheckAddress refuses an address that the service would refuse.
func CheckAddress(url string) error {
	if !strings.HasPrefix(strings.ToLower(url), "http") {
		return surface.Errorf(surface.InvalidArgs, "Camofox opens only http and https addresses").Suggest("Serve the page, or use --engine chrome.")
	}
	return nil
}

// Navigate implements driver.Driver.
func (b *browser) Navigate(ctx context.Context, id, url string) error {
	if err := CheckAddress(url); err != nil {
		return err
	}
	_, err := inTurn(ctx, b, id, func(ctx context.Context, t *tab) (any, error) {
		return nil, t.post(ctx, "navigate", fields{"url": url})
	})
	return err
}

// Close implements driver.Driver. It does not wait for its turn, so that a tab with a stuck request can be closed.
func (b *browser) Close(ctx context.Context, id string) error {
	t, err := b.tab(id)
	if err == nil {
		_, err = t.send(ctx, http.MethodDelete, "/tabs/"+t.remote, t.query(), nil)
	}
	return err
}
