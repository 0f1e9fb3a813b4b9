package target

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// FieldIn returns the field that holds the text of an app's combobox, or nil.
func FieldIn(view *engine.View, node *surface.Node) *surface.Node {
	if node.Role != surface.RoleCombobox || node.Takes(surface.Fill) || view.Surface.Kind != surface.KindWindow {
		return nil
	}
	for _, child := range node.Children {
		if child.Takes(surface.Fill) && !child.Is(surface.StateHidden) {
			return child
		}
	}
	return nil
}

// Field is what typing on the target edits: the field inside a combobox, or else the target itself.
func (t Target) Field() Target {
	if field := FieldIn(t.View, t.Node); field != nil {
		t.Node = field
	}
	return t
}
