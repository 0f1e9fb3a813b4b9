package macos

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/sys/wait"
)

const (
	// These attributes switch a page's tree on. The first does nothing else. The second is VoiceOver's, and upsets window managers.
	manualSwitch   = "AXManualAccessibility"
	enhancedSwitch = "AXEnhancedUserInterface"
	// pageWait outlasts the two seconds by which Chrome delays the switch.
	pageWait = 2500 * time.Millisecond
)

// renderer is the state of an app built on Chromium, whose pages have no tree until one is asked for.
type renderer struct {
	mu      sync.Mutex
	checked bool
	toolkit string
	// pagesDue is when the pages should have come.
	pagesDue time.Time
	// ownsSwitch is set if this process switched enhancedSwitch on, and so must switch it off again.
	ownsSwitch atomic.Bool
}

// isChromium goes by the framework that all of them carry, such as "Electron Framework.framework".
func (a *app) isChromium() bool {
	entries, _ := os.ReadDir(filepath.Join(a.folder, "Contents", "Frameworks"))
	return a.folder != "" && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.HasSuffix(entry.Name(), " Framework.framework") })
}

// enablePageTrees switches the pages' tree on, once. It returns the toolkit's name if the app has a renderer.
func (a *app) enablePageTrees(ctx context.Context) (toolkit string, pagesDue time.Time, err error) {
	r := &a.renderer
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.checked || !a.isChromium() {
		r.checked = true
		return r.toolkit, r.pagesDue, nil
	}
	switches, err := a.root.Read(ctx, manualSwitch, enhancedSwitch)
	if err != nil {
		return "", time.Time{}, err
	}
	r.toolkit = "Chromium"
	if !switches.True(manualSwitch) && !switches.True(enhancedSwitch) {
		used := manualSwitch
		err = a.root.Set(ctx, manualSwitch, true)
		if axapi.MeansAbsent(err) {
			used = enhancedSwitch
			r.ownsSwitch.Store(true)
			err = a.root.Set(ctx, enhancedSwitch, true)
		}
		// Chrome obeys and still returns an error.
		if err != nil && !axapi.MeansAbsent(err) {
			return "", time.Time{}, err
		}
		r.toolkit = "Chromium, on which Action set " + used
		r.pagesDue = time.Now().Add(pageWait)
	}
	r.checked = true
	return r.toolkit, r.pagesDue, nil
}

func (a *app) restoreRenderer() {
	ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
	defer cancel()
	if a.renderer.ownsSwitch.Load() && a.checkRunning() == nil {
		_ = a.root.Set(ctx, enhancedSwitch, false)
	}
}

// readWithPages reads the window, and again while a renderer that has just been woken has yet to show a page.
func (w *window) readWithPages(ctx context.Context) (*node, error) {
	toolkit, due, err := w.app.enablePageTrees(ctx)
	if err != nil {
		return nil, err
	}
	w.Toolkit = cmp.Or(toolkit, w.Toolkit)
	var root *node
	wait.Within(ctx, time.Until(due), pollInterval, func() bool {
		walk := &walker{seen: axapi.Set{}}
		walk.seen.Add(w.element)
		root = &node{element: w.element, window: w}
		err = walk.walk(ctx, root)
		return err != nil || walk.sawPage || w.Modal
	})
	return root, err
}

// document returns a value that changes when a page is reloaded.
// If each command switches the tree on and off, tokens do not last, and only the URL is left.
func (n *node) document() string {
	if token := n.element.Token(); token != "" && !n.window.app.renderer.ownsSwitch.Load() {
		return token
	}
	return cmp.Or(n.values.Text("AXURL"), "page")
}
