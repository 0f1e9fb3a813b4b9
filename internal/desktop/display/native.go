package display

import (
	"context"
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

// maxSubtree bounds the walk through an app that gives every widget an X11 window.
const maxSubtree = 256

// WindowsOf implements surface.WindowSystem.
func (x *X11) WindowsOf(ctx context.Context, pids []int) ([]surface.NativeWindow, error) {
	windows, err := x.Windows(ctx)
	if err != nil {
		return nil, noDisplay(ctx, err)
	}
	natives, err := ask(ctx, x, func(c *xConn) ([]surface.NativeWindow, error) {
		var natives []surface.NativeWindow
		for _, window := range windows {
			if slices.Contains(pids, window.PID) {
				natives = append(natives, c.native(window))
			}
		}
		return natives, nil
	})
	if err != nil {
		return nil, noDisplay(ctx, err)
	}
	return natives, nil
}

func noDisplay(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return surface.AsError(ctx.Err())
	}
	return surface.Errorf(surface.PlatformNotSupported, "there is no screen to look at: %v", err).
		Suggest("Set DISPLAY to the X display that shows the window. Native Wayland windows are out of reach.")
}

func (c *xConn) native(window Window) surface.NativeWindow {
	id := xproto.Window(window.ID)
	hints := c.Property(id, xproto.AtomWmNormalHints)
	native := surface.NativeWindow{
		ID: uint64(id), PID: window.PID, Title: window.Title, Rect: window.Rect, Scale: 1, Hidden: window.Minimized || !c.viewable(id),
	}
	// WM_SIZE_HINTS, from section 4.1.2.3 of the ICCCM.
	const hasStepAndBase, stepAt, baseAt = 1<<6 | 1<<8, 9, 15
	if words, _ := hints.Numbers(); len(words) > baseAt+1 && words[0]&hasStepAndBase == hasStepAndBase && words[stepAt] > 1 && words[stepAt+1] > 1 {
		native.Step = image.Pt(int(words[stepAt]), int(words[stepAt+1]))
		native.Base = image.Pt(int(words[baseAt]), int(words[baseAt+1]))
		for _, part := range c.subtree(id)[1:] {
			if rect, err := c.rectOf(part); err == nil && c.viewable(part) {
				native.Parts = append(native.Parts, rect)
			}
		}
	}
	return native
}

func (c *xConn) viewable(id xproto.Window) bool {
	attributes, err := xproto.GetWindowAttributes(c.Server, id).Reply()
	return err == nil && attributes != nil && attributes.MapState == xproto.MapStateViewable
}

// subtree returns a window and then its descendants.
func (c *xConn) subtree(id xproto.Window) []xproto.Window {
	subtree := []xproto.Window{id}
	for i := 0; i < len(subtree) && i < maxSubtree; i++ {
		if tree, err := xproto.QueryTree(c.Server, subtree[i]).Reply(); err == nil && tree != nil {
			subtree = append(subtree, tree.Children...)
		}
	}
	return subtree
}

func (c *xConn) rectOf(id xproto.Window) (surface.Rect, error) {
	geometry := xproto.GetGeometry(c.Server, xproto.Drawable(id))
	origin := xproto.TranslateCoordinates(c.Server, id, c.Root, 0, 0)
	size, sizeErr := geometry.Reply()
	at, originErr := origin.Reply()
	if sizeErr != nil || originErr != nil || size == nil || at == nil {
		return surface.Rect{}, windowClosed()
	}
	return surface.Rect{X: int(at.DstX), Y: int(at.DstY), W: int(size.Width), H: int(size.Height)}, nil
}

func windowClosed() *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "the window has closed").Suggest("`action-tui surfaces` lists what is open.")
}
