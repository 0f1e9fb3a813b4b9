package atspi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const noTree = "the app publishes no accessibility tree; `action-tui doctor` shows how to switch one on"

const pollInterval = 20 * time.Millisecond

// window joins what X11 and the app say about one window. Either may be missing.
type window struct {
	platform.Window
	native *display.Window
	frame  *frame
	// siblings are the app's frames, this one included.
	siblings []ref
	// popups are those of them that are menus or tooltips.
	popups []frame
}

// nativeID is the id of a window that X11 lists. It holds while the app is frozen.
func nativeID(id display.WindowID) string { return strconv.FormatUint(uint64(id), 16) }

func (b *backend) Windows(ctx context.Context) ([]platform.Window, error) {
	apps, natives, err := b.listAppsAndWindows(ctx)
	if err != nil {
		return nil, err
	}
	var pids []int
	for _, native := range natives {
		pids = append(pids, native.PID)
	}
	for _, app := range apps {
		pids = append(pids, app.pid)
	}
	slices.Sort(pids)
	pids = slices.Compact(pids)
	byProcess := make([][]window, len(pids))
	var asking sync.WaitGroup
	for i, pid := range pids {
		asking.Go(func() { byProcess[i] = listProcess(ctx, pid, apps, natives) })
	}
	asking.Wait()
	all := slices.Concat(byProcess...)
	listed := make([]platform.Window, 0, len(all))
	for _, w := range all {
		// A sandbox hides the pid, so X11 and AT-SPI each report half of such a window.
		sandboxed := w.NoTree != "" && slices.ContainsFunc(all, func(other window) bool {
			return other.native == nil && other.Title == w.Title
		})
		if !sandboxed {
			listed = append(listed, w.Window)
		}
	}
	return listed, nil
}

// listAppsAndWindows lists the apps and the X11 windows without asking any app. Without X11 the second list is empty, and trees still work.
func (b *backend) listAppsAndWindows(ctx context.Context) ([]*app, []display.Window, error) {
	fromX11 := make(chan []display.Window, 1)
	go func() {
		natives, _ := b.screen.Windows(ctx)
		fromX11 <- natives
	}()
	desktop, err := b.connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	apps, err := desktop.registered(ctx)
	if err != nil {
		return nil, nil, err
	}
	natives := <-fromX11
	if err := ctx.Err(); err != nil {
		return nil, nil, surface.AsError(err)
	}
	return apps, natives, nil
}

func listProcess(ctx context.Context, pid int, apps []*app, natives []display.Window) []window {
	var frames []frame
	stopped := processInfo(pid).Stopped
	silent := false
	for _, app := range apps {
		if app.pid != pid {
			continue
		}
		var found []frame
		err := errNoReply
		if !stopped {
			found, err = app.frames(ctx, app.batch(listTimeout))
		}
		if err != nil && !errors.Is(err, errGone) {
			app.mu.Lock()
			found = app.lastFrames
			silent = true
			app.mu.Unlock()
		}
		frames = append(frames, found...)
	}
	windows := join(pid, natives, frames)
	if stopped || silent {
		for i := range windows {
			windows[i].Frozen = true
			windows[i].NoTree = ""
		}
	}
	return windows
}

// join returns the windows of one process.
func join(pid int, natives []display.Window, frames []frame) []window {
	natives = slices.DeleteFunc(slices.Clone(natives), func(w display.Window) bool { return w.PID != pid })
	paired := pair(natives, frames)
	var windows []window
	for i := range natives {
		w := window{native: &natives[i]}
		if paired[i] >= 0 {
			w.frame = &frames[paired[i]]
		}
		windows = append(windows, w)
	}
	for i, f := range frames {
		if !slices.Contains(paired, i) && !f.isPopup() && f.states.has(stateShowing|stateIconified) {
			windows = append(windows, window{frame: &frames[i]})
		}
	}
	instance := instanceOf(pid)
	for i := range windows {
		windows[i].describe(pid, instance)
	}
	// The newest modal dialog takes the input of the whole app.
	for top, dialog := range slices.Backward(windows) {
		if dialog.Modal {
			for i := range windows {
				if i != top {
					windows[i].BlockedBy = &dialog.Window
				}
			}
			break
		}
	}
	return windows
}

