"""window.py URL: a GTK 3 window, in which a group is a frame."""

from itertools import groupby

import gi
from stage import follow, tell

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk

window = Gtk.Window(title="Conformance", default_width=400, default_height=400)


def move(widget: Gtk.Widget) -> bool:
    place = widget.get_allocation()
    place.x = (place.x + 1) % 9973
    widget.set_allocation(place)
    return widget.get_toplevel() is window


def make(control: dict) -> Gtk.Widget:
    if control["field"]:
        widget = Gtk.Entry(editable=not control["readonly"])
        widget.get_accessible().set_name(control["name"])
        widget.connect("changed", lambda entry: tell("text", entry.get_text()))
    else:
        widget = Gtk.Button(label=control["name"])
        widget.connect("clicked", lambda _: tell("click", control["id"]))
    widget.set_sensitive(not control["disabled"])
    widget.set_no_show_all(control["hidden"])
    if control["moving"]:
        # At this priority it moves between any two requests.
        GLib.idle_add(move, widget, priority=GLib.PRIORITY_DEFAULT)
    return widget


def show(controls: list[dict]) -> None:
    if old := window.get_child():
        old.destroy()
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for group, members in groupby(controls, lambda control: control["group"]):
        box = column
        if group:
            box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
            column.add(Gtk.Frame(label=group, child=box))
        for control in members:
            box.add(make(control))
    window.add(column)
    window.show_all()
    window.check_resize()
    tell("shown", "")


follow(lambda controls: GLib.idle_add(show, controls, priority=GLib.PRIORITY_DEFAULT))
Gtk.main()
