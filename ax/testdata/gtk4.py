"""gtk4.py LOG: a GTK 4 window with the common controls."""

import gi
from fixture import log

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk


def column(*children):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for child in children:
        box.append(child)
    return box


def button(label, **properties):
    widget = Gtk.Button(label=label, **properties)
    widget.connect("clicked", lambda _: log(f"click {label}"))
    return widget


def labelled(name, widget):
    return column(Gtk.Label(label=name, mnemonic_widget=widget), widget)


def entry(name, widget):
    widget.connect("changed", lambda _: widget.get_text() and log(f"{name}={widget.get_text()}"))
    widget.connect("activate", lambda _: log(f"submit {name}"))
    return labelled(name, widget)


GLib.set_prgname("gtk4-fixture")
volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
volume.connect("value-changed", lambda _: log(f"Volume={volume.get_value():g}"))
dark = Gtk.Switch()
dark.connect("notify::active", lambda *_: log(f"Dark={dark.get_active()}"))
book = Gtk.Notebook()
book.append_page(button("Apply"), Gtk.Label(label="General"))
book.append_page(button("Reset"), Gtk.Label(label="Advanced"))
book.connect("switch-page", lambda _book, _page, index: log(f"page={index}"))
steps = Gtk.ScrolledWindow(min_content_height=100, child=column(*(button(f"Step {n}") for n in range(12))))
steps.get_vadjustment().connect("value-changed", lambda _: log("scroll steps"))
window = Gtk.Window(title="Fixture", child=column(
    button("Save"), button("Ship", sensitive=False), entry("Release", Gtk.Entry()),
    entry("Token", Gtk.PasswordEntry(text="fixture-secret")),
    entry("Pin", Gtk.Entry(visibility=False, text="fixture-secret")), Gtk.CheckButton(label="Notify"),
    labelled("Volume", volume), labelled("Dark", dark),
    labelled("Region", Gtk.DropDown.new_from_strings(["Europe", "Asia"])), book, steps))
window.present()
GLib.MainLoop().run()
