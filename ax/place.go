package ax

import (
	"context"
	"strconv"

	"github.com/action-tui/action/surface"
)

// controlFraming shows a control with its label and neighbours.
var controlFraming = surface.Framing{Padding: 48, Aspect: 16.0 / 9}

// Place implements surface.Placer. A window that the window system lists has its number there, in hex, as its id.
func (a *Adapter) Place(_ context.Context, observation *surface.Observation, node *surface.Node) (surface.Placement, error) {
	s := observation.Surface
	frame := infoOf(observation).window.Rect
	number, err := strconv.ParseUint(windowID(s), 16, 32)
	switch {
	case frame == nil && a.input != nil && a.input.Real() != nil:
		return surface.Placement{}, outOfReach("see or place a window")
	case frame == nil:
		return surface.Placement{}, surface.Errorf(surface.ActionNotSupported, "the window system does not list %s, as under Wayland", s.ID).
			Suggest("Use your desktop's screenshot tool, or start the app under X11.")
	case err != nil:
		return surface.Placement{}, surface.Errorf(surface.StaleRef, "%s was listed before it was on screen", s.ID).
			Suggest("`action-tui surfaces` gives its id now.")
	case s.Is(surface.Minimized):
		return surface.Placement{}, surface.Refusef("visible", "%s is not on screen: it is minimized", s.ID).Suggest("Restore the window first.")
	}
	placement := surface.Placement{
		Window: surface.NativeWindow{ID: number, PID: s.PID, Title: s.Title, Rect: *frame},
		Rect:   *frame, Measured: true, Basis: "the window's rectangle",
	}
	if node == observation.Tree {
		return placement, nil
	}
	if node.Rect == nil || node.Is(surface.StateHidden) {
		return surface.Placement{}, surface.Refusef("visible", "%s %q is not shown", node.Role, node.Name).
			Suggest("Open the menu, tab or section that holds it.")
	}
	shown := node.Rect.Bounds()
	if view := originOf(node).inherited.view; view != nil {
		shown = shown.Intersect(view.Bounds())
	}
	if shown.Empty() || node.Is(surface.StateOffscreen) {
		return surface.Placement{}, surface.Refusef("visible", "%s %q is scrolled out of view", node.Role, node.Name).
			Suggest("`action-tui scroll` brings it into view.")
	}
	placement.Rect = surface.RectOf(shown)
	placement.Basis = "the rectangle that the app reports"
	placement.Hint = controlFraming
	return placement, nil
}
