package engine

import (
	"context"
	"maps"

	"github.com/action-tui/action/surface"
)

// Modules adds what people's own code has to say about a surface. That costs time, so it is asked only for a
// snapshot's envelope, a kind that nothing else extracts, and a Hinted capture, and never under a Grant.
type Modules interface {
	// Observe returns a section by name for each module that has something to say, or cannot say it.
	Observe(ctx context.Context, e *Engine, view *View) map[string]surface.Section
	// Extract returns nil and no error for a kind that no module has.
	Extract(ctx context.Context, e *Engine, view *View, kind string) ([]surface.Item, error)
	// CaptureHint returns zero when there is none.
	CaptureHint(ctx context.Context, e *Engine, view *View, node *surface.Node) (surface.Framing, error)
}

func (l *locator) asksModules() bool { return l.engine.modules != nil && l.scope.Grant == nil }

func (l *locator) observeModules(ctx context.Context, view *View) {
	if !l.asksModules() {
		return
	}
	if sections := l.engine.modules.Observe(ctx, l.engine, view); len(sections) > 0 {
		fields := map[string]any{"packs": sections}
		maps.Copy(fields, view.Semantic.Fields)
		view.Semantic.Fields = fields
	}
}

func (l *locator) extractByModule(ctx context.Context, view *View, at int, kind string) ([]surface.Item, error) {
	if !l.asksModules() {
		return nil, nil
	}
	items, err := l.engine.modules.Extract(ctx, l.engine, view, kind)
	if items != nil && at != 0 {
		return nil, surface.Errorf(surface.InvalidArgs, "%s is extracted from the whole surface", kind).Suggest("Leave out the target.")
	}
	return items, err
}

// hintByModule keeps the hint that there is when a module fails, and says so.
func (l *locator) hintByModule(ctx context.Context, view *View, at int, placement *surface.Placement) {
	if !l.asksModules() {
		return
	}
	hint, err := l.engine.modules.CaptureHint(ctx, l.engine, view, view.entries[at].node)
	if err == nil {
		err = checkFraming(hint)
	}
	if err != nil {
		placement.Basis += "; a pack's frame was not used: " + surface.AsError(err).Message
	} else if hint != (surface.Framing{}) {
		placement.Hint = hint
	}
}
