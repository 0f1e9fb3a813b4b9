package target

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// Choices returns those of the prompt that a surface is waiting on.
func Choices(view *engine.View) []*surface.Node {
	if view.Surface.Status != surface.StatusWaiting {
		return nil
	}
	var choices []*surface.Node
	if view.Surface.Kind == surface.KindWindow {
		for node := range view.Tree.All() {
			// The buttons that a prompt leaves to the person have no route.
			if node.Role == surface.RoleButton && !node.Is(surface.StateHidden) && (Target{view, node}).Supports(surface.Click) {
				choices = append(choices, node)
			}
		}
	}
	for _, node := range view.Tree.Children {
		if node.Role == surface.RoleOption && node.Takes(surface.Click) {
			choices = append(choices, node)
		}
	}
	return choices
}

// Wording tells one prompt from the next, also when both ask "Proceed?". It is empty when nothing is asked.
func Wording(view *engine.View) string {
	if view.Surface.Status != surface.StatusWaiting {
		return ""
	}
	wording := view.Surface.Question + "\n"
	for _, choice := range Choices(view) {
		wording += choice.Name + "\n" + choice.Meaning + "\n"
	}
	return wording
}

// IsBusy reports a surface in which something runs or asks.
func IsBusy(s surface.Surface) bool {
	return s.Status == surface.StatusWorking || s.Status == surface.StatusWaiting
}

// IsCockpit reports a pane that is likely another cockpit. It only mirrors other panes, and takes text for its own keys.
func IsCockpit(s surface.Surface) bool {
	return s.Kind == surface.KindTerminal && s.App == "action-tui"
}

// LastIf is a sort key.
func LastIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
