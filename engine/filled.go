package engine

import (
	"slices"
	"time"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// Writing to a window's field does not give it the focus, but an Enter that follows is meant for that field.

// filledFor is how long a field counts as just filled.
const filledFor = 5 * time.Minute

// noteFilled records the field that an action wrote to. Any other input to the window ends that.
func (e *Engine) noteFilled(scope Scope, p *plan) {
	action := p.step.Action
	if p.view.Surface.Kind != surface.KindWindow || action.Verb == surface.Focus || action.Verb == surface.Scroll {
		return
	}
	writes := (action.Verb == surface.Fill || action.Verb == surface.Type) && !action.Enter &&
		slices.Contains([]surface.Role{surface.RoleTextbox, "searchbox", "spinbutton"}, p.step.Target.Role)
	s := e.seen(scope, p.view)
	switch {
	case writes:
		s.Filled = &session.Filled{At: time.Now(), Instance: p.view.Surface.Instance, Field: p.view.identityOf(p.at)}
	case s.Filled == nil:
		return
	default:
		s.Filled = nil
	}
	e.keepSeen(scope, p.view.Surface.ID, s)
}

// fieldForEnter returns the field that the caller has just filled, if the request is an Enter with no target.
func (l *locator) fieldForEnter(view *View, request Request) (int, bool) {
	keys := request.Action.Keys
	isEnter := request.Action.Verb == surface.Press && len(keys) > 0 && keys[0] == surface.Key{Name: "enter"}
	if !isEnter || request.hasTarget() || view.Surface.Kind != surface.KindWindow {
		return 0, false
	}
	filled := l.engine.seen(l.scope, view).Filled
	if filled == nil || filled.Instance != view.Surface.Instance || time.Since(filled.At) > filledFor {
		return 0, false
	}
	found := view.withIdentity(filled.Field)
	if len(found) != 1 || view.entries[found[0]].node.Is(surface.StateHidden) {
		return 0, false
	}
	return found[0], true
}
