"""The window that the manual's examples act on. It prints what it receives."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk


def button(label, clicked, **properties):
    widget = Gtk.Button(label=label, **properties)
    widget.connect("clicked", lambda _: clicked())
    return widget


def ship():
    print(f"ship {release.get_text()}".strip(), flush=True)
    history.set_text(history.get_text() + "Shipped\n")


def stage(name):
    return Gtk.Frame(label=name, child=button("Delete", lambda: print("delete", name, flush=True)))


release, history = Gtk.Entry(), Gtk.Label(height_request=100)
release.get_accessible().set_name("Release")
notify = Gtk.CheckButton(label="Notify team")
notify.connect("toggled", lambda _: print("notify", notify.get_active(), flush=True))
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8, margin=40)
for child in (release, notify, button("Ship", ship), button("Roll back", lambda: print("roll back", flush=True), sensitive=False),
              stage("Staging"), stage("Production"), history):
    box.add(child)
Gtk.Window(title="Deploys", default_width=320, child=box).show_all()
Gtk.main()
