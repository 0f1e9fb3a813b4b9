package input

import (
	"context"
	"image"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

func (x *xLink) Front() (Window, error) {
	return ask(x, func() (Window, error) {
		active := x.ActiveWindow()
		if active == 0 {
			return Window{}, nil
		}
		return Window{ID: uint32(active), PID: x.PID(active)}, nil
	})
}

// Focused also looks for a grab, which takes the keys without moving the focus.
func (x *xLink) Focused() (bool, error) {
	return ask(x, func() (bool, error) {
		if !x.hasFocus() {
			return false, nil
		}
		return !x.isGrabbed() || x.menuOpen(), nil
	})
}

// isGrabbed tries to grab the keyboard for a window that is not shown. That always fails, so it disturbs
// nobody, and the reason that the server gives shows whether another client has a grab.
func (x *xLink) isGrabbed() bool {
	reply, err := xproto.GrabKeyboard(x.Server, false, x.own, xproto.TimeCurrentTime, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	return err != nil || reply.Status == xproto.GrabStatusAlreadyGrabbed
}

// hasFocus reads the server's own focus, because the window manager's active window lags behind it.
func (x *xLink) hasFocus() bool {
	focus, err := xproto.GetInputFocus(x.Server).Reply()
	if err != nil {
		return false
	}
	for window := focus.Focus; window != x.target(); {
		tree, err := xproto.QueryTree(x.Server, window).Reply()
		if err != nil || tree.Parent == xproto.WindowNone {
			return false
		}
		window = tree.Parent
	}
	return true
}

// At follows the server's own choice of window, which leaves out any with an empty input shape.
func (x *xLink) At(point image.Point) (Hit, error) {
	return ask(x, func() (Hit, error) {
		if !point.In(image.Rect(0, 0, int(x.Screen.WidthInPixels), int(x.Screen.HeightInPixels))) {
			return OnOther, nil
		}
		for window := x.Root; window != x.target(); {
			inner, err := xproto.TranslateCoordinates(x.Server, x.Root, window, int16(point.X), int16(point.Y)).Reply()
			switch {
			case err != nil || inner.Child == xproto.WindowNone:
				return OnOther, nil
			case window == x.Root && x.isMenu(inner.Child):
				return OnMenu, nil
			}
			window = inner.Child
		}
		return OnWindow, nil
	})
}

// Settle sends the window manager's ping, which an app answers in turn with its other events.
// It does so twice, since Qt answers before it has acted on the events that it read with the ping.
func (x *xLink) Settle(ctx context.Context) error {
	if listed, err := x.answersPings(); err != nil {
		return err
	} else if !listed {
		return x.waitUntilIdle(ctx)
	}
	if err := x.ping(ctx); err != nil {
		return err
	}
	return x.ping(ctx)
}

func (x *xLink) answersPings() (bool, error) {
	return ask(x, func() (bool, error) {
		return x.Property(x.target(), x.Atoms.Protocols).HasAny(x.Atoms.Ping), nil
	})
}

func (x *xLink) ping(ctx context.Context) error {
	ping := uint32(x.Atoms.Ping)
	x.pings++
	message := xproto.ClientMessageEvent{
		Format: 32, Window: x.target(), Type: x.Atoms.Protocols,
		Data: xproto.ClientMessageDataUnionData32New([]uint32{ping, x.pings, x.window.ID, 0, 0}),
	}
	_ = x.do(func() error { return x.post(0, message.Bytes()) })
	for {
		select {
		case stamp := <-x.pongs:
			if stamp == x.pings {
				return nil
			}
		case <-ctx.Done():
			return surface.AsError(ctx.Err())
		case <-time.After(50 * time.Millisecond):
			// The input may have closed the window.
			if listed, err := x.answersPings(); !listed {
				return err
			}
		}
	}
}

func (x *xLink) post(mask uint32, event []byte) error {
	return xproto.SendEventChecked(x.Server, false, x.target(), mask, string(event)).Check()
}

// waitUntilIdle is Settle for apps that answer no ping, such as xterm.
// An app whose process is asleep after several round trips to the server has read its events.
func (x *xLink) waitUntilIdle(ctx context.Context) error {
	const looks, busyLimit = 4, 500 * time.Millisecond
	asleep := 0
	_, err := waitFor(ctx, busyLimit, func() (bool, error) {
		if err := x.do(func() error { _, err := xproto.GetInputFocus(x.Server).Reply(); return err }); err != nil {
			return false, err
		}
		app, _ := process.Find(x.window.PID)
		asleep++
		if app.Working {
			asleep = 0
		}
		return asleep >= looks, nil
	})
	return err
}
