package ax

import (
	"slices"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

// forbidUnderWayland refuses a step that only Wayland stands in the way of, so that nobody is told to allow what would fail anyway.
func (a *Adapter) forbidUnderWayland(step surface.Step) error {
	if a.input == nil {
		return nil
	}
	noRealInput := a.input.Real()
	if noRealInput == nil {
		return nil
	}
	listed := step.Observation.Native.Available()
	if step.Action.Verb == surface.Focus {
		if listed {
			return nil
		}
		return outOfReach("move the focus")
	}
	if !listed && selectsQtRows(step) {
		return rowsOutOfReach()
	}
	if len(accessibilityRoutes(step)) > 0 && accessibilityCanDo(step) {
		return nil
	}
	switch routes := a.routesIfListed(step); {
	case len(routes) == 0, listed && slices.Contains(routes, postRoute):
		return nil
	case listed:
		return noRealInput
	case rowToClick(step) != nil:
		return rowsOutOfReach()
	case routes[0] == pointerRoute:
		return outOfReach("use the pointer, which this " + string(step.Action.Verb) + " needs")
	}
	return outOfReach("send keys, which this " + string(step.Action.Verb) + " needs")
}

// selectsQtRows goes by the view, because a step is judged before its options have been found.
func selectsQtRows(step surface.Step) bool {
	return step.Action.Verb == surface.Select && slices.ContainsFunc(step.Target.Children, keepsCursor)
}

func rowsOutOfReach() *surface.Error {
	return outOfReach("click a row, and Qt moves its cursor only for a click").
		Suggest("Start the app with QT_QPA_PLATFORM=xcb, so that it runs in XWayland. Rows that are in view can then be selected.")
}

// outOfReach is the refusal for a window that is Wayland's own.
func outOfReach(what string) *surface.Error {
	return surface.Errorf(surface.ActionNotSupported, "Wayland does not let another program %s", what).With("check", "supported").
		Suggest("%s For the rest, log in to an X11 session.", input.WorksUnderWayland)
}
