"""qt_popups.py LOG: a Qt 5 window whose controls open dialogs and menus from within their handlers."""

from fixture import log
from PyQt5 import QtCore
from PyQt5 import QtWidgets as Qt


def rename():
    log(f"renamed={Qt.QInputDialog.getText(window, 'New name', 'Name')[1]}")


def popup():
    menu = Qt.QMenu()
    menu.addAction("Archive", lambda: log("archive"))
    menu.exec(window.pos())
    log("menu closed")


app = Qt.QApplication(["qt-fixture"])
window, body = Qt.QMainWindow(windowTitle="Fixture"), Qt.QWidget()
window.setCentralWidget(body)
window.menuBar().addMenu("File").addAction("Rename", rename, "Ctrl+R")
message, everything = Qt.QLineEdit(), Qt.QCheckBox("Everything")
message.setCompleter(Qt.QCompleter(["apple", "apricot"]))
everything.setCheckState(QtCore.Qt.PartiallyChecked)
everything.toggled.connect(lambda on: log(f"Everything={on}"))
form = Qt.QFormLayout(body)
form.addRow(everything)
form.addRow("Message", message)
for label, handler in {"Send": lambda: log(f"sent {message.text()}"), "Rename": rename, "More": popup}.items():
    form.addRow(Qt.QPushButton(label, clicked=handler))
window.show()
app.exec()
