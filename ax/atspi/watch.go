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
	// Bounds and caret events are left out: they flood.
	bus, signals, err := b.subscribe(ctx, own,
		"object:state-changed", "object:children-changed", "object:property-change", "object:text-changed",
		"object:selection-changed", "object:visible-data-changed", "object:row-inserted", "object:row-deleted",
		"object:row-reordered", "window:")
	if err != nil {
		return err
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

// subscribe returns a new connection that gets the apps' events. Apps send only those that somebody has registered for.
func (b *backend) subscribe(ctx context.Context, apps []*app, events ...string) (*link, <-chan *dbus.Signal, error) {
	bus, err := dial(ctx, apps[0].desktop.address, toBus)
	if err != nil {
		return nil, nil, b.noBus()
	}
	signals := make(chan *dbus.Signal, 256)
	bus.Signal(signals)
	calls := &batch{owner: registry.owner, bus: bus, timeout: dialTimeout}
	for _, app := range apps {
		for _, rule := range []string{
			"sender='" + app.owner + "',interface='org.a11y.atspi.Event.Object'",
			"sender='" + app.owner + "',interface='org.a11y.atspi.Event.Window'",
			"sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='" + app.owner + "'",
		} {
			calls.call(busDaemon, "org.freedesktop.DBus.AddMatch", func(reply) {}, "type='signal',"+rule)
		}
	}
	for _, event := range events {
		calls.call(ref{registry.owner, "/org/a11y/atspi/registry"}, "Registry.RegisterEvent", func(reply) {}, event)
	}
	if err := calls.run(ctx); err != nil {
		bus.close()
		return nil, nil, busFailure(err)
	}
	return bus, signals, nil
}
