"""qt.py LOG: a Qt 5 window with the common controls."""

from fixture import log
from PyQt5 import QtWidgets as Qt


def button(label, clicked=None, **properties):
    return Qt.QPushButton(label, clicked=clicked or (lambda: log(f"click {label}")), **properties)


def confirm():
    log(f"confirmed={Qt.QMessageBox.question(window, 'Really', 'Drop the database?') == Qt.QMessageBox.Yes}")


app = Qt.QApplication(["qt-fixture"])
window, body = Qt.QMainWindow(windowTitle="Fixture"), Qt.QWidget()
window.setCentralWidget(body)
window.menuBar().addMenu("File").addAction("Export", lambda: log("menu Export"))
region, book, jobs, fruit = Qt.QComboBox(), Qt.QTabWidget(), Qt.QTableWidget(40, 2), Qt.QListWidget()
region.addItems(["Europe", "Asia"])
region.currentTextChanged.connect(lambda text: log(f"Region={text}"))
fruit.addItems(["Apple", "Pear"])
fruit.itemSelectionChanged.connect(lambda: [log(f"fruit={item.text()}") for item in fruit.selectedItems()])
book.addTab(button("Apply"), "General")
book.addTab(button("Reset"), "Advanced")
book.currentChanged.connect(lambda index: log(f"page={index}"))
jobs.setHorizontalHeaderLabels(["Job", "Owner"])
for row in range(40):
    jobs.setItem(row, 0, Qt.QTableWidgetItem(f"job-{row}"))
    jobs.setItem(row, 1, Qt.QTableWidgetItem(f"owner-{row % 7}"))
jobs.itemSelectionChanged.connect(lambda: [log(f"selected {item.text()}") for item in jobs.selectedItems()[:1]])
jobs.verticalScrollBar().valueChanged.connect(lambda _: log("scroll jobs"))
form = Qt.QFormLayout(body)
form.addRow("Release", Qt.QLineEdit(textChanged=lambda text: text and log(f"Release={text}")))
form.addRow("Token", Qt.QLineEdit("fixture-secret", echoMode=Qt.QLineEdit.Password))
form.addRow("Region", region)
form.addRow("Volume", Qt.QSlider(maximum=100, valueChanged=lambda value: log(f"Volume={value}")))
form.addRow("Fruit", fruit)
form.addRow("Jobs", jobs)
for widget in (Qt.QCheckBox("Notify", toggled=lambda on: log(f"Notify={on}")), button("Save"),
               button("Ship", enabled=False), button("Drop", confirm), book):
    form.addRow(widget)
window.show()
app.exec()
