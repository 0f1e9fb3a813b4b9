package atspi

import "github.com/godbus/dbus/v5"

// fetchBasics reads, for one object, the fields that Cache.GetItems would give.
// GetItems must never be sent to ATK's bridge, which GTK 3 and the browsers use: its cache can keep a container
// that was moved and destroyed in one turn of the main loop, and listing that crashes the app.
func (w *walker) fetchBasics(o *object) {
	entry := &cached{childCount: -1}
	known := w.outline[o.ref]
	if known != nil {
		entry = &known.cached
	}
	pending := 0
	ask := func(method string, store func(reply), args ...any) {
		pending++
		w.call(o.ref, method, func(r reply) {
			store(r)
			pending--
			if pending > 0 {
				return
			}
			o.basics = entry.basics
			// Calc calls the panel around its formula line defunct, while the line still works.
			if !o.states.has(stateDefunct) || o.role == rolePanel && entry.childCount > 0 {
				w.cache[o.ref] = entry
				w.expand(o)
			}
		}, args...)
	}
	ask("Accessible.GetRole", func(r reply) {
		entry.role = role(at[uint32](r, 0))
		// GTK's boxes, labels and menu items are much of a window, and need not be asked for their interfaces.
		switch isWidget := o.tree.toolkit == gtk3 && o.page == nil; {
		case isWidget && entry.role == roleFiller:
			entry.ifaces = ifaceComponent
		case isWidget && entry.role == roleLabel:
			entry.ifaces = ifaceComponent | ifaceText
		case isWidget && entry.role.isMenuItem():
			entry.ifaces = ifaceComponent | ifaceAction
		default:
			ask("Accessible.GetInterfaces", func(r reply) { entry.ifaces = ifacesAt(r, 0) })
		}
	})
	if known == nil || !known.hasStates {
		ask("Accessible.GetState", func(r reply) { entry.states = statesAt(r, 0) })
	}
	if known == nil {
		ask("org.freedesktop.DBus.Properties.GetAll", func(r reply) {
			entry.setProperties(at[map[string]dbus.Variant](r, 0))
		}, "org.a11y.atspi.Accessible")
	}
}

func (c *cached) setProperties(all map[string]dbus.Variant) {
	c.name, _ = all["Name"].Value().(string)
	c.description, _ = all["Description"].Value().(string)
	if count, told := all["ChildCount"].Value().(int32); told {
		c.childCount = int(count)
	}
}
