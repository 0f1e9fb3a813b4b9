// Package overlay draws on top of every window, and takes neither clicks nor the focus.
//
// A Client starts a child process that runs Serve, and feeds it over a pipe. So a
// crash in a window system cannot take the caller down, and nothing outlasts the
// caller. All drawing is done here: a Screen only has to show an image.
package overlay

import (
	"image"
	"time"

	"github.com/action-tui/action/surface"
)

// Mark is a target to outline. Its rectangles are in screen coordinates.
type Mark struct {
	// Window is an X11 window id or a CGWindowID, and Frame is where it was when Rect was read.
	Window uint64
	Frame  image.Rectangle
	Rect   image.Rectangle
	// Estimated makes the outline dashed.
	Estimated bool
}

// Caption names an action. Its Name and Surface are untrusted text.
type Caption struct {
	Verb    surface.Verb
	Role    surface.Role
	Name    string
	Surface string
}

// Warning is a banner that counts down to an action.
type Warning struct {
	Caption
	Risk      surface.Risk
	Countdown time.Duration
	// Mark is nil when the target's place is unknown.
	Mark *Mark
}

// Card shows, in a corner, what happens to a target in the background.
type Card struct {
	Caption
	// Picture may be nil. Target is the part of it to ring, if any.
	Picture *image.RGBA
	Target  image.Rectangle
	// Delivery is empty while the action is under way.
	Delivery surface.Delivery
	Failed   bool
}

// CardLinger is how long a card stays once its action has ended.
const CardLinger = 1500 * time.Millisecond

// Layer is one of the overlay's windows.
type Layer int

// The layers.
const (
	OutlineLayer Layer = iota
	CardLayer
	BannerLayer
	LayerCount
)

// Monitor is one part of the screen.
type Monitor struct {
	// Rect is all of it, and Usable leaves out panels and the menu bar.
	Rect, Usable image.Rectangle
	// Scale is pixels to a screen coordinate: 2 on a Retina display.
	Scale float64
	// Zoom is screen coordinates to a point: 2 on X11 at 192 dots per inch.
	Zoom float64
}

// Stacking is where a window is now, and what lies over it.
type Stacking struct {
	// Rect is empty for a window that is closed, minimized or on another workspace.
	Rect   image.Rectangle
	Covers []image.Rectangle
}

// Screen is a window system. Serve calls it from one goroutine, and ends at its first error.
type Screen interface {
	// Monitors returns at least one, and where the pointer is.
	Monitors() (monitors []Monitor, pointer image.Point, err error)
	Stacking(window uint64) (Stacking, error)
	// Show puts an image, which starts at (0, 0), over everything else.
	Show(layer Layer, pixels *image.RGBA, at image.Rectangle) error
	Hide(layer Layer) error
	// Flush returns once the window system has everything that was shown and hidden.
	Flush() error
	// SeesKeys is false where EscapeDown would miss keys typed into other windows.
	SeesKeys() bool
	// EscapeDown reads the key's state, and grabs nothing.
	EscapeDown() (bool, error)
	Close()
}

// request is one line from the client, and gets one reply.
type request struct {
	// Outline replaces the outline and gives it the Serial. A Serial alone removes the outline that has it.
	Outline *Mark    `json:",omitempty"`
	Serial  uint64   `json:",omitempty"`
	Warning *Warning `json:",omitempty"`
	Card    *Card    `json:",omitempty"`
	Test    bool     `json:",omitempty"`
}

// reply is also the child's first line, once it has opened the screen or failed to.
type reply struct {
	Failure   *surface.Error `json:",omitempty"`
	Cancelled bool           `json:",omitempty"`
	Report    string         `json:",omitempty"`
}
