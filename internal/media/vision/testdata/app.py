"""A window whose buttons change what it draws, and nothing that accessibility can see."""
import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk

box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=12, margin=12)
status = Gtk.Label(label="Nothing shipped yet")
field = Gtk.Entry()
field.get_accessible().set_name("Release")
ship, idle = Gtk.Button(label="Ship"), Gtk.Button(label="Idle")
ship.connect("clicked", lambda _: status.set_text("Parcel delivered" if "Nothing" in status.get_text() else "Nothing shipped yet"))
for child in (field, ship, idle, status, Gtk.Spinner(active=True)):
    box.add(child)
window = Gtk.Window(title="Shipping", default_width=321)
window.add(box)
window.show_all()
Gtk.main()
