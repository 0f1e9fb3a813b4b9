package ops

import (
	"time"

	"github.com/action-tui/action/surface"
)

type chooseArgs struct {
	Path      string `json:"path" arg:"" help:"The file or folder. A relative path starts at the working folder."`
	Overwrite bool   `json:"overwrite,omitempty" help:"In a save dialog, replace the file if it exists."`
}

func (a *chooseArgs) action() (string, surface.Action, error) {
	return "", surface.Action{Text: a.Path, Overwrite: a.Overwrite}, nil
}

func chooseOp() Op {
	op := act[chooseArgs](surface.Choose, "Open or save a path in a file dialog, or go to it in a file manager.",
		"choose ~/notes.txt -s 'Open File'", "choose report.pdf --overwrite -s 'Save As'")
	// It takes several steps, and each waits for the app.
	op.Timeout = 10 * time.Second
	return op
}
