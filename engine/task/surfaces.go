package task

import (
	"context"
	"fmt"

	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

func (r *run) findWindow(ctx context.Context) (string, error) {
	if err := r.checkUnlocked(ctx); err != nil {
		return "", err
	}
	title := surface.FoldText(r.Window.Title)
	app := surface.FoldText(r.Window.App)
	listing := r.host.Engine.Surfaces(ctx)
	var found []surface.Surface
	for _, s := range listing.Surfaces {
		if s.Kind == surface.KindWindow && surface.FoldText(s.Title) == title && (app == "" || surface.FoldText(s.App) == app) {
			found = append(found, s)
		}
	}
	name := fmt.Sprintf("%.80q", r.Window.Title)
	if app != "" {
		name += fmt.Sprintf(" in %.80q", r.Window.App)
	}
	switch len(found) {
	case 1:
		return found[0].ID, nil
	case 0:
		none := surface.Errorf(surface.SurfaceNotFound, "no window is titled %s", name).Suggest("Names must match whole; `action-tui surfaces` lists them.")
		return "", listing.Lacks(none, "which window is titled "+name).With("unavailable", listing.Unavailable)
	default:
		return "", ambiguous.Surfaces(found, "%d windows are titled %s", len(found), name).Suggest("Name the app too, or close the others.")
	}
}

func (r *run) checkUnlocked(ctx context.Context) error {
	if r.Window == nil || r.host.Unlocked == nil {
		return nil
	}
	return r.host.Unlocked(ctx)
}

// closeTab also runs when the task was cancelled or its time is up.
func (r *run) closeTab(ctx context.Context) {
	_, err := r.act(context.WithoutCancel(ctx), surface.Action{Verb: surface.Close}, nil)
	if err != nil && surface.CodeOf(err) != surface.SurfaceNotFound {
		r.warn(fmt.Sprintf("the tab %s is still open: %s", r.result.Surface, surface.AsError(err).Message))
	}
}
