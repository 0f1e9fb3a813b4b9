"""A synthetic app that shows one stock file dialog, and prints the path that it returns.

Usage: chooser.py gtk3|gtk4|qt open|save|folder FOLDER [PATTERN]
Qt also has the mode "several".
"""

import os
import sys


def show_gtk(version: str, mode: str, folder: str, pattern: str) -> None:
    import gi

    gi.require_version("Gtk", version)
    from gi.repository import Gio, GLib, Gtk

    actions = Gtk.FileChooserAction
    action = {"open": actions.OPEN, "save": actions.SAVE, "folder": actions.SELECT_FOLDER}[mode]
    dialog = Gtk.FileChooserDialog(title="Chooser", action=action, use_header_bar="CHOOSER_HEADER_BAR" in os.environ)
    dialog.add_buttons("_Cancel", Gtk.ResponseType.CANCEL, "_Take", Gtk.ResponseType.ACCEPT)
    dialog.set_default_response(Gtk.ResponseType.ACCEPT)
    dialog.set_current_folder(folder if version == "3.0" else Gio.File.new_for_path(folder))
    if pattern:
        only = Gtk.FileFilter()
        only.set_name(pattern)
        only.add_pattern(pattern)
        dialog.add_filter(only)
    loop = GLib.MainLoop()

    def answer(_: Gtk.Dialog, response: int) -> None:
        print(dialog.get_file().get_path() if response == Gtk.ResponseType.ACCEPT else "cancelled", flush=True)
        loop.quit()

    dialog.connect("response", answer)
    dialog.show()
    loop.run()


def show_qt(mode: str, folder: str, pattern: str) -> None:
    from PyQt5.QtWidgets import QApplication, QFileDialog

    app = QApplication(["chooser"])
    if mode == "folder":
        path = QFileDialog.getExistingDirectory(None, "Chooser", folder)
    elif mode == "several":
        paths, _ = QFileDialog.getOpenFileNames(None, "Chooser", folder, pattern)
        path = ",".join(paths)
    else:
        ask = QFileDialog.getOpenFileName if mode == "open" else QFileDialog.getSaveFileName
        path, _ = ask(None, "Chooser", folder, pattern)
    print(path or "cancelled", flush=True)
    app.quit()


toolkit, kind, start, glob = [*sys.argv[1:], ""][:4]
if toolkit == "qt":
    show_qt(kind, os.path.abspath(start), glob)
else:
    show_gtk(toolkit[-1] + ".0", kind, os.path.abspath(start), glob)
