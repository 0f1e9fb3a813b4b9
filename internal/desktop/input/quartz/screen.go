package quartz

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/sys/wait"
)

// onScreen lists windows from the front back. A file panel counts as its app's, whoever draws it.
func (l *link) onScreen() ([]windowserver.Window, error) {
	windows, err := l.screen.OnScreen()
	if hosts, ok := l.focus.(Hosts); ok {
		for i := range windows {
			windows[i].PID = hosts.HostOf(windows[i].PID)
		}
	}
	return windows, err
}

func (d *Driver) drawerOf(window input.Window) int {
	windows, _ := d.screen.OnScreen()
	if at := slices.IndexFunc(windows, func(w windowserver.Window) bool { return w.ID == window.ID }); at >= 0 {
		return windows[at].PID
	}
	return window.PID
}

func (l *link) Front() (input.Window, error) {
	front, _, err := l.frontAndWindows()
	return front, err
}

// frontAndWindows returns the window that has the keys, and every window from the front back.
func (l *link) frontAndWindows() (front input.Window, windows []windowserver.Window, err error) {
	owner, err := l.focus.FocusOwner(context.Background())
	if err != nil {
		return front, nil, err
	}
	id, _ := strconv.ParseUint(strings.TrimPrefix(owner, "ax:"), 16, 32)
	windows, err = l.onScreen()
	if at := slices.IndexFunc(windows, func(w windowserver.Window) bool { return w.ID == uint32(id) }); at >= 0 {
		front = input.Window{ID: windows[at].ID, PID: windows[at].PID}
	}
	return front, windows, err
}

// Focused also accepts the app's topmost window, since an app may name a sheet's owner as its focused one.
func (l *link) Focused() (bool, error) {
	front, windows, err := l.frontAndWindows()
	if err != nil || front.PID != l.window.PID {
		return false, err
	}
	// Another app's open menu takes the keys without moving the focus.
	if slices.ContainsFunc(windows, func(w windowserver.Window) bool {
		return w.Layer == windowserver.MenuLayer && w.PID != front.PID && w.IsSizeable()
	}) {
		return false, nil
	}
	top := slices.IndexFunc(windows, func(w windowserver.Window) bool {
		return w.PID == front.PID && w.Layer < windowserver.DockLayer && w.IsSizeable()
	})
	return front.ID == l.window.ID || top >= 0 && windows[top].ID == l.window.ID, nil
}

func (l *link) MenuOpen() (bool, error) {
	windows, err := l.onScreen()
	return slices.ContainsFunc(windows, l.isMenu), err
}

// FreeKeyboard closes the menu with Escape, as it holds the keyboard for as long as it is open.
// It leaves alone one that is older than the link, and one that is fading, whose window would get the key.
func (l *link) FreeKeyboard() (bool, error) {
	const fade = 500 * time.Millisecond
	if l.hadMenu {
		return false, nil
	}
	var open bool
	var err error
	wait.Within(context.Background(), fade, settlePause, func() bool {
		open, err = l.MenuOpen()
		return !open
	})
	if !open {
		return false, err
	}
	posted := &keyboard{link: l, posted: true}
	return true, posted.sendKey(stroke{code: namedCodes["escape"]})
}

func (l *link) isMenu(w windowserver.Window) bool {
	return w.PID == l.window.PID && w.Layer == windowserver.MenuLayer
}

func (l *link) At(point image.Point) (input.Hit, error) {
	if err := l.screen.Unlocked(); err != nil {
		return input.OnOther, err
	}
	displays, err := l.screen.Displays()
	shownOn := slices.IndexFunc(displays, func(d windowserver.Display) bool { return point.In(d.Rect.Bounds()) })
	if shownOn < 0 {
		return input.OnOther, err
	}
	windows, err := l.onScreen()
	for _, w := range windows {
		switch {
		case !point.In(w.Rect.Bounds()), w.Layer >= windowserver.OverlayLayer:
		case w.ID == l.window.ID:
			return input.OnWindow, nil
		case l.isMenu(w):
			return input.OnMenu, nil
		case w.PID == l.window.PID:
			return input.OnSibling, nil
		case w.Layer >= windowserver.DockLayer && displays[shownOn].Rect.Bounds().In(w.Rect.Bounds()) && l.events.ownerAt(pointOf(point)) != w.PID:
			// The Dock's window is a clear sheet over the whole display, and takes clicks only where it draws.
		default:
			return input.OnOther, nil
		}
	}
	return input.OnOther, err
}
