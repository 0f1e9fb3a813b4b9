package display

import (
	"context"
	"image"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/composite"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

const (
	// firstPaint is how long an app has to start painting what was covered.
	firstPaint = 3 * time.Second
	// It has finished after this much quiet. One that animates is cut off at lastPaint.
	quiet     = 60 * time.Millisecond
	lastPaint = 500 * time.Millisecond
)

// xgb's own Init functions write to a table that every connection reads without
// a lock. Filling it before any connection exists lets enable leave it alone.
func init() {
	const firstExtensionEvent, lastExtensionEvent = 64, 127
	for number := firstExtensionEvent; number <= lastExtensionEvent; number++ {
		xgb.NewEventFuncs[number] = newExtensionEvent
	}
}

// extensionEvent is an event whose number depends on the server.
type extensionEvent []byte

func newExtensionEvent(data []byte) xgb.Event { return extensionEvent(data) }
func (e extensionEvent) Bytes() []byte        { return e }
func (extensionEvent) String() string         { return "extension event" }

func (c *xConn) enable(extension string) error {
	reply, err := xproto.QueryExtension(c.Conn, uint16(len(extension)), extension).Reply()
	if err != nil || reply == nil || !reply.Present {
		return surface.Errorf(surface.PlatformNotSupported, "the X server lacks the %s extension, which capture needs", extension).
			Suggest("Start it with `+extension %s`.", extension)
	}
	c.ExtLock.Lock()
	defer c.ExtLock.Unlock()
	c.Extensions[extension] = reply.MajorOpcode
	return nil
}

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
		for {
			event, err := c.WaitForEvent()
			if event == nil && err == nil {
				return
			}
			select {
			case next <- event:
			case <-stopped:
			}
		}
	}()
	return eventStream{next: next, stop: func() { close(stopped) }}
}

// redirect has the window drawn aside, and returns once all of it has been.
func (c *xConn) redirect(ctx context.Context, id xproto.Window, events eventStream) error {
	for _, extension := range []string{"Composite", "DAMAGE"} {
		if err := c.enable(extension); err != nil {
			return err
		}
	}
	composite.QueryVersion(c.Conn, 0, 4)
	damage.QueryVersion(c.Conn, 1, 1)
	origins := map[xproto.Window]image.Point{}
	for _, member := range c.family(id) {
		if at, err := xproto.TranslateCoordinates(c.Conn, member, id, 0, 0).Reply(); err == nil && at != nil {
			origins[member] = image.Pt(int(at.DstX), int(at.DstY))
			xproto.ChangeWindowAttributes(c.Conn, member, xproto.CwEventMask, []uint32{xproto.EventMaskExposure})
		}
	}
	watch, damageErr := damage.NewDamageId(c.Conn)
	marker, markerErr := xproto.NewWindowId(c.Conn)
	if damageErr != nil || markerErr != nil {
		return windowClosed()
	}
	damage.Create(c.Conn, watch, xproto.Drawable(id), damage.ReportLevelRawRectangles)
	if composite.RedirectWindowChecked(c.Conn, id, composite.RedirectAutomatic).Check() != nil {
		return windowClosed()
	}
	// An event to a window of our own, never shown, marks the end of the exposures.
	xproto.CreateWindow(c.Conn, 0, marker, c.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwOverrideRedirect, []uint32{1})
	mark := xproto.ClientMessageEvent{Format: 32, Window: marker, Data: xproto.ClientMessageDataUnionData32New(make([]uint32, 5))}
	xproto.SendEvent(c.Conn, false, marker, 0, string(mark.Bytes()))
	return awaitPaint(ctx, events.next, origins)
}

// awaitPaint returns at once if nothing was covered. The server clears an area
// before it reports the exposure, so only damage after that is the app's painting.
func awaitPaint(ctx context.Context, events <-chan xgb.Event, origins map[xproto.Window]image.Point) error {
	var exposed image.Rectangle
	var marked, painted bool
	var settled <-chan time.Time
	deadline := time.NewTimer(firstPaint)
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
			case extensionEvent:
				a := damage.NotifyEventNew(event).(damage.NotifyEvent).Area
				if exposed.Overlaps(image.Rect(0, 0, int(a.Width), int(a.Height)).Add(image.Pt(int(a.X), int(a.Y)))) {
					if !painted {
						deadline.Reset(lastPaint)
					}
					painted = true
					settled = time.After(quiet)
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
