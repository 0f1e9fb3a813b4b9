"""gtk3_lists.py LOG: a GTK 3 window with lists, cards and a chat field. Report logs what is selected."""

import gi
from fixture import log

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk

FRUIT = ("Apple", "Pear", "Plum")


def named(name, widget):
    widget.get_accessible().set_name(name)
    return widget


def listbox(mode):
    box = Gtk.ListBox(selection_mode=mode)
    for fruit in FRUIT:
        box.add(Gtk.Label(label=fruit))
    return box


def card(name, padding):
    delete, holder = Gtk.Button(label="Delete", margin=padding), Gtk.EventBox()
    delete.connect("clicked", lambda _: log(f"delete {name}"))
    holder.add(delete)
    holder.connect("button-press-event", lambda *_: log(f"open {name}"))
    return named(name, holder)


def report(_):
    rows = [[row.get_index() for row in box.get_selected_rows()] for box in (one, many)]
    rows.append([path[0] for path in table.get_selection().get_selected_rows()[1]])
    log(" / ".join(" ".join(FRUIT[row] for row in sorted(selected)) for selected in rows))


def key(_, event):
    if event.keyval != Gdk.KEY_Return:
        return False
    log(f"sent {chat.get_buffer().props.text!r}")
    chat.get_buffer().props.text = ""
    return True


one, many = listbox(Gtk.SelectionMode.SINGLE), listbox(Gtk.SelectionMode.MULTIPLE)
store = Gtk.ListStore(str)
for fruit in FRUIT:
    store.append([fruit])
table = Gtk.TreeView(model=store)
table.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=0))
table.get_selection().set_mode(Gtk.SelectionMode.MULTIPLE)
chat, reporter = Gtk.TextView(height_request=60), Gtk.Button(label="Report")
chat.connect("key-press-event", key)
reporter.connect("clicked", report)
menu = Gtk.Menu()
menu.add(Gtk.MenuItem(label="Archive", visible=True))
extras = Gtk.Button(label="Extras")
extras.connect("clicked", lambda _: menu.popup_at_widget(extras, Gdk.Gravity.SOUTH, Gdk.Gravity.NORTH))
deep = Gtk.Label(label="Buried")
for _ in range(270):
    around = Gtk.Box()
    around.add(deep)
    deep = around
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, width_request=240)
for widget in (named("Chat", chat), named("One", one), named("Many", many), named("Table", table), reporter,
               card("Roomy", 16), card("Full", 0), Gtk.MenuButton(label="More", popup=menu), extras, deep):
    box.add(widget)
window = Gtk.Window(title="Fixture")
window.add(box)
window.show_all()
Gtk.main()
