"""gtk3.py LOG [ROWS]: a GTK 3 window with one of each control.

SIGUSR1 changes its status label, and SIGUSR2 hangs its main loop.
"""

import signal
import sys
import time

import gi
from fixture import log

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk


def named(name, widget):
    widget.get_accessible().set_name(name)
    return widget


def column(*children):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for child in children:
        box.add(child)
    return box


def button(label, clicked=None, **properties):
    widget = Gtk.Button(label=label, **properties)
    widget.connect("clicked", clicked or (lambda _: log(f"click {label}")))
    return widget


def entry(key, **properties):
    widget = Gtk.Entry(**properties)
    widget.connect("changed", lambda _: widget.get_text() and log(f"{key}={widget.get_text()}"))
    widget.connect("activate", lambda _: log(f"submit {key}"))
    return widget


def toggle(widget):
    widget.connect("toggled", lambda _: log(f"{widget.get_label()}={widget.get_active()}"))
    return widget


def number(name, widget):
    widget.connect("value-changed", lambda _: log(f"{name}={widget.get_value():g}"))
    return named(name, widget)


def scrolled(name, child, height):
    pane = Gtk.ScrolledWindow(min_content_height=height, min_content_width=260)
    pane.add(child)
    pane.get_vadjustment().connect("value-changed", lambda _: log(f"scroll {name}"))
    return pane


def confirm(_):
    dialog = Gtk.MessageDialog(transient_for=window, modal=True, title="Really", text="Drop the database?",
                               buttons=Gtk.ButtonsType.YES_NO)
    log(f"confirmed={dialog.run() == Gtk.ResponseType.YES}")
    dialog.destroy()


def hang(*_):
    log("hanging")
    time.sleep(600)


def menus():
    export, locked = Gtk.MenuItem(label="Export"), Gtk.MenuItem(label="Publish", sensitive=False)
    for item in (export, locked):
        item.connect("activate", lambda item: log(f"menu {item.get_label()}"))
    menu, top, bar = Gtk.Menu(), Gtk.MenuItem(label="File"), Gtk.MenuBar()
    for item in (export, locked, toggle(Gtk.CheckMenuItem(label="Autosave"))):
        menu.add(item)
    top.set_submenu(menu)
    bar.add(top)
    return bar


def regions():
    combo = Gtk.ComboBoxText()
    for region in ("Europe", "Asia", "Africa"):
        combo.append_text(region)
    combo.set_active(0)
    combo.connect("changed", lambda _: log(f"Region={combo.get_active_text()}"))
    return column(Gtk.Label(label="Region", mnemonic_widget=combo), combo)


def tabs():
    book = Gtk.Notebook()
    book.append_page(button("Apply"), Gtk.Label(label="General"))
    book.append_page(button("Reset"), Gtk.Label(label="Advanced"))
    book.show_all()
    book.connect("switch-page", lambda _book, _page, index: log(f"page={index}"))
    return book


def fruits():
    box = Gtk.ListBox()
    for fruit in ("Apple", "Pear"):
        box.add(Gtk.Label(label=fruit))
    box.connect("row-selected", lambda _, row: row and log(f"fruit={row.get_child().get_text()}"))
    return named("Fruit", box)


def jobs(count):
    store = Gtk.ListStore(str, str, bool)
    for index in range(count):
        store.append([f"job-{index}", f"owner-{index % 7}", False])
    view, done = Gtk.TreeView(model=store), Gtk.CellRendererToggle()

    def selected(selection):
        log(" ".join(["selected", *(store[path][0] for path in selection.get_selected_rows()[1])]))

    job, name = Gtk.TreeViewColumn("Job", Gtk.CellRendererPixbuf()), Gtk.CellRendererText()
    job.pack_start(name, True)
    job.add_attribute(name, "text", 0)
    view.append_column(job)
    view.append_column(Gtk.TreeViewColumn("Owner", Gtk.CellRendererText(), text=1))
    view.append_column(Gtk.TreeViewColumn("Done", done, active=2))
    view.get_selection().connect("changed", selected)
    view.get_selection().set_mode(Gtk.SelectionMode.MULTIPLE)
    view.connect("row-activated", lambda _view, path, _column: log(f"open {store[path][0]}"))
    return scrolled("jobs", named("Jobs", view), 140)


def folders():
    store = Gtk.TreeStore(str)
    store.append(store.append(None, ["src"]), ["main.go"])
    view = Gtk.TreeView(model=store, headers_visible=False)
    view.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=0))
    view.connect("row-expanded", lambda *_: log("expanded"))
    return named("Folders", view)


def notes():
    view = Gtk.TextView()
    view.get_buffer().connect("changed", lambda text: text.props.text and log(f"Notes={text.props.text!r}"))
    return scrolled("notes", named("Notes", view), 60)


GLib.set_prgname("gtk3-fixture")
release, status, small = entry("Release"), Gtk.Label(label="Idle"), toggle(Gtk.RadioButton(label="Small"))
trap = Gtk.Entry()
trap.connect("changed", hang)
staging = Gtk.Frame(label="Staging")
staging.add(button("Delete"))
left = column(
    menus(), staging, Gtk.Label(label="Release", mnemonic_widget=release), release,
    named("Trap", trap), entry("Filter", placeholder_text="Filter"), named("Locked", entry("Locked", sensitive=False)),
    named("Serial", entry("Serial", editable=False, text="A-1")),
    named("Token", entry("Token", visibility=False, text="fixture-secret")), notes(),
    toggle(Gtk.CheckButton(label="Notify")), small, toggle(Gtk.RadioButton(label="Large", group=small)),
    button("Ship", sensitive=False), button("Drop", confirm), status)
right = column(
    regions(), number("Volume", Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)),
    number("Copies", Gtk.SpinButton.new_with_range(1, 9, 1)), tabs(), fruits(), folders(),
    scrolled("steps", named("Steps", column(*(button(f"Step {n}") for n in range(30)))), 100),
    jobs(int(sys.argv[2]) if len(sys.argv) > 2 else 3))
both = Gtk.Box()
both.add(left)
both.add(right)
window = Gtk.Window(title="Fixture")
window.add(both)
window.connect("destroy", Gtk.main_quit)
window.show_all()
GLib.unix_signal_add(0, signal.SIGUSR1, lambda: status.set_text("Deployed"))
GLib.unix_signal_add(0, signal.SIGUSR2, hang)
Gtk.main()
