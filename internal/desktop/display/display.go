// Package display asks X11 which windows exist, where they are and which has the focus,
// and photographs windows on X11 and macOS.
package display

import (
	"github.com/action-tui/action/surface"
)

// WindowID is the window system's number for a window. Zero is no window.
type WindowID uint32

// Window is a top-level window. The window system answers for it, so all of
// this is known while its app is frozen.
type Window struct {
	ID    WindowID
	App   string
	Title string
	// PID is zero when the window does not say who owns it.
	PID int
	// Rect is in screen pixels, without the window manager's frame or any shadow.
	Rect      surface.Rect
	Modal     bool
	Minimized bool
}
