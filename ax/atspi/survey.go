package atspi

import "github.com/godbus/dbus/v5"

// survey asks one object for what Cache.GetItems would say of it. That call must never go to ATK's bridge, which
// GTK 3 and the browsers use. When a container is moved and destroyed in one turn of the main loop, the bridge's
// cache keeps the freed object, and listing it crashes the app.
func (w *walker) survey(o *object) {
	entry := &cached{childCount: -1}
	pending := 0
	ask := func(method string, store func(reply), args ...any) {
		pending++
		w.call(o.ref, method, func(r reply) {
			store(r)
			pending--
			if pending > 0 {
				return
			}
			o.core = entry.core
			if !o.states.has(stateDefunct) {
				w.cache[o.ref] = entry
				w.expand(o)
			}
		}, args...)
	}
	ask("Accessible.GetRole", func(r reply) {
		entry.role = role(at[uint32](r, 0))
		// GTK's boxes and labels are much of a window, and need not be asked for their interfaces.
		switch isWidget := o.scene.toolkit == gtk3 && o.page == nil; {
		case isWidget && entry.role == roleFiller:
			entry.faces = faceComponent
		case isWidget && entry.role == roleLabel:
			entry.faces = faceComponent | faceText
		default:
			ask("Accessible.GetInterfaces", func(r reply) { entry.faces = facesAt(r, 0) })
		}
	})
	ask("Accessible.GetState", func(r reply) { entry.states = statesAt(r, 0) })
	ask("org.freedesktop.DBus.Properties.GetAll", func(r reply) {
		all := at[map[string]dbus.Variant](r, 0)
		entry.name, _ = all["Name"].Value().(string)
		entry.description, _ = all["Description"].Value().(string)
		if count, told := all["ChildCount"].Value().(int32); told {
			entry.childCount = int(count)
		}
	}, "org.a11y.atspi.Accessible")
}
