"""pad.py LOG: a GTK 3 window with things that only a pointer or a keyboard can work."""

import os
import signal

import gi
from fixture import log

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk


def named(name, widget):
    widget.get_accessible().set_name(name)
    return widget


def pressed(_, event):
    if event.type == Gdk.EventType._2BUTTON_PRESS:
        log("double")
    elif event.button == 3:
        menu.popup_at_pointer(event)
    else:
        log(f"down {event.x:g},{event.y:g}")
        # This holds a drag open, for a test to interrupt.
        if (event.x, event.y) == (7, 7):
            os.kill(os.getpid(), signal.SIGSTOP)


def key(_, event):
    modifiers = event.state & Gtk.accelerator_get_default_mod_mask()
    if modifiers & ~Gdk.ModifierType.SHIFT_MASK and not event.is_modifier and event.keyval != Gdk.KEY_a:
        log(f"key {Gtk.accelerator_name(event.keyval, modifiers)}")
        return True
    return False


GLib.set_prgname("pad-fixture")
pad = named("Pad", Gtk.DrawingArea(width_request=300, height_request=100))
pad.add_events(Gdk.EventMask.BUTTON_PRESS_MASK | Gdk.EventMask.BUTTON_RELEASE_MASK)
pad.connect("button-press-event", pressed)
pad.connect("button-release-event", lambda _, event: event.button == 1 and log(f"up {event.x:g},{event.y:g}"))
menu, rename = Gtk.Menu(), Gtk.MenuItem(label="Rename", visible=True)
rename.connect("activate", lambda _: log("menu Rename"))
menu.add(rename)

status, card, done = Gtk.Label(label="Idle"), Gtk.Button(label="Card"), Gtk.Button(label="Done")
card.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
card.drag_source_add_text_targets()
card.connect("drag-data-get", lambda _widget, _context, data, *_: data.set_text("Card", -1))
done.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
done.drag_dest_add_text_targets()
done.connect("drag-data-received", lambda _widget, _context, _x, _y, data, *_: log(f"dropped {data.get_text()}"))
hint = Gtk.Button(label="Help")
hint.connect("enter-notify-event", lambda *_: status.set_text("Over") or log("enter Help"))
hint.connect("leave-notify-event", lambda *_: status.set_text("Idle") or log("leave Help"))

box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for name in ("First", "Second"):
    field = named(name, Gtk.Entry())
    field.connect("activate", lambda field, name=name: log(f"{name}={field.get_text()}"))
    box.add(field)
for widget in (hint, pad, card, status, done):
    box.add(widget)
window = Gtk.Window(title="Fixture")
window.add(box)
window.connect("key-press-event", key)
window.move(40, 40)
window.show_all()
Gtk.main()
