// Package driver is the contract between the page adapter and a way of reaching
// a browser. A driver moves bytes and real input. What a page means, and
// whether an action is safe, is decided once, in the page script and the adapter.
package driver

import (
	"context"
	"crypto/rand"
	"os/exec"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// Driver is one running browser. Its methods may be called concurrently, return
// soon after their context ends, and fail with a *surface.Error:
//
//   - SurfaceNotFound for a tab that is gone.
//   - DialogOpen, from DialogError, while a tab shows a dialog. A call that is
//     under way when one opens returns at once, as Delivered.
//   - PermDenied, from SignInNeeded, for a call on a page that waits for a sign-in.
//   - StaleRef when the document went away: NotDelivered if it had before the call, Delivered if during it.
//   - ActionNotSupported for what this browser cannot do. The adapter then makes do with the script.
type Driver interface {
	Tabs(ctx context.Context) ([]Tab, error)
	// Tab returns one tab, after waiting up to settle for it to load. A dialog ends the wait.
	Tab(ctx context.Context, tab string, settle time.Duration) (Tab, error)
	// Open makes an empty tab, and takes no focus.
	Open(ctx context.Context) (tab string, err error)
	// Navigate returns once the new document has begun to arrive, or a dialog has opened.
	Navigate(ctx context.Context, tab, url string) error
	Close(ctx context.Context, tab string) error
	// Activate brings a tab to the front, with the focus.
	Activate(ctx context.Context, tab string) error
	// AnswerDialog with a nil text leaves a prompt the answer that the page has suggested.
	AnswerDialog(ctx context.Context, tab string, accept bool, text *string) error

	// Call runs a method of page.Script in a frame, out of the page's own reach if it can.
	Call(ctx context.Context, at Frame, method, json string) (string, error)
	// FrameOf returns the id of the frame inside an element.
	FrameOf(ctx context.Context, element Element) (string, error)
	SetFiles(ctx context.Context, element Element, paths []string) error
	// SendPointer sends real pointer events. It sends none, and is ActionNotSupported, if they would take the focus unasked.
	SendPointer(ctx context.Context, tab string, events []PointerEvent) error
	// SendKeys sends real key presses to whatever has the page's focus.
	SendKeys(ctx context.Context, tab string, strokes []Stroke) error
	// Screenshot returns a PNG of a region, in CSS pixels from the document's top left.
	Screenshot(ctx context.Context, tab string, region surface.Rect) ([]byte, error)
}

// LoadTimeout is how long to wait for the images and frames of a document that is parsed. Some never finish.
const LoadTimeout = 1500 * time.Millisecond

// Tab is a page at the top level.
type Tab struct {
	// ID is short, has only letters and digits, and is never used again.
	ID         string
	URL, Title string
	// App is the browser's name, and PID its process.
	App string
	PID int
	// Opener is the tab that opened this one, if any.
	Opener   string
	Headless bool
	// TakesFocus is set when the browser takes the focus for a press on its selected tab, and for the tab that a link opens.
	TakesFocus bool
	// RealDrops is set when SendPointer can drag and drop.
	RealDrops bool
	// ClosesDialogs is set when the browser answers each dialog by itself, and reports none.
	ClosesDialogs bool
	// StaysBehind is set when Activate selects the tab, but leaves its window to be raised.
	StaysBehind      bool
	Loading, Crashed bool
	Dialog           *surface.Dialog
	// LoadError says why the tab shows the browser's error page. Navigate may have returned before that was known.
	LoadError string
	// SignIn is set while the server's request for a name and a password is unanswered.
	SignIn bool
	// LastEntry is the highest number in the tab's journal, and Errors sums up that journal's current errors, if any.
	LastEntry int
	Errors    *surface.PageErrors
	// Host and Session are set by the host. Host is its key, and Session is who opened the tab, if Action did.
	Host, Session string
	// HasSecrets is set by the host while it remembers a password that was entered in the tab.
	HasSecrets bool
	// TitleIsConcealed is set if it has taken one out of Title.
	TitleIsConcealed bool
}

// Frame is a document in a tab. An empty ID is the top one.
type Frame struct{ Tab, ID string }

// Element is what the script's method "element" returns for this JSON.
type Element struct {
	Frame
	JSON string
}

// PointerEvent is in the top viewport's CSS pixels.
type PointerEvent struct {
	page.Point
	// Press and Release are both false for a move.
	Press, Release bool
	// Adding holds the key that adds to a selection: Ctrl, or on a Mac Command.
	Adding bool
	// MayTakeFocus is read from the first event, and holds for all of them.
	MayTakeFocus bool
	// BeforePress marks a move that a press will follow, and that need not arrive any sooner than the press.
	BeforePress bool
	// Rest is how long the pointer stays still before this event.
	Rest time.Duration
	// Count is 2 for the second click of a double.
	Count int
}

// Engine starts a kind of browser, inside a host process.
type Engine interface {
	// Name is what --engine takes.
	Name() string
	Start(ctx context.Context, launch Launch) (Browser, error)
	Diagnose(ctx context.Context) surface.Finding
}

// SignInEngine can also be started for the person alone. Some sites refuse a sign-in from a browser that is driven.
type SignInEngine interface {
	SignIn(launch Launch, url string) (*exec.Cmd, error)
}

// Launch says how to start a browser.
type Launch struct {
	// Profile is a folder that Action owns.
	Profile  string
	Headless bool
	// Program is action-tui, for what the browser starts in turn, and Sockets is where that listens.
	Program, Sockets string
	// Osascript replaces the system's program.
	Osascript string `json:",omitempty"`
	// Service is for an engine that joins a browser which is running already.
	Service Service `json:",omitzero"`
}

// Service is a browser that is reached over HTTP.
type Service struct {
	// Address is a host and a port.
	Address, Session string
	// Key is a secret. It reaches the host on its standard input, and is never stored.
	Key string
}

// Browser is a Driver that can end.
type Browser interface {
	Driver
	// Ended is closed when the browser has gone.
	Ended() <-chan struct{}
	// Quit ends a browser that Action started, and waits for that.
	Quit()
}

// NewTabID returns a value for Tab.ID.
func NewTabID() string { return strings.ToLower(rand.Text()[:5]) }
