package input

import (
	"context"
	"image"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

// PostClick sends a left click at a point of the screen to the window itself, whatever covers it.
// The pointer and the focus stay where they are. Only X11 can do this, and only Qt is known to take it.
func (s *Session) PostClick(ctx context.Context, point image.Point) error {
	x, isX11 := s.link.(*xLink)
	if !isX11 {
		return surface.Errorf(surface.ActionNotSupported, "a click cannot be sent to a process here").With("check", "supported")
	}
	// A posting keyboard makes the app believe that it has the focus. Otherwise the click would make it ask for that.
	keyboard, err := x.Keyboard(true)
	if err != nil {
		// It may have got half way.
		keyboard.Close()
		return s.Fail(err)
	}
	defer keyboard.Close()
	if err := x.Settle(ctx); err != nil {
		return s.Fail(err)
	}
	s.sent = true
	if err := x.do(func() error { return x.postClick(point) }); err != nil {
		return s.Fail(err)
	}
	return s.Settle(ctx)
}

func (x *xLink) postClick(point image.Point) error {
	inner, err := xproto.TranslateCoordinates(x.Server, x.Root, x.target(), int16(point.X), int16(point.Y)).Reply()
	if err != nil {
		return err
	}
	event := func(kind byte, button xproto.Button, held uint16, away int16) {
		bytes := xproto.ButtonPressEvent{
			Detail: button, Root: x.Root, Event: x.target(), State: held, SameScreen: true,
			RootX: int16(point.X) + away, RootY: int16(point.Y), EventX: inner.DstX + away, EventY: inner.DstY,
		}.Bytes()
		bytes[0] = kind
		xproto.SendEvent(x.Server, false, x.target(), 0, string(bytes))
	}
	// The events carry no time, so only a movement keeps two clicks from counting as a double one.
	const farAway = -4000
	event(xproto.MotionNotify, 0, 0, farAway)
	event(xproto.ButtonPress, xproto.ButtonIndex1, 0, 0)
	event(xproto.ButtonRelease, xproto.ButtonIndex1, xproto.KeyButMaskButton1, 0)
	return nil
}