func (w *window) frameRef() ref {
	if w.frame == nil {
		return ref{}
	}
	return w.frame.ref
}

func (w *window) describe(pid int, instance string) {
	w.PID = pid
	w.Instance = instance
	w.NoTree = noTree
	if f := w.frame; f != nil {
		w.ID = f.id()
		w.App = f.appName
		w.Title = f.name
		w.Toolkit = f.toolkitName
		w.NoTree = ""
		w.Dialog = f.role == roleDialog || f.role == roleAlert || f.role == roleFileChooser
		w.Modal = f.states.has(stateModal)
		w.Minimized = f.states.has(stateIconified)
	}
	if n := w.native; n != nil {
		// X11 comes first so that names stay the same when the app freezes.
		w.ID = nativeID(n.ID)
		w.App = cmp.Or(n.App, w.App)
		w.Title = cmp.Or(n.Title, w.Title)
		w.Rect = &n.Rect
		w.Modal = w.Modal || n.Modal
		w.Minimized = n.Minimized
	}
}

// owners returns the process behind a window id, and its connections to the bus.
func owners(id string, apps []*app, natives []display.Window) (pid int, own []*app, err error) {
	owner, _, _ := strings.Cut(id, "-")
	if i := slices.IndexFunc(natives, func(w display.Window) bool { return nativeID(w.ID) == id }); i >= 0 {
		pid = natives[i].PID
	} else if i := slices.IndexFunc(apps, func(a *app) bool { return a.owner == ":"+owner }); i >= 0 {
		pid = apps[i].pid
	} else {
		return 0, nil, noWindow(id)
	}
	return pid, slices.DeleteFunc(apps, func(a *app) bool { return a.pid != pid }), nil
}

func noWindow(id string) *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "there is no window ax:%s", id).Suggest(listAgain)
}

// locate finds one window, and speaks to no app but its own.
func (b *backend) locate(ctx context.Context, id string) (window, error) {
	apps, natives, err := b.listAppsAndWindows(ctx)
	if err != nil {
		return window{}, err
	}
	pid, own, err := owners(id, apps, natives)
	if err != nil {
		return window{}, err
	}
	if processInfo(pid).Stopped {
		return window{}, frozen(pid)
	}
	var frames []frame
	for _, app := range own {
		if err := app.connect(ctx); err != nil {
			return window{}, app.failure(err)
		}
		found, err := app.frames(ctx, app.batch(readTimeout))
		if err != nil {
			return window{}, app.failure(err)
		}
		frames = append(frames, found...)
	}
	for _, w := range join(pid, natives, frames) {
		// A window that was listed before X11 had mapped it keeps its first id too.
		if w.ID == id || w.frame != nil && w.frame.id() == id {
			w.ID = id
			for _, f := range frames {
				w.siblings = append(w.siblings, f.ref)
				if f.isPopup() && f.ref != w.frameRef() {
					w.popups = append(w.popups, f)
				}
			}
			return w, nil
		}
	}
	return window{}, noWindow(id)
}

func (b *backend) Raise(ctx context.Context, id string) error {
	natives, _ := b.screen.Windows(ctx)
	i := slices.IndexFunc(natives, func(w display.Window) bool { return nativeID(w.ID) == id })
	if i < 0 {
		return surface.Errorf(surface.ActionNotSupported, "only windows that X11 lists can be focused").
			Suggest("Switch to the window yourself.")
	}
	if err := b.screen.Activate(ctx, natives[i].ID); err != nil {
		return surface.Errorf(surface.ActionFailed, "asking for the focus: %v", err).After(surface.Uncertain)
	}
	hasFocus := func() bool {
		// Window managers hand the focus on to a modal dialog of the same app.
		active, _ := b.screen.Active(ctx)
		return slices.ContainsFunc(natives, func(w display.Window) bool {
			return w.ID == active && (w.ID == natives[i].ID || w.Modal && w.PID == natives[i].PID)
		})
	}
	// The first pause lets the window manager raise a window that has the focus already.
	if wait.Sleep(ctx, pollInterval) && wait.Within(ctx, time.Second, pollInterval, hasFocus) {
		return nil
	}
	return surface.Errorf(surface.VerifyFailed, "the window manager did not move the focus").
		Suggest("Switch to the window yourself.").After(surface.Delivered)
}
