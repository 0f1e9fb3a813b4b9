// Package window serves apps that show one thread or workspace at a time in one window.
// It adds the window's controls to that thread's tree, and they work through accessibility.
package window

import (
	"context"
	"slices"

	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/surface"
)

// Window is an app's window, with the controls that belong to one thread or workspace.
type Window struct {
	observation *surface.Observation
	controls    []*surface.Node
}

// Attach adds to an observation the controls of the thread or workspace that has one of these names.
// Those are all of the window's controls while the window shows it, and otherwise only the entries that switch to it.
// Without a window, Attach gives the reason in the observation's AX section, and returns nil.
func Attach(ctx context.Context, desktop surface.Desktop, apps, names []string, to *surface.Observation) *Window {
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
		w := &Window{observation: observation, controls: entries(observation.Tree, isNamed)}
		if isNamed(observation.Tree) || slices.ContainsFunc(w.controls, func(n *surface.Node) bool { return n.Is(surface.StateSelected) }) {
			w.controls = observation.Tree.Children
			showing = append(showing, w)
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

// Holder is the Private of an observation to which Attach has added controls.
type Holder interface {
	// Window returns what Attach did, which may be nil.
	Window() *Window
}

// Forwarder delivers steps on a window's controls, and focus, through the desktop.
func Forwarder(desktop surface.Desktop) forward.Forwarder {
	return forward.Forwarder{Inner: desktop, Translate: inWindow}
}

func inWindow(step surface.Step) (surface.Step, bool) {
	w := step.Observation.Private.(Holder).Window()
	if w == nil {
		return step, false
	}
	step.Observation = w.observation
	if step.Action.Verb == surface.Focus {
		step.Target = w.observation.Tree
	}
	for node := range w.observation.Tree.All() {
		if node == step.Target {
			return step, true
		}
	}
	return step, false
}
