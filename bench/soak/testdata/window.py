"""window.py TITLE FILE: a GTK 3 window that shows what the file holds."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk

window = Gtk.Window(title=sys.argv[1])
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
label = Gtk.Label()
column.add(label)
for number in range(30):
    column.add(Gtk.Button(label=f"Button {number}"))
window.add(column)
window.show_all()


def follow() -> bool:
    if (text := "window-" + Path(sys.argv[2]).read_text().strip()) != label.get_text():
        label.set_text(text)
    return True


GLib.timeout_add(100, follow)
Gtk.main()
