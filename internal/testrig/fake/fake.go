// Package fake is an in-memory adapter, for tests of the engine and its front ends.
package fake

import (
	"context"
	"slices"
	"sync"

	"github.com/action-tui/action/surface"
)

// Adapter serves trees that a test sets, and records what is delivered to them.
type Adapter struct {
	// OnAct, if set, replaces the default effect of an action. It runs unlocked.
	OnAct func(step surface.Step) (surface.Outcome, error)

	mu       sync.Mutex
	surfaces []surface.Observation
	received []surface.Step
}

// New returns an adapter whose ids start with "fake:".
func New() *Adapter { return &Adapter{} }

// Window sets the window "fake:"+title to hold the nodes, and returns its id.
func (a *Adapter) Window(title string, nodes ...*surface.Node) string {
	id := "fake:" + title
	a.Put(surface.Observation{
		Surface: surface.Surface{ID: id, Kind: surface.KindWindow, App: "app", Title: title},
		Tree:    Node(surface.RoleWindow, title, nodes...), Source: surface.ChannelAX, AX: surface.Present(nil),
	})
	return id
}

// Put adds a surface, or replaces the one with the same id.
func (a *Adapter) Put(observation surface.Observation) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if at := a.find(observation.Surface.ID); at >= 0 {
		a.surfaces[at] = observation
	} else {
		a.surfaces = append(a.surfaces, observation)
	}
}

// Edit changes a surface in place. Observations made earlier keep their own copy.
func (a *Adapter) Edit(id string, edit func(*surface.Observation)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	edit(&a.surfaces[a.find(id)])
}

// Remove closes a surface.
func (a *Adapter) Remove(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.surfaces = slices.DeleteFunc(a.surfaces, func(o surface.Observation) bool { return o.Surface.ID == id })
}

// Received returns the steps that were delivered.
func (a *Adapter) Received() []surface.Step {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.received)
}

func (a *Adapter) find(id string) int {
	return slices.IndexFunc(a.surfaces, func(o surface.Observation) bool { return o.Surface.ID == id })
}

// Info implements surface.Adapter.
func (a *Adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: "fake", Scheme: "fake"}
}

// List implements surface.Lister.
func (a *Adapter) List(context.Context) ([]surface.Surface, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var surfaces []surface.Surface
	for _, observation := range a.surfaces {
		surfaces = append(surfaces, observation.Surface)
	}
	return surfaces, nil
}

// Observe implements surface.Adapter. A surface with a Problem is unresponsive.
func (a *Adapter) Observe(_ context.Context, s surface.Surface, _ surface.ObserveOptions) (*surface.Observation, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	at := a.find(s.ID)
	if at < 0 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "there is no %s", s.ID)
	}
	observation := a.surfaces[at]
	if problem := observation.Surface.Problem; problem != "" {
		return nil, surface.Errorf(surface.AppUnresponsive, "%s", problem)
	}
	observation.Tree = clone(observation.Tree)
	return &observation, nil
}

func clone(node *surface.Node) *surface.Node {
	copied := *node
	copied.Private = node
	copied.States = slices.Clone(node.States)
	copied.Children = nil
	for _, child := range node.Children {
		copied.Children = append(copied.Children, clone(child))
	}
	return &copied
}

// Routes implements surface.Router.
func (a *Adapter) Routes(step surface.Step) []surface.Route {
	switch {
	case step.Action.Verb == surface.Focus:
		return []surface.Route{{Channel: step.Observation.Source, Risk: surface.RiskFocus}}
	case step.Target.Takes(step.Action.Verb):
		return []surface.Route{{Channel: step.Observation.Source, Risk: surface.RiskBackground}}
	default:
		return nil
	}
}

// Act implements surface.Adapter.
func (a *Adapter) Act(_ context.Context, step surface.Step) (surface.Outcome, error) {
	a.mu.Lock()
	a.received = append(a.received, step)
	a.mu.Unlock()
	if a.OnAct != nil {
		return a.OnAct(step)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	node := step.Target.Private.(*surface.Node)
	switch step.Action.Verb {
	case surface.Fill:
		node.Value = step.Action.Text
	case surface.Type:
		node.Value += step.Action.Text
	case surface.Select:
		node.Value = step.Option.Name
	case surface.Check:
		node.States = append(node.States, surface.StateChecked)
	case surface.Uncheck:
		node.States = slices.DeleteFunc(node.States, func(s surface.State) bool { return s == surface.StateChecked })
	default:
	}
	return surface.Outcome{}, nil
}

// Node returns a node with the actions that its role usually takes.
func Node(role surface.Role, name string, children ...*surface.Node) *surface.Node {
	actions := map[surface.Role][]surface.Verb{
		surface.RoleButton: {surface.Click}, surface.RoleLink: {surface.Click}, "menuitem": {surface.Click},
		surface.RoleTextbox:  {surface.Fill, surface.Type},
		surface.RoleCheckbox: {surface.Click, surface.Check, surface.Uncheck},
		surface.RoleCombobox: {surface.Select},
		surface.RoleTerminal: {surface.Type, surface.Press},
	}
	return &surface.Node{Role: role, Name: name, Children: children, Actions: actions[role]}
}

// With adds states to a node and returns it.
func With(node *surface.Node, states ...surface.State) *surface.Node {
	node.States = append(node.States, states...)
	return node
}
