package display

import (
	"context"
	"image"
	"sync"
	"time"

	"github.com/jezek/xgb/composite"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/xconn"
	"github.com/action-tui/action/surface"
)

// keepFor keeps a window redirected after a picture, so that a series costs its app one repaint.
const keepFor = 2 * time.Second

// X11Camera photographs X11 windows. The server keeps no pixels for what is covered, so the camera
// redirects the window to an off-screen buffer with Composite, and waits for the app to paint the rest.
// Nothing changes on screen.
//
// Each picture has a connection of its own, and closing that undoes the redirection.
type X11Camera struct {
	screen *X11
	// busy is a lock for one picture at a time. A second would find the window redirected, and not wait for the paint.
	busy chan struct{}

	mu      sync.Mutex
	holding *xConn
	release *time.Timer
}

// NewX11Camera returns a camera that owns the display. It does no I/O.
func NewX11Camera(screen *X11) *X11Camera {
	return &X11Camera{screen: screen, busy: make(chan struct{}, 1)}
}

// Close lets go of the last window, and closes the display.
func (x *X11Camera) Close() error {
	x.hold(nil)
	return x.screen.Close()
}

// hold keeps a connection, and so its redirection, for a while in place of the last one.
func (x *X11Camera) hold(next *xConn) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.holding != nil && x.release.Stop() {
		go x.holding.Close()
	}
	x.holding = next
	if next != nil {
		x.release = time.AfterFunc(keepFor, next.Close)
	}
}

// Photograph implements surface.Camera.
func (x *X11Camera) Photograph(ctx context.Context, window surface.NativeWindow) (surface.Picture, error) {
	if x.screen.name == "" {
		return surface.Picture{}, noDisplay(ctx, xconn.ErrNoDisplay)
	}
	select {
	case x.busy <- struct{}{}:
	case <-ctx.Done():
		return surface.Picture{}, surface.AsError(ctx.Err())
	}
	var picture surface.Picture
	done := make(chan error, 1)
	// xgb has no deadlines.
	go func() {
		defer func() { <-x.busy }()
		c, err := connectX(x.screen.name)
		if err != nil {
			done <- noDisplay(ctx, err)
			return
		}
		picture, err = c.photograph(ctx, xproto.Window(window.ID))
		if err == nil {
			x.hold(c)
		} else {
			c.Close()
		}
		done <- err
	}()
	select {
	case err := <-done:
		return picture, err
	case <-ctx.Done():
		return surface.Picture{}, surface.AsError(ctx.Err())
	}
}

func (c *xConn) photograph(ctx context.Context, id xproto.Window) (surface.Picture, error) {
	events := c.listen()
	defer events.stop()
	if _, err := c.rectOf(id); err != nil {
		return surface.Picture{}, err
	}
	if !c.viewable(id) {
		return surface.Picture{}, surface.Refusef("visible", "the window is not on screen: it is minimized or on another workspace").
			Suggest("Bring it back, if only behind other windows.")
	}
	if err := c.redirect(ctx, id, events); err != nil {
		return surface.Picture{}, err
	}
	window, listed := c.describe(id)()
	whole, err := c.rectOf(id)
	if err != nil || !listed {
		return surface.Picture{}, windowClosed()
	}
	pixels, err := c.pixels(id, window.Rect.Bounds().Sub(whole.Bounds().Min))
	return surface.Picture{Image: pixels, Rect: window.Rect}, err
}

// pixels reads part of a redirected window, also where it hangs off the screen.
func (c *xConn) pixels(id xproto.Window, part image.Rectangle) (*image.RGBA, error) {
	unstable := surface.Refusef(surface.StableCheck, "the window changed while its picture was taken").Suggest("Try again once it has settled.")
	pixmap, err := xproto.NewPixmapId(c.Server)
	if err != nil || composite.NameWindowPixmapChecked(c.Server, id, pixmap).Check() != nil {
		return nil, unstable
	}
	attributes, attributesErr := xproto.GetWindowAttributes(c.Server, id).Reply()
	geometry, geometryErr := xproto.GetGeometry(c.Server, xproto.Drawable(id)).Reply()
	if attributesErr != nil || geometryErr != nil || attributes == nil || geometry == nil || part.Empty() {
		return nil, unstable
	}
	at := part.Min.Add(image.Pt(int(geometry.BorderWidth), int(geometry.BorderWidth)))
	reply, err := xproto.GetImage(c.Server, xproto.ImageFormatZPixmap, xproto.Drawable(pixmap),
		int16(at.X), int16(at.Y), uint16(part.Dx()), uint16(part.Dy()), ^uint32(0)).Reply()
	if err != nil || reply == nil {
		return nil, unstable
	}
	format, ok := c.PixelFormat(attributes.Visual, reply.Depth)
	if !ok {
		return nil, surface.Errorf(surface.PlatformNotSupported, "the window has a palette of colours, at depth %d", reply.Depth).
			Suggest("Run the X server at depth 16 or more.")
	}
	return format.Decode(reply.Data, part.Size()), nil
}
