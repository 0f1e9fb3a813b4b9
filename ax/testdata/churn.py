"""churn.py LOG: a GTK 3 window whose button moves a box and destroys it, in one turn of the main loop."""

import gi
from fixture import log

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk

window, column, button = Gtk.Window(title="Fixture"), Gtk.VBox(), Gtk.Button(label="Churn")
watches = []


def churn(_: Gtk.Button) -> None:
    box = column.get_children()[1]
    column.remove(box)
    column.add(box)
    # The bridge holds on to it for some 15 seconds more.
    watches.append(box.get_accessible().weak_ref(log, "freed"))
    box.destroy()


button.connect("clicked", churn)
column.add(button)
column.add(Gtk.Box(child=Gtk.Label(label="Doomed")))
window.add(column)
window.show_all()
Gtk.main()
