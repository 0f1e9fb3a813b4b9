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


def new_column(kind: type = Gtk.Box) -> Gtk.Container:
    if old := window.get_child():
        old.destroy()
    rows.clear()
    window.add(kind(orientation=Gtk.Orientation.VERTICAL) if kind is Gtk.Box else kind())
    return window.get_child()


class Row:
    """The widgets of one row of a list, which can be given another record."""

    def __init__(self, shape: str) -> None:
        self.button = Gtk.Button(label="Delete")
        self.button.connect("clicked", lambda _: tell("click", self.record))
        self.label = Gtk.Label()
        self.parts = [self.label, self.button]
        if shape == "button":
            self.label, self.parts = self.button, [self.button]
        elif shape == "group":
            self.label = Gtk.Frame(child=self.button)
            self.parts = [self.label]
        elif shape != "flat":
            box = Gtk.Box()
            box.add(self.label)
            box.add(self.button)
            self.parts = [Gtk.ListBoxRow(child=box) if shape == "row" else box]
        self.shape, self.record = shape, ""


rows: dict[int, Row] = {}


def show_list(shape: str, records: list[dict]) -> None:
    same = rows and next(iter(rows.values())).shape == shape
    column = window.get_child() if same else new_column(Gtk.ListBox if shape == "row" else Gtk.Box)
    for node in rows.keys() - {record["node"] for record in records}:
        for part in rows.pop(node).parts:
            part.destroy()
    for part in column.get_children():
        column.remove(part)
    for record in records:
        row = rows[record["node"]] = rows.get(record["node"]) or Row(shape)
        row.record = record["id"]
        row.label.set_label(record["text"])
        for part in row.parts:
            column.add(part)


def show_controls(controls: list[dict]) -> None:
    column = new_column()
    for group, members in groupby(controls, lambda control: control["group"]):
        box = column
        if group:
            box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
            column.add(Gtk.Frame(label=group, child=box))
        for control in members:
            box.add(make(control))


def show(scene: list[dict] | dict) -> None:
    if isinstance(scene, dict):
        show_list(scene["shape"], scene["rows"])
    else:
        show_controls(scene)
    window.show_all()
    window.check_resize()
    tell("shown", "")


follow(lambda scene: GLib.idle_add(show, scene, priority=GLib.PRIORITY_DEFAULT))
Gtk.main()
