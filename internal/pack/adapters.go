package pack

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// adaptersFor returns the packs that have a TypeScript adapter and declare the surface.
func (s *Store) adaptersFor(on surface.Surface) []*Pack {
	return slices.DeleteFunc(s.installed(), func(p *Pack) bool { return p.Adapter == "" || !p.Covers(on) })
}

// Adapters names the packs whose adapter is declared for the surface. It runs none of them.
func (s *Store) Adapters(on surface.Surface) (names []string) {
	for _, p := range s.adaptersFor(on) {
		names = append(names, p.Name)
	}
	return names
}

// Offer is an action that Run would take.
type Offer struct {
	Pack, Action string
	Values       []string
}

// Offers returns the declared actions of the adapters for a surface, and the first reason why one does not load.
func (s *Store) Offers(ctx context.Context, on surface.Surface) (offers []Offer, failure error) {
	for _, p := range s.adaptersFor(on) {
		var shape module.Shape
		m, err := p.module(s.Executable)
		if err == nil {
			shape, err = m.Describe(ctx)
		}
		failure = cmp.Or(failure, err)
		for _, name := range recipe.Names(shape.Actions) {
			if _, declared := p.action(name); declared {
				offers = append(offers, Offer{Pack: p.Name, Action: name, Values: shape.Actions[name].Values})
			}
		}
	}
	return offers, failure
}

// reader prepares a pack's adapter to read a view's surface.
func (s *Store) reader(p *Pack, e *engine.Engine, view *engine.View) (*module.Module, module.On, error) {
	on := module.On{Engine: e, View: view}
	on.Request.Surface = view.Surface.ID
	on.Request.Grant, _ = p.grant("", false)
	m, err := p.module(s.Executable)
	return m, on, err
}

// Observe returns a section for each adapter that has something to say, or cannot.
func (s *Store) Observe(ctx context.Context, e *engine.Engine, view *engine.View) map[string]surface.Section {
	sections := map[string]surface.Section{}
	for _, p := range s.adaptersFor(view.Surface) {
		var fields map[string]any
		m, on, err := s.reader(p, e, view)
		if view.Partial != "" {
			on.View = nil
		}
		if err == nil {
			fields, err = m.Observe(ctx, on)
		}
		if err != nil && !declined(err) {
			sections[p.Name] = surface.Missing(surface.AsError(err).Message)
		} else if fields != nil {
			sections[p.Name] = surface.Present(fields)
		}
	}
	return sections
}

func declined(err error) bool { return surface.CodeOf(err) == surface.SurfaceNotFound }

// Extract returns nil and no error if no adapter has the kind. One that fails matters only if no other has it.
func (s *Store) Extract(ctx context.Context, e *engine.Engine, view *engine.View, kind string) ([]surface.Item, error) {
	var failure error
	for _, p := range s.adaptersFor(view.Surface) {
		var items []surface.Item
		m, on, err := s.reader(p, e, view)
		if err == nil {
			items, err = m.Extract(ctx, on, kind)
		}
		if err == nil && items != nil {
			return items, nil
		} else if !declined(err) {
			failure = cmp.Or(failure, err)
		}
	}
	return nil, failure
}

// CaptureHint returns the first frame that an adapter offers for the node.
func (s *Store) CaptureHint(ctx context.Context, e *engine.Engine, view *engine.View, node *surface.Node) (surface.Framing, error) {
	var failure error
	for _, p := range s.adaptersFor(view.Surface) {
		var hint surface.Framing
		m, on, err := s.reader(p, e, view)
		if err == nil {
			hint, err = m.CaptureHint(ctx, on, node)
		}
		if err == nil && hint != (surface.Framing{}) {
			return hint, nil
		} else if !declined(err) {
			failure = cmp.Or(failure, err)
		}
	}
	return surface.Framing{}, failure
}

// Run runs an action of a pack's adapter. With no surface named, it takes the only one that the pack declares.
func (s *Store) Run(ctx context.Context, on module.On, name, action string, values map[string]string) (*module.Outcome, error) {
	p, err := s.Find(name)
	if err != nil {
		return nil, err
	}
	if p.Adapter == "" && p.Problem == nil {
		return nil, invalid("the pack %s has no TypeScript adapter", p.Name).Suggest("`action-tui recipe run` runs its recipes.")
	}
	m, err := p.module(s.Executable)
	if err != nil {
		return nil, err
	}
	shape, err := m.Describe(ctx)
	if err != nil {
		return nil, err
	}
	names := recipe.Names(shape.Actions)
	if at := slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, action) }); at >= 0 && !slices.Contains(names, action) {
		action = names[at]
	}
	defined, exists := shape.Actions[action]
	if !exists || action == "" {
		return nil, invalid("%s has no action %.60q", m.Name, action).Suggest("It has %s.", cmp.Or(plain.Line(strings.Join(names, ", ")), "none"))
	}
	values, err = defined.Bind(action, values)
	if err != nil {
		return nil, err
	}
	on.Request.Grant, err = p.grant(action, defined.Verifies)
	if err != nil {
		return nil, err
	}
	if on.Request.Surface == "" {
		on.Request.Surface, err = p.onlySurface(ctx, on.Engine)
		if err != nil {
			return nil, err
		}
	}
	return m.Run(ctx, on, action, defined, values)
}

func (p *Pack) onlySurface(ctx context.Context, e *engine.Engine) (string, error) {
	listing := e.Surfaces(ctx)
	covered := slices.DeleteFunc(listing.Surfaces, func(s surface.Surface) bool { return !p.Covers(s) })
	switch len(covered) {
	case 0:
		none := surface.Errorf(surface.SurfaceNotFound, "no surface is one that the pack %s is for", p.Name).Suggest("Open a %s.", p.Surfaces[0])
		return "", listing.Lacks(none, "which surface the pack "+p.Name+" is for")
	case 1:
		return covered[0].ID, nil
	default:
		return "", ambiguous.Surfaces(covered, "the pack %s is for %d of the surfaces", p.Name, len(covered))
	}
}
