package pack_test

import (
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// qtEditor has FeatherPad's name, and its titles for Save As.
const qtEditor = `
from PyQt5.QtWidgets import QApplication, QFileDialog, QMainWindow
def save():
    path, _ = QFileDialog.getSaveFileName(window, "Save as...")
    with open(path, "w") as file:
        file.write("kept")
app = QApplication(["featherpad"])
window = QMainWindow(windowTitle="Notes")
window.menuBar().addMenu("File").addAction("Save As", save)
window.show()
app.exec_()
`

func TestTheManualsRecipeSavesThroughADialog(t *testing.T) {
	t.Parallel()
	d := testrig.StartDesktop(t)
	d.Spawn(d.Python("import PyQt5"), "-c", qtEditor)
	d.Window("Notes")
	savesAs(t, d, testrig.Example(t, "docs/recipes.md", "user.save-as").Text, "kept")
}

// savesAs replays a recipe with a path, and checks what the app writes there.
func savesAs(t *testing.T, d *testrig.Desktop, recipe, want string) {
	t.Helper()
	content{"save.json": recipe}.in(t, d.Dir)
	cli := testrig.CLI{T: t, Env: d.Env}
	testrig.Until(t, "the app's menu", func() bool {
		return cli.JSON(nil, "recipe", "run", filepath.Join(d.Dir, "save.json"), "replay", "--value", "path=x", "--dry-run") == nil
	})
	path := filepath.Join(d.Dir, "saved.txt")
	cli.OK(nil, "recipe", "run", filepath.Join(d.Dir, "save.json"), "replay", "--value", "path="+path)
	testrig.Until(t, "the saved file", func() bool { return testrig.Contents(path) == want })
}
