"""gtk4_late.py LOG: a GTK 4 window whose buttons click late, and whose menu grabs the keyboard."""

import gi
from fixture import log

gi.require_version("Gtk", "4.0")
from gi.repository import Gio, GLib, Gtk

message, send = Gtk.Entry(activates_default=True), Gtk.Button(label="Send")
send.connect("clicked", lambda _: log(f"sent {message.get_text()}"))
archive, actions, menu = Gio.SimpleAction(name="archive"), Gio.SimpleActionGroup(), Gio.Menu()
archive.connect("activate", lambda *_: log("archive"))
actions.add_action(archive)
menu.append("Archive", "mail.archive")
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for widget in (Gtk.Label(label="Message", mnemonic_widget=message), message, send, Gtk.MenuButton(label="More", menu_model=menu)):
    box.append(widget)
window = Gtk.Window(title="Fixture", child=box, default_widget=send)
window.insert_action_group("mail", actions)
window.present()
GLib.MainLoop().run()
