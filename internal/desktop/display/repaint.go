package display

import (
	"context"
	"image"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/composite"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/xconn"
	"github.com/action-tui/action/surface"
)

const (
	// paintStartTimeout is how long an app has to start painting what was covered.
	paintStartTimeout = 3 * time.Second
	// It has finished once it paints nothing for paintQuiet. An app that animates is cut off after paintLimit.
	paintQuiet = 60 * time.Millisecond
	paintLimit = 500 * time.Millisecond
)

// eventStream hands over a connection's events until stop, and discards them after it.
type eventStream struct {
	next <-chan xgb.Event
	stop func()
}

func (c *xConn) listen() eventStream {
	next := make(chan xgb.Event)
	stopped := make(chan struct{})
	go func() {
		defer close(next)
		for event := range c.Events {
			select {
			case next <- event:
			case <-stopped:
			}
		}
	}()
	return eventStream{next: next, stop: func() { close(stopped) }}
}

// redirect moves the window to an off-screen buffer, and returns once all of it is painted there.
func (c *xConn) redirect(ctx context.Context, id xproto.Window, events eventStream) error {
	for _, extension := range []string{"Composite", "DAMAGE"} {
		if !c.Enable(extension) {
			return surface.Errorf(surface.PlatformNotSupported, "the X server lacks the %s extension, which capture needs", extension).
				Suggest("Start it with `+extension %s`.", extension)
		}
	}
	composite.QueryVersion(c.Server, 0, 4)
	damage.QueryVersion(c.Server, 1, 1)
	origins := map[xproto.Window]image.Point{}
	for _, member := range c.subtree(id) {
		if at, err := xproto.TranslateCoordinates(c.Server, member, id, 0, 0).Reply(); err == nil && at != nil {
			origins[member] = image.Pt(int(at.DstX), int(at.DstY))
			xproto.ChangeWindowAttributes(c.Server, member, xproto.CwEventMask, []uint32{xproto.EventMaskExposure})
		}
	}
	watch, damageErr := damage.NewDamageId(c.Server)
	marker, markerErr := xproto.NewWindowId(c.Server)
	if damageErr != nil || markerErr != nil {
		return windowClosed()
	}
	damage.Create(c.Server, watch, xproto.Drawable(id), damage.ReportLevelRawRectangles)
	if composite.RedirectWindowChecked(c.Server, id, composite.RedirectAutomatic).Check() != nil {
		return windowClosed()
	}
	// An event to a window of our own, never shown, marks the end of the exposures.
	xproto.CreateWindow(c.Server, 0, marker, c.Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwOverrideRedirect, []uint32{1})
	mark := xproto.ClientMessageEvent{Format: 32, Window: marker, Data: xproto.ClientMessageDataUnionData32New(make([]uint32, 5))}
	xproto.SendEvent(c.Server, false, marker, 0, string(mark.Bytes()))
	return waitForPaint(ctx, events.next, origins)
}

// waitForPaint returns at once if nothing was covered. The server clears an area
// before it reports the exposure, so only damage after that is the app's painting.
func waitForPaint(ctx context.Context, events <-chan xgb.Event, origins map[xproto.Window]image.Point) error {
	var exposed image.Rectangle
	var marked, painted bool
	var settled <-chan time.Time
	deadline := time.NewTimer(paintStartTimeout)
	defer deadline.Stop()
	for !marked || !exposed.Empty() {
		select {
		case event, open := <-events:
			switch event := event.(type) {
			case xproto.ExposeEvent:
				area := image.Rect(0, 0, int(event.Width), int(event.Height)).Add(image.Pt(int(event.X), int(event.Y)))
				exposed = exposed.Union(area.Add(origins[event.Window]))
				painted = false
				settled = nil
			case xproto.ClientMessageEvent:
				marked = true
			case xconn.ExtensionEvent:
				a := damage.NotifyEventNew(event).(damage.NotifyEvent).Area
				if exposed.Overlaps(image.Rect(0, 0, int(a.Width), int(a.Height)).Add(image.Pt(int(a.X), int(a.Y)))) {
					if !painted {
						deadline.Reset(paintLimit)
					}
					painted = true
					settled = time.After(paintQuiet)
				}
			}
			if !open {
				return windowClosed()
			}
		case <-settled:
			return nil
		case <-deadline.C:
			if painted {
				return nil
			}
			return surface.Errorf(surface.AppUnresponsive, "the window is covered, and its app did not paint the covered part").
				Suggest("Uncover the window, or wait until the app responds.")
		case <-ctx.Done():
			return surface.AsError(ctx.Err())
		}
	}
	return nil
}
