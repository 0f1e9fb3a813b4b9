package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestAnswerAnAlertAndChooseAPath(t *testing.T) {
	testrig.Tool(t, "zenity")
	desktop := testrig.StartDesktop(t)
	l := server(t, slices.DeleteFunc(slices.Clone(desktop.Env), func(entry string) bool {
		return !strings.HasPrefix(entry, "DISPLAY=") && !strings.HasPrefix(entry, "DBUS_")
	})...)
	app := desktop.Spawn("sh", "-c", "zenity --question --text=Export? && zenity --file-selection --save --title=Destination")
	desktop.Window("Question")
	l.launch(40, "")
	l.shows("Export?")
	l.keys("a")
	l.shows("1-2")
	l.keys("2")
	l.shows("Destination")
	l.keys("1", "G", "Enter")
	l.shows("File Chooser Widget")
	l.keys("g", "Enter")
	l.shows("Choose…")
	l.keys("Enter")
	l.shows("a path")
	path := filepath.Join(desktop.Dir, "report.txt")
	l.keys(path, "Enter")
	l.holds(app.Output, path+"\n")
}
