"""pyatspi_tree.py PID: reads through pyatspi what a snapshot holds, and prints the seconds that the walk took.

Starting Python and finding the app are not counted.
"""

import sys
import time

import pyatspi


def describe(node: pyatspi.Accessible) -> dict:
    faces = node.get_interfaces()
    found = {"role": node.getRole(), "name": node.name, "states": node.getState().getStates()}
    if "Component" in faces:
        found["rect"] = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    if "Action" in faces:
        actions = node.queryAction()
        found["actions"] = [actions.getName(index) for index in range(actions.nActions)]
    if "Value" in faces:
        found["value"] = node.queryValue().currentValue
    if "Text" in faces:
        found["text"] = node.queryText().getText(0, -1)
    found["children"] = [describe(child) for child in node if child is not None]
    return found


app = next(app for app in pyatspi.Registry.getDesktop(0) if app and app.get_process_id() == int(sys.argv[1]))
started = time.perf_counter()
tree = describe(app)
print(time.perf_counter() - started if tree["children"] else "the app has no window")
