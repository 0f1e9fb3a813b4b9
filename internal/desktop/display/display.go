// Package display talks to the window system: which windows exist, where they
// are and which has the focus. X11 is the implementation here.
package display

import (
	"context"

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

// Display is a connection to a window system. It connects on first use, and
// again after the server has gone away. Methods may be called concurrently.
type Display interface {
	// Windows lists the windows that a person would switch between, oldest first.
	Windows(ctx context.Context) ([]Window, error)
	// Active returns the window that has the keyboard focus.
	Active(ctx context.Context) (WindowID, error)
	// Activate raises a window and asks for the focus to go to it.
	Activate(ctx context.Context, id WindowID) error
	Close() error
}
