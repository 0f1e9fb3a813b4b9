"""A Qt window whose controls were created in another order than they are drawn in."""
import sys

from PyQt5.QtWidgets import QApplication, QGridLayout, QLabel, QLineEdit, QMainWindow, QPushButton, QToolButton, QWidget


def log(text):
    with open(sys.argv[1], "a") as file:
        file.write(text + "\n")


app = QApplication(["fixture"])
window = QMainWindow(windowTitle="Fixture")
body = QWidget()
grid = QGridLayout(body)
window.setCentralWidget(body)
grid.addWidget(QToolButton(toolTip="<p style='white-space:pre'>Count <b>words</b></p>"), 2, 0)
for column, side in ((1, "right"), (0, "left")):
    button = QPushButton("Open")
    button.clicked.connect(lambda _, side=side: log(side))
    grid.addWidget(button, 1, column)
grid.addWidget(QLabel("Find:"), 0, 0)
grid.addWidget(QLineEdit(toolTip="To be replaced"), 0, 1)
window.menuBar().addMenu("File").addAction("Quit")
window.show()
app.exec_()
