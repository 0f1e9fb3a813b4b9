package macos

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// These attributes switch Chromium's pages on. The first does nothing else. The second is VoiceOver's, and all that Chrome has.
	manualSwitch   = "AXManualAccessibility"
	enhancedSwitch = "AXEnhancedUserInterface"
	// switchWait outlasts the two seconds by which Chromium delays a switch. That is too long to pay for each command, so it stays on.
	switchWait = 2500 * time.Millisecond
	// pageWait is for pages that are already being built.
	pageWait = 600 * time.Millisecond
	// errorReserve is kept back from waiting, so that the caller hears the cause and not only that time ran out.
	errorReserve = 100 * time.Millisecond

	chromium, gecko = "Chromium", "Gecko"
)

// renderer is the state of an app whose pages have no tree until one is asked for.
type renderer struct {
	mu    sync.Mutex
	woken *waking
}

// waking is what was done to get an app's pages.
type waking struct {
	// attribute is the switch that this process set, if any.
	attribute string
	// due is when the pages should have come.
	due time.Time
}

// toolkitIn goes by what such apps carry: a framework such as "Electron Framework.framework", or Firefox's library.
func toolkitIn(folder string) string {
	if folder == "" {
		return "macOS"
	}
	entries, _ := os.ReadDir(filepath.Join(folder, "Contents", "Frameworks"))
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.HasSuffix(entry.Name(), " Framework.framework") }) {
		return chromium
	}
	if _, err := os.Stat(filepath.Join(folder, "Contents", "MacOS", "XUL")); err == nil {
		return gecko
	}
	return "macOS"
}

// wakePages asks for the pages' tree, once.
func (a *app) wakePages(ctx context.Context) (waking, error) {
	r := &a.renderer
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.woken != nil {
		return *r.woken, nil
	}
	// Apps take a question about their own role for an assistive tool's arrival. Firefox needs no more.
	if _, err := a.root.Read(ctx, "AXRole"); err != nil {
		return waking{}, err
	}
	var woken waking
	switch a.toolkit() {
	case gecko:
		woken.due = time.Now().Add(pageWait)
	case chromium:
		var err error
		woken, err = a.switchPagesOn(ctx)
		if err != nil {
			return waking{}, err
		}
	}
	r.woken = &woken
	return woken, nil
}

func (a *app) switchPagesOn(ctx context.Context) (waking, error) {
	switches, err := a.root.Read(ctx, manualSwitch, enhancedSwitch)
	if err != nil || switches.True(manualSwitch) || switches.True(enhancedSwitch) {
		// Setting it again would start the delay again.
		return waking{due: time.Now().Add(pageWait)}, err
	}
	attribute := manualSwitch
	err = a.root.Set(ctx, attribute, true)
	if axapi.MeansAbsent(err) {
		attribute = enhancedSwitch
		err = a.root.Set(ctx, attribute, true)
	}
	// Chrome obeys and still returns an error.
	if axapi.MeansAbsent(err) {
		err = nil
	}
	return waking{attribute: attribute, due: time.Now().Add(switchWait)}, err
}

// readWithPages reads the window, and again while a renderer that has just been woken has yet to show a page.
func (w *window) readWithPages(ctx context.Context) (*node, error) {
	woken, err := w.app.wakePages(ctx)
	if err != nil {
		return nil, err
	}
	if woken.attribute != "" {
		w.Toolkit += ", on which Action set " + woken.attribute
	}
	limit := time.Until(woken.due)
	if deadline, limited := ctx.Deadline(); limited {
		limit = min(limit, time.Until(deadline)-errorReserve)
	}
	var root *node
	complete := wait.Within(ctx, limit, pollInterval, func() bool {
		var sawPage bool
		root, sawPage, err = w.readTree(ctx)
		return err != nil || sawPage || w.Modal
	})
	if !complete && woken.attribute != "" && time.Now().Before(woken.due) {
		// Without its page, the window could match a target that was meant for the page.
		return nil, surface.Errorf(surface.AppUnresponsive, "%s is switching its accessibility tree on, which takes it two seconds", w.App).
			Suggest("Try again in a moment. The tree stays on until the app quits.")
	}
	return root, err
}

// document returns a value that changes when a page is reloaded.
func (n *node) document() string { return cmp.Or(n.element.Token(), n.values.Text("AXURL"), "page") }
