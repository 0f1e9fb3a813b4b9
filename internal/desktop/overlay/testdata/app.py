"""app.py LOG: a synthetic window that is nearly all one green button, and logs the clicks on it and on its check box."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk


def clicked(_: Gtk.Button) -> None:
    with open(sys.argv[1], "a", encoding="utf-8") as log:
        print("click", file=log)


style = Gtk.CssProvider()
style.load_from_data(b"button { background: #008000; }")
ship = Gtk.Button(label="Ship", expand=True)
ship.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
ship.connect("clicked", clicked)
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
box.add(ship)
notify = Gtk.CheckButton(label="Notify team")
notify.connect("toggled", clicked)
box.add(notify)
box.add(Gtk.Entry(visibility=False, tooltip_text="Token"))
window = Gtk.Window(title="Deploys", default_width=400, default_height=300, child=box)
window.move(100, 200)
window.show_all()
Gtk.main()
