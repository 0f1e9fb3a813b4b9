package recipe

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

// Extractions implements engine.Recipes. Of two recipes with one kind, the library's first stands.
func (l *Library) Extractions(e *engine.Engine, scope engine.Scope, view *engine.View) map[string]func(context.Context, *surface.Node) ([]surface.Item, error) {
	kinds := map[string]func(context.Context, *surface.Node) ([]surface.Item, error){}
	for _, r := range l.Matching(view.Surface) {
		for name, extraction := range r.Extractions {
			if spelling(kinds, name) != "" {
				continue
			}
			kinds[name] = func(ctx context.Context, inside *surface.Node) ([]surface.Item, error) {
				f, err := r.reader(e, scope, view)
				if err != nil {
					return nil, err
				}
				f.timeouts = timeouts{whole: waitTimeout, headStart: stepTimeout}.within(ctx)
				hit, err := f.findAll(ctx, extraction.Each)
				if err == nil && inside != view.Tree {
					hit.nodes, err = hit.inside(view, inside)
				}
				if err != nil {
					return nil, err
				}
				items, err := extraction.items(hit)
				return items, hit.view.WithoutPasswords(ctx, err)
			}
		}
	}
	return kinds
}

// Hint implements engine.Recipes.
func (l *Library) Hint(ctx context.Context, e *engine.Engine, scope engine.Scope, view *engine.View, node *surface.Node) (surface.Framing, bool) {
	for _, r := range l.Matching(view.Surface) {
		for _, name := range Names(r.Targets) {
			if r.Targets[name].Capture == nil {
				continue
			}
			if seen, nodes, err := r.Find(ctx, e, scope, view, name); err == nil {
				if same, _ := counterpart(view, node, seen); slices.Contains(nodes, same) {
					return r.Targets[name].framing(), true
				}
			}
		}
	}
	return surface.Framing{}, false
}

func (t Target) framing() surface.Framing {
	if t.Capture == nil {
		return surface.Framing{}
	}
	return surface.Framing{Padding: t.Capture.Padding, Aspect: t.Capture.aspect}
}

// counterpart finds a node of one view in another.
func counterpart(view *engine.View, node *surface.Node, other *engine.View) (*surface.Node, error) {
	if view == other {
		return node, nil
	}
	return other.Locate(view.Pin(node))
}

func (hit found) inside(view *engine.View, container *surface.Node) ([]*surface.Node, error) {
	if len(hit.nodes) == 0 {
		return nil, nil
	}
	container, err := counterpart(view, container, hit.view)
	return slices.DeleteFunc(hit.nodes, func(node *surface.Node) bool {
		for node != nil && node != container {
			node = hit.view.Parent(node)
		}
		return node == nil
	}), err
}

func (e Extraction) items(hit found) ([]surface.Item, error) {
	items := []surface.Item{}
	for _, node := range hit.nodes {
		if node.Is(surface.StateHidden) {
			continue
		}
		item := surface.Item{}
		if len(e.Fields) == 0 {
			item["text"] = hit.view.Text(node)
			if node.URL != "" {
				item["url"] = node.URL
			}
		}
		for _, name := range Names(e.Fields) {
			field := e.Fields[name]
			nodes := []*surface.Node{node}
			if field.Match != "" {
				// The checks have read it already.
				nodes, _ = hit.view.MatchInside(node, field.Match)
			}
			if len(nodes) > 1 {
				return nil, ambiguous.Targets(nodes, hit.view.Pick, "%d targets match the field %s (%s) of item %d", len(nodes), name, field.Match, len(items)+1).
					Suggest("Narrow it in the recipe, or end it with [1] to take the first.")
			}
			if len(nodes) == 1 {
				item[name] = field.read(hit.view, nodes[0])
			}
		}
		items = append(items, item)
	}
	return items, nil
}

func (f Field) read(view *engine.View, node *surface.Node) string {
	switch f.Read {
	case "name":
		return node.Name
	case "value":
		return node.Value
	case "url":
		return node.URL
	case "states":
		var states []string
		for _, state := range node.States {
			states = append(states, string(state))
		}
		return strings.Join(states, " ")
	default:
		return view.Text(node)
	}
}
