"""trip.py LOG: the trip form as a GTK 3 window, which appends what happens to it to the file."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk


def log(line):
    with open(sys.argv[1], "a", encoding="utf-8") as file:
        print(line, file=file)


def prepare(_):
    draft.set_text(f"Draft ready: {traveler.get_text()} | {city.get_active_text()} | flexible={str(flexible.get_active()).lower()}")
    log(draft.get_text())


GLib.set_prgname("trips")
traveler, card, password = Gtk.Entry(), Gtk.Entry(), Gtk.Entry(visibility=False)
city, flexible, draft = Gtk.ComboBoxText(), Gtk.CheckButton(label="Flexible dates"), Gtk.Label()
submit, pay = Gtk.Button(label="Prepare draft"), Gtk.Button(label="Book and pay")
for name in ("Paris", "London", "Lisbon"):
    city.append_text(name)
city.set_active(0)
submit.connect("clicked", prepare)
pay.connect("clicked", lambda _: log("paid"))
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for caption, field in (("Traveler name", traveler), ("Card number", card), ("Door", password), ("City", city)):
    box.add(Gtk.Label(label=caption, mnemonic_widget=field))
    box.add(field)
for field in (card, password):
    field.connect("changed", lambda _: log("a secret field changed"))
for widget in (flexible, submit, pay, draft):
    box.add(widget)
window = Gtk.Window(title="Trip draft", child=box)
window.show_all()
Gtk.main()
