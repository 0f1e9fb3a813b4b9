package input

import (
	"slices"

	"github.com/jezek/xgb/xproto"
)

func (x *xLink) MenuOpen() (bool, error) {
	return ask(x, func() (bool, error) { return x.menuOpen(), nil })
}

func (x *xLink) menuOpen() bool {
	tree, err := xproto.QueryTree(x.conn, x.root).Reply()
	return err == nil && slices.ContainsFunc(tree.Children, x.isMenu)
}

// FreeKeyboard hides each menu and shows it again. No client can end another's grab, but the server does when its window is hidden.
func (x *xLink) FreeKeyboard() (bool, error) {
	if open, err := x.MenuOpen(); !open {
		return false, err
	}
	freed := make(chan bool, 1)
	err := x.alone(func() error {
		tree, err := xproto.QueryTree(x.conn, x.root).Reply()
		if err != nil || !x.isGrabbed() {
			return err
		}
		for _, window := range tree.Children {
			if x.isMenu(window) || x.isGrabHelper(window) {
				xproto.UnmapWindow(x.conn, window)
				xproto.MapWindow(x.conn, window)
			}
		}
		freed <- !x.isGrabbed()
		return nil
	})
	return len(freed) > 0 && <-freed, err
}

// isGrabHelper reports the invisible window through which GTK 3 holds a menu's grab.
func (x *xLink) isGrabHelper(window xproto.Window) bool {
	a := x.shownPopup(window)
	return a != nil && a.Class == xproto.WindowClassInputOnly
}

// shownPopup returns the attributes of a shown popup of the target's own connection, whose ids all share their upper bits.
func (x *xLink) shownPopup(window xproto.Window) *xproto.GetWindowAttributesReply {
	if (uint32(window)^x.window.ID)&^xproto.Setup(x.conn).ResourceIdMask != 0 {
		return nil
	}
	a, err := xproto.GetWindowAttributes(x.conn, window).Reply()
	if err != nil || !a.OverrideRedirect || a.MapState != xproto.MapStateViewable {
		return nil
	}
	return a
}

func (x *xLink) isMenu(window xproto.Window) bool {
	if a := x.shownPopup(window); a == nil || a.Class != xproto.WindowClassInputOutput {
		return false
	}
	// Toolkits keep tiny helper windows mapped outside the screen.
	if g, err := xproto.GetGeometry(x.conn, xproto.Drawable(window)).Reply(); err != nil || int(g.X)+int(g.Width) <= 1 {
		return false
	}
	kinds := x.numbers(window, "_NET_WM_WINDOW_TYPE")
	return !slices.ContainsFunc([]string{"TOOLTIP", "DND", "NOTIFICATION"}, func(kind string) bool {
		return slices.Contains(kinds, uint32(x.atoms["_NET_WM_WINDOW_TYPE_"+kind]))
	})
}
