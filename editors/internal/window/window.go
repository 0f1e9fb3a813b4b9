// Package window lends the controls of an app's window to one of the things that the app
// shows in turn, such as a thread or a workspace. They work through accessibility.
package window

import (
	"context"
	"slices"

	"github.com/action-tui/action/surface"
)

// Window is an app's window, as far as it concerns one thing.
type Window struct {
	desktop     surface.Desktop
	observation *surface.Observation
	controls    []*surface.Node
}

// Lend adds to an observation the controls that belong to what goes by these names: all of the window's
// if it shows that thing, and else the entries that lead to it. Without a window it says why in AX, and returns nil.
func Lend(ctx context.Context, desktop surface.Desktop, apps, names []string, to *surface.Observation) *Window {
	w, err := find(ctx, desktop, apps, names)
	if err != nil {
		to.AX = surface.Missing(surface.AsError(err).Message)
		return nil
	}
	to.AX = surface.Present(map[string]any{"window": w.observation.Surface.ID})
	if len(w.controls) > 0 {
		// The window's instance makes refs stale when the app restarts.
		group := &surface.Node{Role: surface.RoleGroup, Name: "Window", Meaning: w.observation.Surface.Instance, Children: w.controls}
		to.Tree.Children = append(to.Tree.Children, group)
	}
	return w
}

func find(ctx context.Context, desktop surface.Desktop, apps, names []string) (*Window, error) {
	if desktop == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "accessibility is not available here")
	}
	all, err := desktop.List(ctx)
	if err != nil {
		return nil, err
	}
	isNamed := func(n *surface.Node) bool {
		return n.Name != "" && slices.ContainsFunc(names, func(name string) bool { return surface.FoldName(name) == surface.FoldName(n.Name) })
	}
	var showing, others []*Window
	for _, s := range all {
		// A dialog that waits is a surface of its own, with its own guards.
		if s.Status == surface.StatusWaiting || !slices.ContainsFunc(apps, func(app string) bool { return surface.FoldText(app) == surface.FoldText(s.App) }) {
			continue
		}
		observation, err := desktop.Observe(ctx, s, surface.ObserveOptions{})
		if err != nil {
			return nil, err
		}
		w := &Window{desktop: desktop, observation: observation, controls: entries(observation.Tree, isNamed)}
		if isNamed(observation.Tree) || slices.ContainsFunc(w.controls, func(n *surface.Node) bool { return n.Is(surface.StateSelected) }) {
			w.controls, showing = observation.Tree.Children, append(showing, w)
		} else {
			others = append(others, w)
		}
	}
	if len(showing) == 0 {
		showing = others
	}
	if len(showing) != 1 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "%d windows of %s could hold it", len(showing), apps[0])
	}
	return showing[0], nil
}

// entries returns the innermost nodes that can be clicked and have the name, or a caption with it.
func entries(node *surface.Node, isNamed func(*surface.Node) bool) (found []*surface.Node) {
	for _, child := range node.Children {
		inner := entries(child, isNamed)
		if len(inner) == 0 && child.Takes(surface.Click) && (isNamed(child) || slices.ContainsFunc(child.Children, isNamed)) {
			inner = []*surface.Node{child}
		}
		found = append(found, inner...)
	}
	return found
}

// Takes reports whether a step is the window's to deliver. A nil window takes none.
func (w *Window) Takes(step surface.Step) bool {
	if w == nil || step.Action.Verb == surface.Focus {
		return w != nil
	}
	for node := range w.observation.Tree.All() {
		if node == step.Target {
			return true
		}
	}
	return false
}

func (w *Window) own(step surface.Step) surface.Step {
	step.Observation = w.observation
	if step.Action.Verb == surface.Focus {
		step.Target = w.observation.Tree
	}
	if again := step.Again; again != nil {
		step.Again = func(ctx context.Context) (surface.Step, error) {
			next, err := again(ctx)
			if err != nil {
				return next, err
			}
			if now := next.Observation.Private.(Borrower).Window(); now.Takes(next) {
				return now.own(next), nil
			}
			return next, surface.Errorf(surface.StaleRef, "the window has closed")
		}
	}
	return step
}

// Borrower is what the Private of an observation must be, once it has been lent controls.
type Borrower interface{ Window() *Window }

// Routes implements surface.Router.
func (w *Window) Routes(step surface.Step) []surface.Route { return w.desktop.Routes(w.own(step)) }

// Check makes accessibility's own checks.
func (w *Window) Check(ctx context.Context, step surface.Step) error {
	if guard, ok := w.desktop.(surface.Guard); ok {
		if err := guard.Forbid(w.own(step)); err != nil {
			return err
		}
	}
	if checker, ok := w.desktop.(surface.Checker); ok {
		return checker.Check(ctx, w.own(step))
	}
	return nil
}

// Act delivers a step that the window takes.
func (w *Window) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	return w.desktop.Act(ctx, w.own(step))
}
