package atspi

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// menuNote is the X11 property that names the context menu that a Qt window opened last.
const menuNote = "_ACTION_CONTEXT_MENU"

var _ platform.MenuWatcher = (*backend)(nil)

// popovers returns the open menu of a GTK 4 menu button. It goes beside the button, whose name must not grow by its items.
func (o *object) popovers() []*platform.Element {
	button := o.pressTarget()
	if button == o || o.role == roleComboBox {
		return nil
	}
	var open []*platform.Element
	for _, child := range o.children {
		if child != button && child.find(func(inner *object) bool { return inner == button }) == nil {
			menu := child.element()
			if o.states.has(stateExpanded) {
				// Its items work even if the compositor has not shown it.
				menu.States = slices.DeleteFunc(menu.States, func(state surface.State) bool { return state == surface.StateHidden })
			}
			open = append(open, menu)
		}
	}
	return open
}

// isOpenPopoverMenu reports GTK 3's other kind of menu: a modal panel of buttons.
func (o *object) isOpenPopoverMenu() bool {
	return o.tree.toolkit == gtk3 && o.role == rolePanel && o.states.has(stateModal) && o.states.has(stateShowing) && o.find((*object).isField) == nil
}

// popup returns the context menu that holds the object, or nil.
func (o *object) popup() *object {
	for o != nil && !o.isPopup {
		o = o.parent
	}
	return o
}

// leavesMenuOpen reports an item whose action would not close its menu. Qt would not tell the app what was picked, either.
func (o *object) leavesMenuOpen() bool {
	if o.tree.toolkit == swing {
		return o.role.isMenuItem() && o.states.has(stateShowing) && o.parent.role.aria() == "menu"
	}
	return o.tree.toolkit == qt && o.popup() != nil && o.states.has(stateShowing) && !o.isShared
}

// addContextMenus makes the open menus that are windows of their own a part of the window that they were opened in.
func (b *backend) addContextMenus(ctx context.Context, w window, root *object) error {
	walk := root.tree.walker()
	walk.fillsCache = root.tree.toolkit == gtk3
	add := func(target ref) {
		walk.call(target, "Accessible.GetRole", func(kind reply) {
			walk.call(target, "Accessible.GetState", func(states reply) {
				isMenu := role(at[uint32](kind, 0)).aria() == "menu"
				isKnown := root.find(func(o *object) bool { return o.ref == target }) != nil
				if isMenu && statesAt(states, 0).has(stateShowing) && !isKnown {
					menu := root.child(target, len(root.children))
					menu.isPopup = true
					root.children = append(root.children, menu)
					walk.visit(menu)
				}
			})
		})
	}
	switch kit := root.tree.toolkit; {
	case kit == qt && w.native != nil:
		if path, _ := b.screen.Note(ctx, w.native.ID, menuNote); dbus.ObjectPath(path).IsValid() {
			add(ref{root.owner, dbus.ObjectPath(path)})
		}
	case kit == gtk3 && len(w.popups) > 0 && b.opensPopups(ctx, w):
		for _, popup := range w.popups {
			walk.call(popup.ref, "Accessible.GetChildren", func(r reply) {
				for _, child := range slices.DeleteFunc(refsAt(r, 0), ref.isNull) {
					add(child)
				}
			})
		}
	}
	if err := walk.run(ctx); err != nil {
		return err
	}
	if last := len(root.children) - 1; root.tree.toolkit == qt && last >= 0 && root.children[last].isPopup {
		root.children[last].takeSharedItems()
	}
	return nil
}

// takeSharedItems lists each command of a Qt context menu there alone. Qt has one object for
// a command that is in several menus, and gives it the state and the place that it has in the first.
func (o *object) takeSharedItems() {
	for _, item := range o.children {
		if twin := o.parent.find(func(other *object) bool { return other.ref == item.ref }); twin != item {
			twin.parent.children = slices.DeleteFunc(twin.parent.children, func(other *object) bool { return other == twin })
			item.isShared = true
			item.extents = surface.Rect{}
			// One that is left out of the menu is disabled too.
			if !item.isDisabled() {
				item.states |= stateShowing | stateVisible
			}
		}
	}
}

// opensPopups reports whether the app's popups are this window's. A menu is open only while its window has the focus.
func (b *backend) opensPopups(ctx context.Context, w window) bool {
	if w.native == nil || len(w.siblings)-len(w.popups) == 1 {
		return true
	}
	active, _ := b.screen.Active(ctx)
	return active == w.native.ID
}

// WatchMenus is for Qt, which lists a context menu nowhere, and names it only in the event that it has opened.
func (b *backend) WatchMenus(ctx context.Context, root *platform.Element) func(bool) {
	s := objectOf(root).tree
	// A submenu is found through the menu that is open already.
	if s.toolkit != qt || slices.ContainsFunc(objectOf(root).children, func(o *object) bool { return o.isPopup }) {
		return func(bool) {}
	}
	bus, signals, err := b.subscribe(ctx, []*app{s.app}, "object:state-changed:showing")
	if err != nil {
		return func(bool) {}
	}
	// The app asks the registry what is wanted, and must have its answer before the menu opens.
	_ = s.app.waitUntilCurrent(ctx)
	wait.Sleep(ctx, pollInterval)
	_ = s.app.waitUntilCurrent(ctx)
	return func(opened bool) {
		defer bus.close()
		if !opened {
			return
		}
		if path := firstMenuShown(ctx, s.app, signals); path != "" {
			_ = b.screen.SetNote(ctx, s.native, menuNote, string(path))
		}
	}
}

func firstMenuShown(ctx context.Context, a *app, signals <-chan *dbus.Signal) dbus.ObjectPath {
	const patience = 300 * time.Millisecond
	limit := time.After(patience)
	for {
		select {
		case signal, open := <-signals:
			if !open {
				return ""
			}
			if !strings.HasSuffix(signal.Name, ".StateChanged") || at[string](signal.Body, 0) != "showing" || at[int32](signal.Body, 1) != 1 {
				continue
			}
			if r, _ := a.batch(readTimeout).ask(ctx, ref{a.owner, signal.Path}, "Accessible.GetRole"); role(at[uint32](r, 0)) == rolePopupMenu {
				return signal.Path
			}
		case <-limit:
			return ""
		}
	}
}
