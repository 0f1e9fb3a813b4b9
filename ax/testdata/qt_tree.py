"""qt_tree.py LOG: a Qt 5 tree that goes by its current item, and has a context menu that shares a command with the menu bar."""

from fixture import log
from PyQt5 import QtCore
from PyQt5 import QtWidgets as Qt


def popup(point):
    menu = Qt.QMenu(tree)
    shred = menu.addAction("Shred")
    menu.addAction(save)
    if menu.exec(tree.mapToGlobal(point)) == shred:
        log("shred")


app = Qt.QApplication(["qt-fixture"])
window, tree = Qt.QMainWindow(windowTitle="Fixture"), Qt.QTreeWidget()
window.setCentralWidget(tree)
tree.setHeaderLabels(["Title", "User"])
for title in ("Bank", "Shop"):
    Qt.QTreeWidgetItem(Qt.QTreeWidgetItem(tree, [title, "mira"]), [title + " card", "ola"])
for number in range(1, 401):
    Qt.QTreeWidgetItem(tree, [f"Entry {number}", f"user {number}"])
tree.setSelectionMode(Qt.QTreeWidget.ExtendedSelection)
tree.expandAll()
tree.setCurrentItem(tree.topLevelItem(0))
tree.currentItemChanged.connect(lambda item: log(f"current {item.text(0)}"))
tree.itemDoubleClicked.connect(lambda item: log(f"opened {item.text(0)}"))
tree.setContextMenuPolicy(QtCore.Qt.CustomContextMenu)
tree.customContextMenuRequested.connect(popup)
file = window.menuBar().addMenu("&File")
save = file.addAction("&Save", lambda: log("save"), "Ctrl+Shift+S")
file.addAction("&Home", lambda: tree.setCurrentItem(tree.topLevelItem(0)))
window.show()
app.exec()
