// Package input sends keys to a process, and works the real keyboard and pointer.
// A Session holds what platforms share: the lock, the checks, and putting
// everything back. X11 is the Driver here, and package quartz has macOS's.
package input

import (
	"context"
	"errors"
	"image"

	"github.com/action-tui/action/surface"
)

// Window is a top-level window: an X11 id or a CGWindowID, and its process.
type Window struct {
	ID  uint32
	PID int
}

// Driver is one window system's input. Making one does no I/O.
type Driver interface {
	// Posts reports whether apps of a toolkit take keys that are sent to their process.
	Posts(toolkit string) bool
	// Real says why the real keyboard and pointer cannot be used, or is nil.
	Real() error
	// Editing returns the platform's keys for getting about a text field.
	Editing() Editing
	// Open returns a link for one action on the window.
	Open(ctx context.Context, window Window) (Link, error)
}

// Editing holds the keys whose meaning differs between platforms.
type Editing struct {
	SelectAll, LineEnd, TextEnd surface.Key
}

// Hit is what a click at some point would reach.
type Hit int

// The hits. A window that lets clicks through is never one.
const (
	OnOther Hit = iota
	OnWindow
	// OnMenu is an open menu or list of the window's app.
	OnMenu
	// OnSibling is another window of the app, which may be a sheet of this one.
	OnSibling
)

// Link reaches one window. One goroutine uses it.
type Link interface {
	// TryLock takes the lock that every process shares, until Close.
	TryLock() (bool, error)
	// Held reports whether the person is holding a key or a button.
	Held() (bool, error)
	// Front returns the window that has the focus, or the zero Window.
	Front() (Window, error)
	// Focused reports whether real keys would reach the window now.
	Focused() (bool, error)
	// MenuOpen reports whether the window's app shows a menu.
	MenuOpen() (bool, error)
	// FreeKeyboard makes the app's open menus let go of the keyboard, and reports whether
	// they held it. That closes them, except in GTK 4.
	FreeKeyboard() (bool, error)
	// Keyboard returns the real keyboard, or one that posts to the process.
	Keyboard(posted bool) (Keyboard, error)

	Pointer() (image.Point, error)
	At(point image.Point) (Hit, error)
	Move(point image.Point) error
	// Button presses or releases where the pointer is. Count is 2 for the second click of a pair.
	Button(button surface.Button, down bool, count int) error
	// Wheel turns one notch.
	Wheel(direction surface.Direction) error

	// Settle returns once the app has processed what was sent, as far as that can be told.
	Settle(ctx context.Context) error
	Close()
}

// Keyboard leaves no key down between calls. The real one sends nothing, and
// fails with ErrFocusLost or ErrHeld, when keys would not arrive as they are meant.
type Keyboard interface {
	// Check refuses a key that cannot be sent.
	Check(key surface.Key) error
	Press(ctx context.Context, key surface.Key) error
	// Type sends the start of a text without control characters, and says how much that was.
	Type(ctx context.Context, text []rune) (int, error)
	// Close undoes any change to the keyboard. The app has settled by then.
	Close()
}

// The reasons for which a Keyboard holds back.
var (
	ErrFocusLost = errors.New("the focus left the target")
	ErrHeld      = errors.New("a key or a button is being held down")
)
