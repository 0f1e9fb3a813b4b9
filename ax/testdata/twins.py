"""twins.py LOG: three GTK 3 windows with one title, two of them in the same place."""

import gi
from fixture import log

gi.require_version("Gtk", "3.0")
gi.require_version("GdkX11", "3.0")
from gi.repository import GdkX11, Gtk

for left in (100, 500, 100):
    window, button = Gtk.Window(title="Twin"), Gtk.Button(label="Which")
    button.connect("clicked", lambda b: log(f"click in ax:{GdkX11.X11Window.get_xid(b.get_toplevel().get_window()):x}"))
    window.add(button)
    window.move(left, 100)
    window.show_all()
Gtk.main()
