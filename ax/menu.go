package ax

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// openMenu brings the window forward first. A menu grabs the keyboard, and must
// not do so while the person's own window looks as if it had the focus.
func (in *inputAction) openMenu(ctx context.Context) (surface.Outcome, error) {
	element, operation, err := translate(in.Step)
	if err != nil {
		return surface.Outcome{}, err
	}
	if err := in.session.Activate(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := in.backend.Perform(ctx, element, operation); err != nil {
		return surface.Outcome{}, err
	}
	return in.leaveMenuOpen(ctx, true), nil
}

// leaveMenuOpen deals with a menu that the action has opened, and returns a verified outcome if there is one.
// If the menu survives without the keyboard, the person gets that back. Otherwise its window keeps the focus,
// since moving the focus would close the menu or leave its grab in place.
func (in *inputAction) leaveMenuOpen(ctx context.Context, expected bool) surface.Outcome {
	if in.Route == postRoute {
		// The person still has the focus, and inBackground closes any menu.
		return surface.Outcome{}
	}
	limit := time.Duration(0)
	if expected {
		limit = focusWait
	}
	if in.session.Settle(ctx) != nil || !wait.Within(ctx, limit, pollInterval, in.session.MenuOpen) {
		return surface.Outcome{}
	}
	const answer = "click one of its items, or close it with `press Escape --allow focus`"
	outcome := verified(in.Route.Channel, "a menu is open")
	if quirksOf(in.Step).MenusStay {
		in.session.FreeKeyboard()
		outcome.Warnings = []string{"the menu stays open; " + answer}
	} else {
		in.session.LendFocus()
		outcome.Warnings = []string{"the open menu's window keeps the focus; " + answer}
	}
	return outcome
}

func isMenuItem(node *surface.Node) bool {
	return strings.HasPrefix(string(node.Role), string(roleMenuItem))
}

// showsMenu reports whether a menu, or a combobox's list, is open in a tree.
func showsMenu(tree *surface.Node) bool {
	for node := range tree.All() {
		if isMenuItem(node) && !node.Is(surface.StateHidden) || node.Role == surface.RoleCombobox && node.Is(surface.StateExpanded) {
			return true
		}
	}
	return false
}

// mayOpenContextMenu reports a real click or key in a window that has a tree.
func mayOpenContextMenu(step surface.Step) bool {
	verb := step.Action.Verb
	return (verb == surface.Click || verb == surface.Press) && step.Route != postRoute && originOf(step.Observation.Tree).element != nil
}
