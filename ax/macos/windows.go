package macos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

const (
	// listTimeout is how long a silent app may delay the list. One that answers slowly gets listLimit.
	listTimeout = 250 * time.Millisecond
	listLimit   = 2 * time.Second
)

// window is a window or a sheet. Its element is nil if only the window server knows it.
type window struct {
	platform.Window
	app     *app
	element *axapi.Element
	// owner is the window that a sheet hangs from.
	owner *window
	// menuBar is set on the window that the app's menus act on.
	menuBar *axapi.Element
	// onScreen lists what the app showed when the window was read.
	onScreen []uint32
	// offersAnswer is set on a window that Return or Escape answers.
	offersAnswer bool
}

func hexID(number uint32) string { return strconv.FormatUint(uint64(number), 16) }

func (b *backend) Windows(ctx context.Context) ([]platform.Window, error) {
	found, err := b.allWindows(ctx)
	var windows []platform.Window
	for _, w := range found {
		windows = append(windows, w.Window)
	}
	return windows, err
}

func (b *backend) allWindows(ctx context.Context) ([]*window, error) {
	api, err := b.ready()
	if err != nil {
		return nil, err
	}
	drawn, err := b.screen.Windows()
	if err != nil {
		return nil, err
	}
	owned := map[int][]windowserver.Window{}
	for _, w := range drawn {
		owned[w.PID] = append(owned[w.PID], w)
	}
	b.mu.Lock()
	maps.DeleteFunc(b.apps, func(pid int, a *app) bool { return owned[pid] == nil && a.isGone() })
	b.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	pids := slices.Sorted(maps.Keys(owned))
	found := make([][]*window, len(pids))
	failures := make([]error, len(pids))
	var asking sync.WaitGroup
	for i, pid := range pids {
		if a := b.appOf(api, owned[pid][0]); slices.ContainsFunc(owned[pid], a.isWorthAsking) {
			asking.Go(func() { found[i], failures[i] = a.listWindows(ctx, owned[pid]) })
		}
	}
	asking.Wait()
	// macOS can call a process trusted and still refuse it.
	if cmp.Or(failures...) != nil && !slices.ContainsFunc(found, func(windows []*window) bool { return len(windows) > 0 && windows[0].element != nil }) {
		return nil, cmp.Or(failures...)
	}
	return slices.Concat(found...), nil
}

// listWindows returns an app's windows, from the window server if the app does not answer. It fails only for lack of permission.
func (a *app) listWindows(ctx context.Context, drawn []windowserver.Window) ([]*window, error) {
	briefly, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	var windows []*window
	root, err := a.readRoot(briefly)
	if err == nil {
		windows, err = a.windows(ctx, root, drawn)
	}
	if errors.Is(err, axapi.APIDisabled) {
		return nil, a.failure(err)
	}
	if len(windows) > 0 || a.isGone() {
		return windows, nil
	}
	for _, w := range drawn {
		if _, seen := a.titles.Load(hexID(w.ID)); w.OnScreen && a.mayBeListed(w) || seen && err != nil {
			bare := a.windowWithoutTree(w)
			if err != nil {
				bare.Frozen = true
				bare.NoTree = ""
			}
			windows = append(windows, bare)
		}
	}
	return windows, nil
}

func (a *app) newWindow() *window {
	return &window{app: a, Window: platform.Window{App: a.name, PID: a.pid, BundleID: a.bundle, Instance: a.instance, Toolkit: a.toolkit()}}
}

func (a *app) windowWithoutTree(drawn windowserver.Window) *window {
	w := a.newWindow()
	w.ID = hexID(drawn.ID)
	w.Title = drawn.Title
	w.Rect = &drawn.Rect
	if title, seen := a.titles.Load(w.ID); seen {
		w.Title = title.(string)
	}
	w.NoTree = a.name + " publishes no accessibility tree for this window"
	return w
}

// windowLists are merged, as each leaves some windows out: those in the background, or on another Space.
var windowLists = []string{"AXWindows", "AXChildren", "AXMainWindow", "AXFocusedWindow"}

func (a *app) readRoot(ctx context.Context) (axapi.Values, error) {
	if err := a.checkRunning(); err != nil {
		return nil, err
	}
	return a.root.Read(ctx, append([]string{"AXMenuBar"}, windowLists...)...)
}

// windowCollector collects one app's windows.
type windowCollector struct {
	app     *app
	drawn   []windowserver.Window
	seen    axapi.Set
	windows []*window
}

func (a *app) windows(ctx context.Context, root axapi.Values, drawn []windowserver.Window) ([]*window, error) {
	s := windowCollector{app: a, drawn: drawn, seen: axapi.Set{}}
	for _, list := range windowLists {
		for _, element := range root.Elements(list) {
			if err := s.add(ctx, element, nil); err != nil {
				return nil, err
			}
		}
	}
	// A sheet blocks only its own window, and any other modal dialog the whole app. The frontmost comes first.
	dialog := slices.IndexFunc(s.windows, func(w *window) bool { return w.Modal && w.owner == nil })
	a.titles.Clear()
	for _, w := range s.windows {
		a.titles.Store(w.ID, w.Title)
		if dialog >= 0 && w.BlockedBy == nil && !w.isSheetOf(s.windows[dialog]) {
			w.BlockedBy = &s.windows[dialog].Window
		}
		if !w.Modal && (len(s.windows) == 1 || w.element.Is(root.Element("AXMainWindow"))) {
			w.menuBar = root.Element("AXMenuBar")
		}
	}
	slices.SortStableFunc(s.windows, func(x, y *window) int { return cmp.Or(len(x.ID)-len(y.ID), strings.Compare(x.ID, y.ID)) })
	return s.windows, nil
}

