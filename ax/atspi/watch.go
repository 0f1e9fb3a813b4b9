package atspi

import (
	"context"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/surface"
)

// Watch uses a connection of its own: closing it tells every app to stop sending.
func (b *backend) Watch(ctx context.Context, id string, changed func()) error {
	apps, natives, err := b.listAppsAndWindows(ctx)
	if err != nil {
		return err
	}
	_, own, err := owners(id, apps, natives)
	if err != nil {
		return err
	}
	if len(own) == 0 {
		return surface.Errorf(surface.ActionNotSupported, "%s", noTree)
	}
	bus, err := dial(ctx, own[0].desktop.address, toBus)
	if err != nil {
		return b.noBus()
	}
	signals := make(chan *dbus.Signal, 256)
	bus.Signal(signals)
	calls := &batch{owner: registry.owner, bus: bus, timeout: dialTimeout}
	for _, app := range own {
		for _, rule := range []string{
			"sender='" + app.owner + "',interface='org.a11y.atspi.Event.Object'",
			"sender='" + app.owner + "',interface='org.a11y.atspi.Event.Window'",
			"sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='" + app.owner + "'",
		} {
			calls.call(busDaemon, "org.freedesktop.DBus.AddMatch", func(reply) {}, "type='signal',"+rule)
		}
	}
	// Apps send only what somebody has registered for. Bounds and caret events are left out: they flood.
	for _, event := range []string{
		"object:state-changed", "object:children-changed", "object:property-change", "object:text-changed",
		"object:selection-changed", "object:visible-data-changed", "object:row-inserted", "object:row-deleted",
		"object:row-reordered", "window:",
	} {
		calls.call(ref{registry.owner, "/org/a11y/atspi/registry"}, "Registry.RegisterEvent", func(reply) {}, event)
	}
	if err := calls.run(ctx); err != nil {
		bus.close()
		return busFailure(err)
	}
	context.AfterFunc(ctx, bus.close)
	go func() {
		for signal := range signals {
			if signal.Name != "org.freedesktop.DBus.NameAcquired" {
				changed()
			}
		}
		if ctx.Err() == nil {
			changed()
		}
	}()
	return nil
}
