"""qt_office.py LOG: a sheet of a million rows that logs each entry, and a rich text field that logs its bold words."""

from fixture import log
from PyQt5 import QtCore
from PyQt5 import QtWidgets as Qt


class Cells(QtCore.QAbstractTableModel):
    values = {(0, 0): "pears", (0, 1): "4711", (999_998, 2): "far"}

    def rowCount(self, _=None):
        return 1_000_000

    def columnCount(self, _=None):
        return 256

    def flags(self, index):
        return super().flags(index) | QtCore.Qt.ItemIsEditable

    def data(self, index, role):
        if role in (QtCore.Qt.DisplayRole, QtCore.Qt.EditRole):
            return self.values.get((index.row(), index.column()), "")
        return None

    def setData(self, index, value, _):
        self.values[index.row(), index.column()] = value
        log(f"{index.row()},{index.column()}={value}")
        return True


def log_bold():
    formats = notes.document().firstBlock().textFormats()
    units = notes.toPlainText().encode("utf-16-le")
    bold = [units[2 * f.start : 2 * (f.start + f.length)] for f in formats if f.format.font().bold()]
    log("bold " + b"".join(bold).decode("utf-16-le"))


app = Qt.QApplication(["qt-fixture"])
cells, view = Cells(), Qt.QTableView()
view.setModel(cells)
notes = Qt.QTextEdit("Sales 😀 were <b>very good</b> today", accessibleName="Notes")
window = Qt.QWidget(windowTitle="Fixture")
layout = Qt.QVBoxLayout(window)
for widget in view, notes, Qt.QPushButton("Report", clicked=log_bold):
    layout.addWidget(widget)
window.resize(500, 500)
window.show()
app.exec()