func (w *window) isSheetOf(other *window) bool {
	return w == other || w.owner != nil && w.owner.isSheetOf(other)
}

var windowAttributes = []string{
	"AXRole", "AXSubrole", "AXIdentifier", "AXTitle", "AXDescription", "AXModal", "AXMinimized", "AXPosition", "AXSize", "AXChildren",
	"AXDefaultButton", "AXCancelButton", "AXCloseButton",
}

func (s *windowCollector) add(ctx context.Context, element *axapi.Element, owner *window) error {
	if !s.seen.Add(element) {
		return nil
	}
	values, err := element.Read(ctx, windowAttributes...)
	role := values.Text("AXRole")
	if err != nil || role != "AXWindow" && role != "AXSheet" || isBadge(values) {
		return unlessGone(err)
	}
	w := s.app.newWindow()
	w.element = element
	w.owner = owner
	w.Title = cmp.Or(values.Text("AXTitle"), values.Text("AXDescription"))
	w.Modal = role == "AXSheet" || values.True("AXModal")
	w.Minimized = values.True("AXMinimized")
	w.Dialog = mayAsk(values)
	w.offersAnswer = offersAnswer(values)
	s.assignID(ctx, w, values)
	for _, drawn := range s.drawn {
		if drawn.OnScreen {
			w.onScreen = append(w.onScreen, drawn.ID)
		}
	}
	s.windows = append(s.windows, w)
	if owner != nil {
		owner.BlockedBy = &w.Window
	}
	for _, child := range values.Elements("AXChildren") {
		values, err := child.Read(ctx, "AXRole")
		if values.Text("AXRole") == "AXSheet" {
			err = s.add(ctx, child, w)
		}
		if err := unlessGone(err); err != nil {
			return err
		}
	}
	return nil
}

func unlessGone(err error) error {
	if errors.Is(err, axapi.InvalidElement) {
		return nil
	}
	return err
}

// assignID gives a window the window server's id, if it has one.
func (s *windowCollector) assignID(ctx context.Context, w *window, values axapi.Values) {
	id := w.element.WindowID(ctx)
	if w.owner != nil && hexID(id) == w.owner.ID {
		id = 0
	}
	if drawn, found := s.app.drawnAs(id, values, s.drawn); found {
		w.ID = hexID(drawn.ID)
		w.Rect = &drawn.Rect
		return
	}
	w.ID = fmt.Sprintf("%d-%08x", w.PID, crc32.ChecksumIEEE([]byte(cmp.Or(w.element.Token(), w.Title))))
}

// drawnAs returns the window with the id that the app reports, or else the only one with the same frame.
func (a *app) drawnAs(id uint32, values axapi.Values, own []windowserver.Window) (windowserver.Window, bool) {
	frame, _ := values.Frame()
	fits := func(w windowserver.Window) bool { return w.ID == id || id == 0 && w.Rect == frame.Rounded() }
	own = slices.DeleteFunc(slices.Clone(own), func(w windowserver.Window) bool { return !fits(w) })
	switch {
	case len(own) == 1:
		return own[0], true
	case len(own) == 0 && isPanel(values):
		return a.borrowedWindow(fits)
	}
	return windowserver.Window{}, false
}

// find asks only the app that owns the window.
func (b *backend) find(ctx context.Context, id string) (*window, error) {
	api, err := b.ready()
	if err != nil {
		return nil, err
	}
	drawn, err := b.screen.Windows()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(drawn, func(w windowserver.Window) bool {
		return hexID(w.ID) == id || strings.HasPrefix(id, strconv.Itoa(w.PID)+"-")
	})
	if at < 0 {
		return nil, noWindow(id)
	}
	named := drawn[at]
	a := b.appOf(api, named)
	if a.bundle == panelService {
		a, err = b.hostOfPanel(ctx, a, id)
		if err != nil {
			return nil, err
		}
	}
	root, err := a.readRoot(ctx)
	if err != nil {
		return nil, a.windowFailure(id, err)
	}
	windows, err := a.windows(ctx, root, slices.DeleteFunc(drawn, func(w windowserver.Window) bool { return w.PID != a.pid }))
	if err != nil {
		return nil, a.windowFailure(id, err)
	}
	windows = slices.DeleteFunc(windows, func(w *window) bool { return w.ID != id })
	switch {
	case len(windows) == 1:
		return windows[0], nil
	case len(windows) > 1:
		return nil, surface.Errorf(surface.AmbiguousTarget, "%d of %s's windows cannot be told apart", len(windows), a.name).Suggest("Move or resize one of them.")
	case hexID(named.ID) == id && named.OnScreen && named.PID == a.pid:
		return a.windowWithoutTree(named), nil
	}
	// Apps keep closed windows, so one that is off screen and has no element cannot be told from those.
	return nil, noWindow(id)
}

func noWindow(id string) error {
	return surface.Errorf(surface.SurfaceNotFound, "there is no window %q; it has closed, or is on another Space", "ax:"+id).
		Suggest("`action-tui surfaces` lists what is open.")
}

func (a *app) windowFailure(id string, err error) error {
	err = a.failure(err)
	if surface.CodeOf(err) == surface.StaleRef {
		return noWindow(id)
	}
	return err
}
