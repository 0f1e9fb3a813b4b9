package input

import (
	"context"
	"slices"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

func (x *xLink) MenuOpen() (bool, error) {
	return ask(x, func() (bool, error) { return x.menuOpen(), nil })
}

func (x *xLink) menuOpen() bool {
	tree, err := xproto.QueryTree(x.Server, x.Root).Reply()
	return err == nil && slices.ContainsFunc(tree.Children, x.isMenu) || x.grabIsMenu && x.isGrabbed()
}

// ExpectMenusInside is for an app that draws menus in its window, and comes before Claim. A grab of the keyboard
// then counts as its menu, unless there is one already while the app shows no menu.
func (s *Session) ExpectMenusInside(showsOne bool) {
	if x, isX11 := s.link.(*xLink); isX11 {
		x.grabIsMenu, _ = ask(x, func() (bool, error) { return showsOne || !x.isGrabbed(), nil })
	}
}

// FreeKeyboard sends Escape to each menu. GTK 4 ignores a key that is sent, so its menus stay open and only lose the grab.
func (x *xLink) FreeKeyboard() (bool, error) {
	menus, err := ask(x, x.grabbingMenus)
	if len(menus) == 0 {
		return false, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), restoreWait)
	defer cancel()
	for _, menu := range slices.Backward(menus) {
		if err := x.do(func() error { return x.postEscape(menu) }); err != nil {
			return false, err
		}
		_ = x.Settle(ctx)
	}
	if err := x.withServerGrabbed(x.breakGrab); err != nil {
		return false, err
	}
	// The grab may have been another app's.
	return ask(x, func() (bool, error) { return !x.isGrabbed(), nil })
}

// grabbingMenus returns the app's menus from the bottom up, or none while the keyboard is free.
func (x *xLink) grabbingMenus() ([]xproto.Window, error) {
	tree, err := xproto.QueryTree(x.Server, x.Root).Reply()
	if err != nil || !x.isGrabbed() {
		return nil, err
	}
	return slices.DeleteFunc(tree.Children, func(window xproto.Window) bool { return !x.isMenu(window) }), nil
}

// postEscape addresses the menu itself, so that the key cancels no dialog if the menu has just closed.
func (x *xLink) postEscape(menu xproto.Window) error {
	keys, err := x.readKeymap()
	if err != nil || !x.isMenu(menu) {
		return err
	}
	code := keys.places[keysymOf(surface.Key{Name: "escape"})].code
	event := xproto.KeyPressEvent{Detail: code, Root: x.Root, Event: menu, SameScreen: true}.Bytes()
	xproto.SendEvent(x.Server, false, menu, 0, string(event))
	event[0] = xproto.KeyRelease
	xproto.SendEvent(x.Server, false, menu, 0, string(event))
	return nil
}

// breakGrab hides each menu and shows it again. No client can end another's grab, but the server does when its window is hidden.
func (x *xLink) breakGrab() error {
	menus, err := x.grabbingMenus()
	for _, menu := range menus {
		xproto.UnmapWindow(x.Server, menu)
		xproto.MapWindow(x.Server, menu)
	}
	return err
}

// isMenu reports a shown popup of the target's own connection, whose ids all share their upper bits.
func (x *xLink) isMenu(window xproto.Window) bool {
	if (uint32(window)^x.window.ID)&^xproto.Setup(x.Server).ResourceIdMask != 0 {
		return false
	}
	a, err := xproto.GetWindowAttributes(x.Server, window).Reply()
	if err != nil || !a.OverrideRedirect || a.MapState != xproto.MapStateViewable || a.Class != xproto.WindowClassInputOutput {
		return false
	}
	// Toolkits keep tiny helper windows mapped outside the screen.
	if g, err := xproto.GetGeometry(x.Server, xproto.Drawable(window)).Reply(); err != nil || int(g.X)+int(g.Width) <= 1 {
		return false
	}
	return !x.Property(window, x.Atoms.Type).HasAny(x.Atoms.TypeTooltip, x.Atoms.TypeDND, x.Atoms.TypeNotification)
}
