package engine

import (
	"context"

	"github.com/action-tui/action/surface"
)

// Recipes adds what people have written about their own surfaces. It is asked
// only for a kind that nothing else extracts, and for a capture that is Hinted.
type Recipes interface {
	// Extractions returns, by kind, ways to extract from inside a node of the view.
	Extractions(e *Engine, scope Scope, view *View) map[string]func(context.Context, *surface.Node) ([]surface.Item, error)
	// Hint returns the frame in which a node is best understood, if there is one.
	Hint(ctx context.Context, e *Engine, scope Scope, view *View, node *surface.Node) (surface.Framing, bool)
}

// Matches reads the scope's surface once, and returns every node that a target names. With all, nothing is paged.
func (e *Engine) Matches(ctx context.Context, scope Scope, target string, all bool) (*View, []*surface.Node, error) {
	l, err := e.newLocator(scope, target, nil)
	if err != nil {
		return nil, nil, err
	}
	needs := l.needs()
	needs.All = needs.All || all
	view, err := l.observe(ctx, needs)
	if err != nil {
		return nil, nil, err
	}
	found, err := l.matches(view)
	nodes := view.nodesAt(found)
	// Finding the option that is about to be clicked must not replace the question that the caller saw.
	if len(nodes) > 0 && nodes[0].Role != surface.RoleOption || e.seen(l.scope, view).isAnswered() {
		e.noteLook(l.scope, view, false)
	}
	return view, nodes, err
}

func (v *View) nodesAt(positions []int) (nodes []*surface.Node) {
	for _, at := range positions {
		nodes = append(nodes, v.entries[at].node)
	}
	return nodes
}
