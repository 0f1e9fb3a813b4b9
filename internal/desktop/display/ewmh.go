package display

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

var _ Display = (*X11)(nil)

// Windows implements Display. Without a window manager there are none.
func (x *X11) Windows(ctx context.Context) ([]Window, error) {
	return ask(ctx, x, func(c *xConn) ([]Window, error) {
		ids, err := c.property(c.root, c.atoms["_NET_CLIENT_LIST"]).numbers()
		if err != nil {
			return nil, err
		}
		replies := make([]func() (Window, bool), len(ids))
		for i, id := range ids {
			replies[i] = c.describe(xproto.Window(id))
		}
		windows := make([]Window, 0, len(ids))
		for _, reply := range replies {
			if window, ok := reply(); ok {
				windows = append(windows, window)
			}
		}
		return windows, nil
	})
}

// describe sends every request about a window. The returned function reads the
// replies, and reports false for a panel, a desktop or a window that has just closed.
func (c *xConn) describe(id xproto.Window) func() (Window, bool) {
	title := c.property(id, c.atoms["_NET_WM_NAME"])
	oldTitle := c.property(id, xproto.AtomWmName)
	class := c.property(id, xproto.AtomWmClass)
	pid := c.property(id, c.atoms["_NET_WM_PID"])
	state := c.property(id, c.atoms["_NET_WM_STATE"])
	kind := c.property(id, c.atoms["_NET_WM_WINDOW_TYPE"])
	shadow := c.property(id, c.atoms["_GTK_FRAME_EXTENTS"])
	geometry := xproto.GetGeometry(c.Conn, xproto.Drawable(id))
	origin := xproto.TranslateCoordinates(c.Conn, id, c.root, 0, 0)
	return func() (Window, bool) {
		size, sizeErr := geometry.Reply()
		at, originErr := origin.Reply()
		kinds, _ := kind.numbers()
		if sizeErr != nil || originErr != nil ||
			c.holds(kinds, "_NET_WM_WINDOW_TYPE_DOCK") || c.holds(kinds, "_NET_WM_WINDOW_TYPE_DESKTOP") {
			return Window{}, false
		}
		states, _ := state.numbers()
		window := Window{
			ID: WindowID(id), App: appName(class.text()), Title: cmp.Or(title.text(), oldTitle.text()),
			Rect:  surface.Rect{X: int(at.DstX), Y: int(at.DstY), W: int(size.Width), H: int(size.Height)},
			Modal: c.holds(states, "_NET_WM_STATE_MODAL"), Minimized: c.holds(states, "_NET_WM_STATE_HIDDEN"),
		}
		if pids, _ := pid.numbers(); len(pids) == 1 {
			window.PID = int(pids[0])
		}
		if sides, _ := shadow.numbers(); len(sides) == 4 {
			left := int(sides[0])
			right := int(sides[1])
			top := int(sides[2])
			bottom := int(sides[3])
			r := window.Rect
			window.Rect = surface.Rect{X: r.X + left, Y: r.Y + top, W: r.W - left - right, H: r.H - top - bottom}
		}
		return window, true
	}
}

func (c *xConn) holds(atoms []uint32, name string) bool {
	return slices.Contains(atoms, uint32(c.atoms[name]))
}

// appName reads WM_CLASS. The instance is the program's own name, except that
// Chromium adds its profile and Firefox puts the window's role there.
func appName(wmClass string) string {
	instance, class, _ := strings.Cut(strings.TrimSuffix(wmClass, "\x00"), "\x00")
	if instance == "" || instance == "Navigator" {
		return class
	}
	instance, _, _ = strings.Cut(instance, " (")
	return instance
}

// Active implements Display.
func (x *X11) Active(ctx context.Context) (WindowID, error) {
	return ask(ctx, x, func(c *xConn) (WindowID, error) {
		ids, err := c.property(c.root, c.atoms["_NET_ACTIVE_WINDOW"]).numbers()
		if len(ids) == 0 {
			return 0, cmp.Or(err, errors.New("the window manager does not publish the active window"))
		}
		return WindowID(ids[0]), nil
	})
}

// Activate implements Display.
func (x *X11) Activate(ctx context.Context, id WindowID) error {
	_, err := ask(ctx, x, func(c *xConn) (struct{}, error) {
		return struct{}{}, c.askManager(xproto.Window(id), "_NET_ACTIVE_WINDOW", xproto.TimeCurrentTime, 0)
	})
	return err
}

func (c *xConn) askManager(window xproto.Window, message string, first, second uint32) error {
	// Window managers trust a pager to speak for the person, and skip focus-stealing prevention.
	const fromPager = 2
	request := xproto.ClientMessageEvent{
		Format: 32, Window: window, Type: c.atoms[message],
		Data: xproto.ClientMessageDataUnionData32New([]uint32{fromPager, first, second, 0, 0}),
	}
	const mask = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	return xproto.SendEventChecked(c.Conn, false, c.root, mask, string(request.Bytes())).Check()
}
