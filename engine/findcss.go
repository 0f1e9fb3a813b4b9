package engine

import (
	"context"

	"github.com/action-tui/action/surface"
)

// findByCSS lists what a selector matches, in the order of the page, on the scope's page or on every page.
func (e *Engine) findByCSS(ctx context.Context, scope Scope, query target, limit int) (*Found, error) {
	if query.ref != nil {
		return nil, surface.Errorf(surface.InvalidArgs, "find takes no ref").Suggest("Give css= alone, or after the name of what holds it.")
	}
	views, gaps, err := e.openPages(ctx, scope, surface.ObserveOptions{CSS: query.css})
	if err != nil {
		return nil, err
	}
	var matches []Match
	for _, view := range views {
		for _, at := range view.matchCSS(nil, query.steps) {
			matches = append(matches, view.matchAt(at, 1, "the CSS selector"))
		}
	}
	found := &Found{Matches: len(matches), Unavailable: gaps}
	matches = matches[:min(limit, len(matches))]
	for _, view := range viewsOf(matches) {
		e.noteLook(scope, view, false)
	}
	found.Candidates, err = e.Keep(scope, matches)
	return found, err
}

// openPages reads the scope's page, or every page if it names none.
func (e *Engine) openPages(ctx context.Context, scope Scope, options surface.ObserveOptions) (views []*View, gaps []Gap, err error) {
	if scope.Surface != "" {
		view, err := scope.Grant.reading(e.open(ctx, scope, options, true))
		if err == nil && view.Surface.Kind != surface.KindPage {
			err = view.takesNoCSS()
		}
		return []*View{view}, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	listing := e.Surfaces(ctx)
	for _, s := range listing.Surfaces {
		if s.Kind != surface.KindPage || scope.Grant.reaches(s, s.Kind) != nil {
			continue
		}
		switch view, err := scope.Grant.reading(e.Observe(ctx, s.ID, options)); {
		case err == nil:
			views = append(views, view)
		case surface.CodeOf(err) == surface.InvalidArgs:
			return nil, nil, err
		default:
			failure := surface.AsError(err)
			gaps = append(gaps, Gap{Adapter: s.Adapter, Surface: s.ID, Code: failure.Code, Reason: failure.Message, Suggestion: failure.Suggestion})
		}
	}
	if len(views) == 0 && len(gaps) == 0 {
		return nil, nil, listing.Lacks(surface.Errorf(surface.SurfaceNotFound, "css= works only on browser pages, and none is open"), "whether a page is open")
	}
	return views, scope.Grant.gaps(gaps), nil
}

func (v *View) takesNoCSS() error {
	return surface.Errorf(surface.ActionNotSupported, "css= works only on browser pages, and %s is a %s", v.Surface.ID, v.Surface.Kind).
		Suggest("Name the target by role and name.")
}
