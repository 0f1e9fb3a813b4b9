package safari

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// tab is one that Action opened, known by its window. The browser's lock guards it.
type tab struct {
	window int
	// pinned counts the person's tabs that come before it.
	pinned     int
	url, title string
	// crowded is set while the window has other tabs. Safari gives tabs no ids, so this one cannot be told from them.
	crowded bool
}

type wantedWindow struct {
	ID     int `json:"id"`
	Pinned int `json:"pinned"`
}

// shownWindow has the addresses and titles of the tabs after the pinned ones.
type shownWindow struct {
	ID           int
	URLs, Titles []string
}

// note updates the tab from its window, and reports whether the window still holds it.
func (t *tab) note(shown shownWindow) bool {
	switch {
	case len(shown.URLs) > 1:
		t.crowded = true
	case len(shown.URLs) == 0, t.crowded && shown.URLs[0] != t.url:
		// The one tab that is left may be the person's.
		return false
	default:
		t.url = shown.URLs[0]
		t.title = strings.Join(shown.Titles, "")
		t.crowded = false
	}
	return true
}

// Tabs implements driver.Driver. It reads none of the person's own.
func (b *browser) Tabs(ctx context.Context) (tabs []driver.Tab, err error) {
	b.mu.Lock()
	asked := maps.Clone(b.tabs)
	windows := []wantedWindow{}
	for _, t := range asked {
		windows = append(windows, wantedWindow{ID: t.window, Pinned: t.pinned})
	}
	b.mu.Unlock()
	if len(asked) == 0 {
		return nil, nil
	}
	var shown []shownWindow
	if err := b.app.Read(ctx, appScript, request{Do: "list", Windows: windows}, &shown); err != nil && surface.CodeOf(err) != surface.SurfaceNotFound {
		return nil, err
	}
	pid := b.app.PID()
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(asked)) {
		t := asked[id]
		if at := slices.IndexFunc(shown, func(w shownWindow) bool { return w.ID == t.window }); at < 0 || !t.note(shown[at]) {
			delete(b.tabs, id)
			continue
		}
		tabs = append(tabs, driver.Tab{ID: id, URL: t.url, Title: t.title, App: "Safari", PID: pid})
	}
	return tabs, nil
}

// Tab implements driver.Driver. Only a page that can be scripted says whether it is loading.
func (b *browser) Tab(ctx context.Context, id string, settle time.Duration) (driver.Tab, error) {
	return driver.PollTab(ctx, b, id, settle, func() (driver.LoadState, error) {
		switch state, err := b.state(ctx, id); state {
		case "loading":
			return driver.Loading, nil
		case "interactive":
			return driver.Parsed, nil
		default:
			return driver.Loaded, err
		}
	})
}

// state is the document's readyState, "leaving" or "failed", or "unknown" without JavaScript.
func (b *browser) state(ctx context.Context, id string) (state string, err error) {
	if err := b.tell(ctx, id, request{Do: "state"}, &state); err != nil {
		return "", surface.AsError(err).After(surface.NotDelivered)
	}
	return state, nil
}

// tell runs a request on a tab.
func (b *browser) tell(ctx context.Context, id string, r request, result any) error {
	b.mu.Lock()
	t := b.tabs[id]
	crowded := t != nil && t.crowded
	b.mu.Unlock()
	if t == nil {
		return driver.NoSuchTab()
	}
	var err error
	if !crowded {
		r.Window = t.window
		r.Pinned = t.pinned
		r.Bridge = page.Function(bridgeScript)
		err = b.app.Write(ctx, appScript, r, result)
	}
	switch code := surface.CodeOf(err); {
	case crowded, code == surface.AmbiguousTarget:
		return surface.Errorf(surface.AmbiguousTarget, "the tab's window has other tabs in it now, and Safari does not say which is Action's").
			Suggest("Move the others to another window, open the page again if you have pinned one, or use the window's own surface, which `action-tui surfaces` lists.")
	case code == surface.AppUnresponsive:
		return surface.AsError(err).Suggest("If the page shows a dialog, answer it in Safari or through its window, which `action-tui surfaces` lists.")
	default:
		return err
	}
}

// Open implements driver.Driver.
func (b *browser) Open(ctx context.Context) (string, error) {
	var made struct {
		Frontmost      bool
		Window, Pinned int
	}
	if err := b.app.Write(ctx, appScript, request{Do: "open"}, &made); err != nil {
		return "", err
	}
	if made.Frontmost {
		return "", surface.Refusef("focus", "Safari is in front, where a new window would take the focus").Suggest("Switch to another app, and try again.")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	id := driver.NewTabID()
	b.tabs[id] = &tab{window: made.Window, pinned: made.Pinned}
	return id, nil
}

// Navigate implements driver.Driver.
func (b *browser) Navigate(ctx context.Context, id, url string) error {
	if err := b.tell(ctx, id, request{Do: "navigate", URL: url}, nil); err != nil {
		return err
	}
	for {
		switch state, err := b.state(ctx, id); {
		case err != nil:
			return surface.AsError(err).After(surface.Delivered)
		case state == "failed":
			return driver.Unreachable("Safari shows its error page")
		case state != "leaving":
			return nil
		case !wait.Sleep(ctx, driver.LoadPoll):
			return driver.NoAnswer(ctx)
		}
	}
}

// Close implements driver.Driver.
func (b *browser) Close(ctx context.Context, id string) error {
	if err := b.tell(ctx, id, request{Do: "close"}, nil); err != nil {
		return err
	}
	// Wait for the tab to go, since a page may ask before it is left.
	for {
		switch _, err := b.Tab(ctx, id, 0); {
		case surface.CodeOf(err) == surface.SurfaceNotFound:
			return nil
		case err != nil:
			return surface.AsError(err).After(surface.Delivered)
		case !wait.Sleep(ctx, driver.LoadPoll):
			return driver.NoAnswer(ctx)
		}
	}
}

// Activate implements driver.Driver.
func (b *browser) Activate(ctx context.Context, id string) error {
	return b.tell(ctx, id, request{Do: "focus"}, nil)
}
