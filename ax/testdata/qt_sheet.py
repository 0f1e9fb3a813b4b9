"""qt_sheet.py LOG: a table of a spreadsheet's size, which logs each cell that is asked for outside the view."""

from fixture import log
from PyQt5 import QtCore
from PyQt5 import QtWidgets as Qt

TOP = 5000


class Cells(QtCore.QAbstractTableModel):
    def rowCount(self, _=None):
        return 20_000

    def columnCount(self, _=None):
        return 1024

    def data(self, index, role):
        if role != QtCore.Qt.AccessibleTextRole:
            return None
        with_headers = view.viewport().rect().adjusted(-60, -30, 0, 0)
        if not view.visualRect(index).intersects(with_headers):
            log(f"read {index.row()},{index.column()}")
        return f"R{index.row()}C{index.column()}"


app = Qt.QApplication(["qt-fixture"])
cells, view = Cells(), Qt.QTableView()
view.setModel(cells)
for row in range(TOP + 2, TOP + 900):
    view.hideRow(row)
window = Qt.QMainWindow(windowTitle="Fixture")
window.setCentralWidget(view)
window.resize(500, 300)
window.show()
view.scrollTo(cells.index(TOP, 0), Qt.QAbstractItemView.PositionAtTop)
app.exec()
