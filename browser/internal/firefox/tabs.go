package firefox

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	blank = "about:blank"
	// titleTimeout keeps a busy page from holding up the list. It then keeps the title that it had.
	titleTimeout = 300 * time.Millisecond
)

func (b *browser) all() []*tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(maps.Values(b.byID), func(x, y *tab) int { return cmp.Compare(x.id, y.id) })
}

// Tabs implements driver.Driver.
func (b *browser) Tabs(ctx context.Context) ([]driver.Tab, error) {
	all := b.all()
	var asking sync.WaitGroup
	for _, t := range all {
		asking.Go(func() { b.readTitle(ctx, t) })
	}
	asking.Wait()
	var tabs []driver.Tab
	for _, t := range all {
		if tab, listed := b.describe(t); listed {
			tabs = append(tabs, tab)
		}
	}
	return tabs, nil
}

// readTitle asks the page for its title, which no event reports. It also looks for an error page, which ESR 140 does not report.
func (b *browser) readTitle(ctx context.Context, t *tab) {
	ctx, cancel := context.WithTimeout(ctx, titleTimeout)
	defer cancel()
	const facts = `() => JSON.stringify({ title: document.title, address: document.documentURI, began: performance.timeOrigin })`
	answer, err := b.evaluate(ctx, t, t.context, invocation{function: facts})
	var document struct {
		Title, Address string
		Began          float64
	}
	if err != nil || json.Unmarshal([]byte(answer.text()), &document) != nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	t.title = document.Title
	t.loadError = ""
	// No event reports a step through the history that stays in the document.
	if t.navigation == "" && !strings.HasPrefix(document.Address, "about:") {
		t.url = document.Address
	}
	// Ignore an error page from before the last navigation, which stays until the next server has answered.
	if int64(document.Began) >= t.navigated.UnixMilli() {
		t.loadError = loadErrorIn(document.Address)
	}
}

// loadErrorIn returns the reason in the address of one of Firefox's error pages, and nothing for any other address.
func loadErrorIn(address string) string {
	page, query, _ := strings.Cut(address, "?")
	if page != "about:neterror" && page != "about:certerror" {
		return ""
	}
	first, _, _ := strings.Cut(query, "&")
	return cmp.Or(strings.TrimPrefix(first, "e="), page)
}

func (b *browser) describe(t *tab) (tab driver.Tab, listed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	lastEntry, errors := t.journal.State()
	return driver.Tab{
		ID: t.id, URL: t.url, Title: t.title, App: "Firefox", PID: b.pid, Opener: t.opener,
		Headless: b.headless, StaysBehind: true, Loading: t.navigation != "" && t.loadError == "", Crashed: t.crashed, Dialog: t.dialog, SignIn: t.signIn,
		LoadError: t.loadError, LastEntry: lastEntry, Errors: errors,
	}, !t.spare && !t.closed
}

// Tab implements driver.Driver.
func (b *browser) Tab(ctx context.Context, id string, settle time.Duration) (driver.Tab, error) {
	t, err := b.known(id)
	if err != nil {
		return driver.Tab{}, err
	}
	began := time.Now()
	rest := time.Duration(0)
	settled := func() bool { return t.navigation == "" || t.dialog != nil || t.signIn || t.closed }
	b.until(ctx, t, settle, func() bool {
		rest = time.Until(t.parsed.Add(driver.LoadTimeout))
		return settled() || !t.parsed.IsZero()
	})
	b.until(ctx, t, min(rest, settle-time.Since(began)), settled)
	b.readTitle(ctx, t)
	if tab, listed := b.describe(t); listed {
		return tab, nil
	}
	return driver.Tab{}, driver.NoSuchTab()
}

// Open implements driver.Driver. Each tab has its own window, since Firefox slows a tab that is not selected.
func (b *browser) Open(ctx context.Context) (string, error) {
	b.openCloseMu.Lock()
	defer b.openCloseMu.Unlock()
	if id := b.takeSpare(); id != "" {
		return id, nil
	}
	defer b.keepWindowsBack()()
	return b.create(ctx, "window", false)
}

func (b *browser) takeSpare() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.byID {
		if t.spare {
			t.spare = false
			return t.id
		}
	}
	return ""
}

func (b *browser) create(ctx context.Context, kind string, spare bool) (string, error) {
	var result struct{ Context string }
	if err := b.ask(ctx, nil, "browsingContext.create", params{"type": kind, "background": true}, &result); err != nil {
		return "", err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tabFor(result.Context)
	t.spare = spare
	t.stray = false
	t.navigation = ""
	return t.id, nil
}

// Navigate implements driver.Driver.
func (b *browser) Navigate(ctx context.Context, id, url string) error {
	t, err := b.known(id)
	if err != nil {
		return err
	}
	b.mu.Lock()
	// Navigating away ends a request for a sign-in.
	t.signIn = false
	t.loadError = ""
	t.navigated = time.Now()
	b.mu.Unlock()
	m, err := b.exchange(ctx, t, "browsingContext.navigate", params{"context": t.context, "url": url, "wait": "none"})
	if surface.CodeOf(err) == surface.PermDenied {
		// The server asks for a sign-in, which Tab reports.
		return nil
	}
	if m.Error == "" {
		return err
	}
	err = translateError(m)
	if surface.CodeOf(err) == surface.ActionFailed {
		return driver.Unreachable(strings.TrimPrefix(m.Message, "Error: "))
	}
	return err
}

// Close implements driver.Driver.
func (b *browser) Close(ctx context.Context, id string) error {
	b.openCloseMu.Lock()
	defer b.openCloseMu.Unlock()
	t, err := b.known(id)
	if err == nil && len(b.all()) == 1 {
		// Firefox would silently leave its last tab open, so open a spare first. That ignores cancellation: a spare
		// that opened after the caller had given up would not be marked, and would keep the browser running.
		_, err = b.create(context.WithoutCancel(ctx), "tab", true)
	}
	if err == nil {
		err = b.ask(ctx, nil, "browsingContext.close", params{"context": t.context}, nil)
	}
	if err != nil {
		return err
	}
	b.until(ctx, t, time.Minute, func() bool { return t.closed })
	if ctx.Err() != nil {
		return driver.NoAnswer(ctx)
	}
	return nil
}

// Activate implements driver.Driver. Under focusmanager.testmode Firefox asks the desktop for nothing.
func (b *browser) Activate(ctx context.Context, id string) error {
	t, err := b.known(id)
	if err == nil {
		err = b.ask(ctx, nil, "browsingContext.activate", params{"context": t.context}, nil)
	}
	return err
}

// AnswerDialog implements driver.Driver.
func (b *browser) AnswerDialog(ctx context.Context, id string, accept bool, text *string) error {
	t, err := b.known(id)
	if err != nil {
		return err
	}
	before, _ := b.describe(t)
	if before.Dialog == nil {
		return driver.NoDialog()
	}
	b.mu.Lock()
	text = cmp.Or(text, new(t.suggestion))
	b.mu.Unlock()
	if err := b.ask(ctx, nil, "browsingContext.handleUserPrompt", params{"context": t.context, "accept": accept, "userText": text}, nil); err != nil {
		return err
	}
	b.until(ctx, t, time.Second, func() bool { return t.dialog != before.Dialog })
	return nil
}
