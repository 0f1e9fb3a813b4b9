package surface

import (
	"context"
	"image"
)

// Placer is an adapter that knows where its nodes are on the screen, which makes
// them capturable. A node that is not on screen is NotActionable, by the check "visible".
type Placer interface {
	Place(ctx context.Context, observation *Observation, node *Node) (Placement, error)
}

// PagePlacer is a Placer whose surfaces go on beyond their windows.
type PagePlacer interface {
	// PlacePage places the whole document, with a Camera for it.
	PlacePage(ctx context.Context, observation *Observation) (Placement, error)
}

// Placement says where a node is.
type Placement struct {
	Window NativeWindow
	// Rect is the part of the node that shows, in screen coordinates.
	Rect Rect
	// Measured is false when Rect rests on a default that the person may have changed.
	Measured bool
	// Basis says what Rect was worked out from.
	Basis string
	// Hint is the frame in which the node is best understood.
	Hint Framing
	// Camera, when set, takes the pictures in place of the window system's, and they show Region.
	// Window then has an ID only if the node is on the screen.
	Camera Camera
	Region Rect
	// Truncated is set when Rect leaves out the end of a page that is too large for a picture.
	Truncated bool
	// Refine, when set, corrects the placement from a picture of the window.
	Refine func(Picture) (Placement, error)
}

// Framing is the room around a node in a picture.
type Framing struct {
	// Padding is added on every side, in screen coordinates.
	Padding int
	// Aspect is width over height, or zero for the node's own shape.
	Aspect float64
}

// NativeWindow is a top-level window as the window system knows it.
type NativeWindow struct {
	// ID is an X11 window id or a CGWindowID.
	ID    uint64
	PID   int
	Title string
	// Rect is in screen coordinates, which are pixels on X11 and points on macOS.
	Rect Rect
	// Scale is pixels to a screen coordinate, or zero when unknown.
	Scale float64
	// Hidden means minimized, or on another workspace.
	Hidden bool
	// Step and Base are set for a window that is resized in whole steps beyond a
	// base size, as a terminal is by its cells.
	Step, Base image.Point
	// Parts are the windows inside it, such as xterm's scrollbar.
	Parts []Rect
}

// WindowSystem finds the windows that processes own.
type WindowSystem interface {
	WindowsOf(ctx context.Context, pids []int) ([]NativeWindow, error)
}

// Camera photographs one window, covered or not, without raising it. It fails
// with an *Error. One that holds connections is also an io.Closer.
type Camera interface {
	Photograph(ctx context.Context, window NativeWindow) (Picture, error)
}

// Picture is an image of part of the screen.
type Picture struct {
	// Image starts at (0, 0).
	Image *image.RGBA
	// Rect is what the image shows, in screen coordinates.
	Rect Rect
}

// Scale returns the picture's pixels to a screen coordinate: 2 on a Retina display.
func (p Picture) Scale() float64 { return float64(p.Image.Rect.Dx()) / float64(p.Rect.W) }

// Bounds returns the rectangle in the image package's form.
func (r Rect) Bounds() image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.X, r.Y), Max: image.Pt(r.X+r.W, r.Y+r.H)}
}

// RectOf is the inverse of Bounds.
func RectOf(r image.Rectangle) Rect { return Rect{X: r.Min.X, Y: r.Min.Y, W: r.Dx(), H: r.Dy()} }
