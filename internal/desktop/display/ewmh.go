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

// Windows lists the windows that a person would switch between, oldest first. Without a window manager there are none.
func (x *X11) Windows(ctx context.Context) ([]Window, error) {
	return ask(ctx, x, func(c *xConn) ([]Window, error) {
		ids, err := c.Property(c.Root, c.Atoms.ClientList).Numbers()
		if err != nil {
			return nil, err
		}
		if len(ids) == 0 {
			ids = c.managedWindows()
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

// managedWindows finds the windows of a manager that publishes no list, as Weston's does for XWayland.
// It marks each with WM_STATE, and may put it in a frame.
func (c *xConn) managedWindows() []uint32 {
	const withdrawn = 0
	outer := c.childrenOf([]xproto.Window{c.Root})
	var ids []uint32
	for _, id := range slices.Concat(outer, c.childrenOf(outer)) {
		if c.Property(id, c.Atoms.Managed).First() != withdrawn {
			ids = append(ids, uint32(id))
		}
	}
	// Ids grow with age, while the server's order changes with each raise.
	slices.Sort(ids)
	return ids
}

// childrenOf skips a parent that has just closed.
func (c *xConn) childrenOf(parents []xproto.Window) []xproto.Window {
	var children []xproto.Window
	for _, parent := range parents {
		if tree, err := xproto.QueryTree(c.Server, parent).Reply(); err == nil {
			children = append(children, tree.Children...)
		}
	}
	return children
}

// describe sends every request about a window. The returned function reads the
// replies, and reports false for a panel, a desktop or a window that has just closed.
func (c *xConn) describe(id xproto.Window) func() (Window, bool) {
	title := c.Property(id, c.Atoms.Name)
	oldTitle := c.Property(id, xproto.AtomWmName)
	class := c.Property(id, xproto.AtomWmClass)
	pid := c.Property(id, c.Atoms.PID)
	state := c.Property(id, c.Atoms.State)
	kind := c.Property(id, c.Atoms.Type)
	shadow := c.Property(id, c.Atoms.FrameExtents)
	geometry := xproto.GetGeometry(c.Server, xproto.Drawable(id))
	origin := xproto.TranslateCoordinates(c.Server, id, c.Root, 0, 0)
	return func() (Window, bool) {
		size, sizeErr := geometry.Reply()
		at, originErr := origin.Reply()
		if sizeErr != nil || originErr != nil || kind.HasAny(c.Atoms.TypeDock, c.Atoms.TypeDesktop) {
			return Window{}, false
		}
		states, _ := state.Numbers()
		window := Window{
			ID: WindowID(id), App: appName(class.Text()), Title: cmp.Or(title.Text(), oldTitle.Text()), PID: int(pid.First()),
			Rect:  surface.Rect{X: int(at.DstX), Y: int(at.DstY), W: int(size.Width), H: int(size.Height)},
			Modal: slices.Contains(states, uint32(c.Atoms.StateModal)), Minimized: slices.Contains(states, uint32(c.Atoms.StateHidden)),
		}
		if sides, _ := shadow.Numbers(); len(sides) == 4 {
			const left, right, top, bottom = 0, 1, 2, 3
			window.Rect.X += int(sides[left])
			window.Rect.Y += int(sides[top])
			window.Rect.W -= int(sides[left] + sides[right])
			window.Rect.H -= int(sides[top] + sides[bottom])
		}
		return window, true
	}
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

// Active returns the window that has the keyboard focus.
func (x *X11) Active(ctx context.Context) (WindowID, error) {
	return ask(ctx, x, func(c *xConn) (WindowID, error) {
		ids, err := c.Property(c.Root, c.Atoms.ActiveWindow).Numbers()
		if len(ids) == 0 {
			return 0, cmp.Or(err, errors.New("the window manager does not publish the active window"))
		}
		return WindowID(ids[0]), nil
	})
}

// Activate raises a window, and asks for the focus to go to it.
func (x *X11) Activate(ctx context.Context, id WindowID) error {
	_, err := ask(ctx, x, func(c *xConn) (struct{}, error) {
		return struct{}{}, c.askManager(xproto.Window(id), c.Atoms.ActiveWindow, xproto.TimeCurrentTime, 0)
	})
	return err
}

func (c *xConn) askManager(window xproto.Window, message xproto.Atom, first, second uint32) error {
	// Window managers trust a pager to speak for the person, and skip focus-stealing prevention.
	const fromPager = 2
	request := xproto.ClientMessageEvent{
		Format: 32, Window: window, Type: message,
		Data: xproto.ClientMessageDataUnionData32New([]uint32{fromPager, first, second, 0, 0}),
	}
	const mask = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	return xproto.SendEventChecked(c.Server, false, c.Root, mask, string(request.Bytes())).Check()
}
