package command

import (
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

// EditOutside opens the selected document or field in the person's own editor.
func EditOutside(_ scene.Scene, t target.Target) action.Action {
	whole, ok := t.WholeText()
	if !ok {
		return scene.Inform("Select a document, or a field of several lines")
	}
	return dialog.WriteOutside(whole, t.Node)
}

// GoToPlace asks for a cell on a spreadsheet, and elsewhere does the other thing.
func GoToPlace(elsewhere action.Action) scene.Command {
	return func(s scene.Scene) action.Action {
		if s.Shown.View == nil || target.Whole(s.Shown.View).Sheet() == nil {
			return elsewhere
		}
		return dialog.NewPrompt("Go to a cell", widget.FieldOptions{Placeholder: "a name such as B7"}, func(name string) action.Action {
			cell, ok := surface.ParseCell(strings.TrimSpace(name))
			if !ok {
				return scene.Complain("A cell's name is letters and a number, such as B7.")
			}
			return action.Batch{scene.Focus{Panel: scene.Viewer}, panel.GoToCell(s.Shown.Surface, cell)}
		})
	}
}
