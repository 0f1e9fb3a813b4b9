package engine

import (
	"context"

	"github.com/action-tui/action/internal/text/document"
	"github.com/action-tui/action/surface"
)

// ReadMarkdown returns a page, or the part of it that a target names, as Markdown.
func (e *Engine) ReadMarkdown(ctx context.Context, scope Scope, target string) (Reading, error) {
	l, err := e.newLocator(scope, target, nil)
	if err != nil {
		return Reading{}, err
	}
	view, at, err := l.once(ctx, surface.ObserveOptions{All: true, Document: true})
	if err != nil {
		return Reading{}, err
	}
	node := view.entries[at].node
	switch {
	case view.Document == nil || view.Document.Secondary:
		return Reading{}, surface.Errorf(surface.ActionNotSupported, "%s is not a page, so it has no Markdown", view.title()).Suggest("Read it without --markdown.")
	case node.Is(surface.StateSecure):
		return Reading{}, surface.Errorf(surface.ActionNotSupported, "%s is a password field, and is never read", describe(node))
	}
	blocks := view.Document.Blocks
	if at > 0 {
		blocks = document.Part(blocks, func(inner *surface.Node) bool {
			position, own := view.positions()[inner]
			return own && (position == at || view.contains(at, position))
		})
	}
	if at > 0 && len(blocks) == 0 {
		// The target is a few words of a paragraph.
		blocks = []*surface.TextBlock{{Runs: []surface.Inline{{Text: view.Text(node)}}}}
	}
	e.noteLook(l.scope, view, true)
	return Reading{Text: document.Markdown(blocks), Omission: view.omission(at)}, nil
}
